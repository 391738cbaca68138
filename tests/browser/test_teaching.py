"""Odds, hints, replay and review. Each screen passes axe-core."""

from playwright.sync_api import expect

import clue_widgets as clue


def test_the_start_screen(voila, visit):
    player = visit(f"{voila.url}?seed=seven")
    expect(player.page.get_by_role("alert").first).to_contain_text("That link cannot be played")
    player.choose("Rivals", "Hard (logician)")
    player.press("Mrs. White", "More options")
    player.choose("Seat 2 is", "Human")
    player.page.get_by_label("Start at the edges").check()
    player.expect_accessible()
    player.press("Play")
    expect(player.page.locator(".clue-players")).to_contain_text("logician")


def test_playing_with_odds_proofs_and_hints(voila, visit):
    player = visit(f"{voila.url}?seed=7&turn=12", reduced_motion="reduce")
    expect(player.status).to_have_attribute("aria-live", "polite")
    player.press("Hint")
    expect(player.status).to_contain_text("bits")
    player.choose("Sheet", "Odds")
    player.cell("Wrench, envelope").click()
    proof = player.page.locator(".clue-overlay")
    expect(proof).to_contain_text("The Wrench is in the envelope")
    expect(player.log.locator(".clue-cited")).to_have_count(2)
    player.expect_accessible()
    player.page.keyboard.press("Escape")
    expect(proof).to_be_hidden()
    player.choose("Sheet", "Check my marks")
    player.press("Wrench, envelope: blank", "Library, Green: blank", "Roll", "Rules")
    expect(player.page.locator(".clue-sheet-pane")).to_contain_text("1 mark wrong")
    player.expect_accessible()
    player.go("Ballroom")
    player.press("Menu")
    player.expect_accessible()


def test_two_humans_share_a_screen(voila, visit):
    game = clue.Game(3, 7)
    player = visit(f"{voila.url}?game={game.code}")
    expect(player.status).to_contain_text("Pass the screen")
    player.expect_accessible()
    player.press(f"I am {game.to_act}: show my cards", "Accuse…")
    expect(player.page.locator(".clue-hand .clue-card")).to_have_count(6)
    player.press("Cancel", "Stay here")
    expect(player.page.locator(".clue-hand .clue-card")).to_have_count(0)


def test_the_ending_review_and_replay(voila, visit):
    game = clue.Game(4, 7, bots=["novice", "novice", None, "novice"])
    game.run()
    player = visit(f"{voila.url}?game={game.code}", reduced_motion="reduce")
    page = player.page
    card = page.locator(".clue-finale .clue-card").first
    expect(card).to_have_css("animation-name", "none")
    player.expect_accessible()
    player.press("Review")
    turn = game.review().insights["Green"].turn
    page.get_by_text(f"Green could have known after turn {turn}").click()
    expect(page.get_by_text("As Green could have reasoned")).to_be_visible()
    player.expect_accessible()

    player.press("Replay")
    expect(player.status).to_contain_text("step 0 of")
    expect(page.get_by_label("Timeline")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator(".clue-finale")).to_be_visible()
    page.get_by_label("Timeline").fill("3")
    expect(player.status).to_contain_text("step 3 of")
    player.press("Next ›")
    expect(player.log.locator("mark")).to_have_text("Green showed you the Rope.")
    player.expect_accessible()
    page.keyboard.press("ArrowLeft")
    expect(player.status).to_contain_text("step 3 of")
    player.press("Play on from here")
    expect(player.status).not_to_contain_text("Replay")
    player.press("Menu", "Back to the original game")
    expect(page.locator(".clue-finale")).to_be_visible()
