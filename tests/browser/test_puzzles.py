"""A puzzle on a phone, and then in a class."""

from playwright.sync_api import expect

from tests.browser.test_matches import PHONE


def accuse(player, *cards):
    player.press("Accuse…")
    for card in cards:
        player.use(player.page.locator(".clue-picker").get_by_role("button", name=card))
    player.press("Check")


def test_a_puzzle_on_a_phone_and_then_for_a_class(visit, voila):
    phone = visit(f"{voila.url}?puzzle=3&seed=7", **PHONE)
    page, said = phone.page, phone.page.locator(".clue-said")
    phone.expect_in_sight(page.locator(".clue-clue-list li"), phone.cell("Plum, envelope"))
    for player in ("Bo", "Cy", "Di"):
        phone.use(phone.cell(f"Kitchen, {player}"))
    phone.press("Hint", "Which rule?")
    expect(said).to_contain_text("Look at the row for the Kitchen.")
    phone.expect_in_sight(said, phone.button("Show the step"), phone.button("Undo"))
    phone.expect_accessible()
    page.reload()
    phone.press("Show the step", "Mark it")
    expect(phone.cell("Kitchen, envelope")).to_have_text("✓")
    accuse(phone, "Peacock", "Wrench")
    expect(said).to_contain_text("It cannot be Peacock with the Wrench in the Kitchen.")
    phone.expect_accessible()
    accuse(phone, "Plum", "Wrench")
    phone.expect_in_sight(said.get_by_text("Solved, with 1 hint and 1 wrong accusation."))
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    phone.expect_whole_words(page.locator(".clue-clue-list li"))

    page.set_viewport_size({"width": 1280, "height": 720})
    phone.press("Menu", "Give it to a live class")
    student = visit(page.locator(".clue-address").inner_text(), **PHONE)
    student.page.get_by_label("Your name").fill("Ada")
    student.press("Join")
    accuse(student, "Plum", "Wrench", "Kitchen")
    expect(page.locator(".clue-tally")).to_have_text("1 of 1 has solved it")
    phone.expect_in_sight(page.locator(".clue-clue-list li"), page.locator(".clue-counter"))
    phone.expect_accessible()
    student.expect_accessible()


def test_the_largest_sheet_leaves_room_for_the_clues(visit, voila):
    player = visit(f"{voila.url}?puzzle=1&seed=1&edition=manor&players=10")
    first, corner = player.page.locator(".clue-clue-list li").first, player.cell("Amber, envelope")
    for width in (1366, 390):
        player.page.set_viewport_size({"width": width, "height": 768})
        player.expect_in_sight(first, corner, player.button("Hint"))
        assert first.bounding_box()["width"] > 300
