"""On a phone, the next thing to do is in sight without scrolling."""

import pytest
from playwright.sync_api import expect

import clue_widgets as clue

ENVELOPE = clue.Game(4, seed=7).reveal().envelope
TOUCH = {"has_touch": True, "is_mobile": True}
# Every style that waits for a hover, and would now apply to something.
HOVERING = """() => {
  const live = (rules) => [...rules].flatMap((rule) => {
    if (rule.media && !matchMedia(rule.media.mediaText).matches) return [];
    return rule.selectorText ? [rule] : live(rule.cssRules ?? []);
  });
  return live([...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]))
    .filter((rule) => /clue-.*:hover/.test(rule.selectorText) && rule.style.background !== "none")
    .map((rule) => rule.selectorText);
}"""


@pytest.mark.parametrize("size", [(390, 720), (375, 553)], ids=str)
def test_each_step_of_a_game_is_in_sight(voila, visit, size):
    player = visit(voila.url, *size, **TOUCH)
    page, button = player.page, player.button
    board, chips = page.locator(".clue-layers"), player.stage.get_by_role("button")
    player.expect_in_sight(button("Play"), page.locator(".clue-portraits button"))
    player.press("More options")
    player.expect_in_sight(button("Fewer options"), button("Play"))
    page.goto(f"{voila.url}?seed=7")
    player.expect_painted()
    player.expect_in_sight(player.status, button("Roll"))
    player.choose("Bots", "Instant")
    player.press("Roll")
    player.expect_in_sight(player.status, board, button("Go"), page.get_by_label("Destination"))
    player.expect_ink("Hall")
    page.touchscreen.tap(*player.spot("Hall"))
    player.expect_in_sight(button("Suggest"), player.status, chips)
    assert chips.count() == 12
    player.pick("Plum", "Rope")
    player.press("Suggest")
    expect(player.log).to_contain_text("You suggested Plum with the Rope in the Hall")
    while player.title().startswith("Show "):
        player.expect_in_sight(player.status, page.locator(".clue-showable button"))
        player.act(None, None)
    expect(player.status).to_contain_text("Your turn, White")
    player.expect_in_sight(button("Roll"), player.status, page.locator(".clue-news").first)

    # From the foot of the sheet, a roll brings the board back.
    player.use(player.cell("Study, envelope").or_(player.cell("Lounge, envelope")).first)
    player.expect_in_sight(player.status, button("Roll"))
    player.press("Roll")
    player.expect_in_sight(button("Go"), board)
    player.go("Centre")
    player.press("Accuse…")
    expect(chips).to_have_count(21)
    player.expect_in_sight(button("Accuse"), chips)
    player.expect_whole_words(chips)
    player.pick(*ENVELOPE)
    player.press("Accuse", "Yes, accuse")
    player.expect_in_sight(page.get_by_role("heading", name="Case closed"), button("Play again"))
    assert page.evaluate("document.querySelector('#rendered_cells').scrollWidth") == size[0]


def test_a_tap_leaves_no_hover_and_the_board_lets_the_page_scroll(voila, visit):
    player = visit(f"{voila.url}?seed=7&speed=paused", 390, 720, **TOUCH)
    page = player.page
    player.expect_painted()
    player.press("Roll")
    player.expect_in_sight(player.button("Go"), page.locator(".clue-layers"))
    page.touchscreen.tap(*player.spot("Study"))
    expect(player.status).to_contain_text("The Study is out of reach")
    expect(page.locator(".clue-pointing")).to_have_count(0)
    assert page.evaluate(HOVERING) == []
    page.mouse.move(*player.spot("Centre"))
    page.mouse.wheel(0, 400)
    page.wait_for_function("document.querySelector('#rendered_cells').scrollTop > 300")
