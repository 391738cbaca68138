"""Editions on the real page."""

import re

from playwright.sync_api import expect

from tests.support import STARSHIP_FILE

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}


def test_an_edition_file_is_played_alone_and_then_with_friends(voila, visit):
    player = visit(voila.url)
    page = player.page
    page.get_by_label("Open an edition").set_input_files(STARSHIP_FILE)
    player.press("Dr. Rigel")
    player.choose("Seats", "2")
    expect(page.locator(".clue-note")).to_have_text("With 4 cards face down.")
    player.press("Play")
    player.expect_painted()
    expect(page).to_have_url(re.compile("game=C2-"))
    page.reload()
    player.expect_painted()
    expect(player.cell("Pluto, face down")).to_be_visible()
    player.expect_accessible()
    player.press("Menu", "New game", "Play with friends")
    player.sit("Ann")
    player.press("Fill with bots and start")
    expect(page.locator(".clue-layer").last).to_be_visible()
    expect(player.cell("Pluto, Rigel")).to_be_visible()


def test_ten_players_and_thirty_cards_fit_a_phone_and_a_projector(voila, visit):
    query = "edition=manor&players=10&face_down=3&seed=3&turn=6&sheet=odds&speed=paused"
    phone = visit(f"{voila.url}?{query}", **PHONE)
    phone.expect_painted()
    overflow = "(grid) => grid.scrollWidth - grid.clientWidth"
    assert phone.page.locator(".clue-grid").evaluate(overflow) == 0
    assert phone.page.evaluate("document.querySelector('#rendered_cells').scrollWidth") == 390
    phone.expect_accessible()
    phone.page.set_viewport_size({"width": 1366, "height": 768})
    phone.press("Menu", "Projector mode on")
    expect(phone.page.locator(".clue-projector")).to_be_visible()
    phone.page.evaluate("document.querySelector('#rendered_cells').scrollTo(0, 0)")
    phone.expect_in_sight(phone.cell("Amber, Amber"), phone.cell("Stables, envelope"))
