"""A lesson on the projector: all that the class needs is in sight at once."""

import re

import pytest
from playwright.sync_api import expect


def type_size(locator):
    return locator.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)], ids=str)
def test_predict_then_reveal_to_the_end_of_the_game(voila, visit, size):
    player = visit(f"{voila.url}?projector=1&seed=7&sheet=predict", *size)
    page, plum = player.page, player.cell("Plum, envelope")
    sheet, bars = page.locator("table.clue-sheet"), page.locator(".clue-bar-row b")
    player.press("Step")
    expect(player.status).to_contain_text("White rolled 6")
    assert type_size(player.status) >= 18
    player.choose("Seen by", "White")
    player.press("Reveal")
    expect(player.cell("Hall, White")).to_have_accessible_name(re.compile("yes"))
    plum.click()
    player.expect_in_sight(player.button("Count hands"), sheet, player.log, player.button("Step"))
    hands, people = page.get_by_label("hands up"), page.get_by_label("out of")
    hands.fill("32")
    people.fill("30")
    player.press("Count hands")
    expect(page.locator(".clue-overlay")).to_contain_text("no more hands than there are people")
    assert (hands.input_value(), people.input_value()) == ("32", "30")
    expect(plum).to_have_text("")
    player.expect_accessible()

    hands.fill("12")
    hands.press("Enter")
    expect(bars).to_have_text(["40%", "20%", "20%"])
    player.expect_in_sight(bars, sheet, player.log)
    player.expect_accessible()
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    page.reload()
    expect(bars).to_have_text(["40%", "20%", "20%"])
    expect(player.status).to_contain_text("You rolled 6")
    expect(plum).to_have_text("20")

    player.choose("Bots", "Instant")
    player.expect_in_sight(page.get_by_role("heading", name="Case closed"))
    player.expect_in_sight(player.button("Calibration plot"), sheet)
    player.press("Calibration plot")
    player.expect_in_sight(page.get_by_alt_text("Calibration plot"))
    player.press("Review")
    assert type_size(page.locator(".clue-review td").first) >= 18
