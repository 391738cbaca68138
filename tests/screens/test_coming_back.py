"""Each way of leaving a screen keeps what a person would call "where I was"."""

import json
from random import Random

import pytest
from msgspec.structs import replace

import clue_widgets as clue
from clue_widgets.screens.address.query import to_address
from clue_widgets.screens.picture import Intent
from clue_widgets.screens.sheet.guesses import Guess
from clue_widgets.screens.sheet.state import Sheet
from tests.screens.tab import Tab
from tests.screens.wandering import NOTES

SHORT = "projector=1&seed=3&players=3&deck=3x3x3&sheet=predict"


def looks(tab):
    return [tab.chosen(label) for label in ("Bots", "Seen by", "Sheet")]


AS_LEFT = ["Paused", "White", "Predict, then reveal"]


@pytest.fixture
def lesson():
    """A projector on White's seat, with one guess made."""
    tab = Tab("projector=1&seed=7&turn=5").choose("Seen by", "White").press("Reveal")
    return tab.choose("Sheet", AS_LEFT[2]).guess("Plum, envelope", percent=40).press("Close")


def test_a_downloaded_projector_game_opens_paused_as_it_was_left(lesson, tmp_path):
    opened = lesson.downloaded()
    assert (looks(opened), opened.picture) == (AS_LEFT, lesson.picture)
    (tmp_path / "game.json").write_text(lesson.gift.text)
    assert clue.load(tmp_path / "game.json").code == lesson.game.code


def test_a_file_that_holds_only_a_game_of_bots_opens_paused(lesson, tmp_path):
    lesson.game.save(tmp_path / "game.json")
    opened = Tab().upload((tmp_path / "game.json").read_text())
    assert looks(opened)[:2] == ["Paused", "The spectator"]


def test_an_earlier_game_comes_back_as_it_was_left_after_a_reload(lesson):
    left = lesson.picture
    tab = lesson.press("Menu", "New game", "Play").reloaded()
    assert tab.press("Menu", "Earlier game 1").picture == left


def test_a_download_holds_no_other_game_and_no_real_tables_notes(lesson):
    tab = lesson.press("Menu").upload(NOTES).press("Menu", "Leave the table", "Play")
    screen = tab.downloaded().runner.screen
    assert (len(tab.runner.screen.games), len(screen.games), screen.real_table.lines) == (2, 1, ())


def test_a_reload_stays_in_the_replay_and_in_the_review():
    tab = Tab("projector=1&seed=7&turn=60")
    assert "It was" in tab.text("finale")
    tab = tab.press("Replay", *["Turn »"] * 12).reloaded()
    assert (tab.text("finale"), tab.text("status")[:15]) == ("", "Replay: turn 12")
    tab = tab.press("Back to the game", "Review").choose("For", "Mustard").reloaded()
    assert "Mustard’s suggestions" in tab.text("report")


@pytest.mark.parametrize("projector", [1, 0])
def test_sharing_in_a_replay_sends_the_chosen_seat_and_level_but_not_the_ending(projector):
    game = clue.Game(4, 7, bots="novice")
    game.run()
    tab = Tab(f"game={game.code}&projector={projector}").press("Replay", "Turn »", "Turn »")
    shared = tab.choose("Seen by", "White").choose("Sheet", AS_LEFT[2]).shared()
    assert (looks(shared), shared.text("hand")) == (AS_LEFT, tab.text("hand"))
    assert shared.game.history == game.at(2).history


def test_playing_on_and_playing_again_keep_the_projectors_seat_level_and_scores(lesson):
    lesson.press("Menu", "Replay this game", "Turn »", "Play on from here")
    assert (looks(lesson), lesson.game.turn) == (AS_LEFT, 2)
    assert "Expected (1)" in lesson.text("aside")
    lesson.game.run()
    scores = lesson.text("aside").partition("Brier")[2]
    lesson.press("Play again")
    assert (looks(lesson), lesson.game.turn) == (AS_LEFT, 1)
    assert "Settled (1)" in scores and scores in lesson.text("aside")
    assert "Your hand" in lesson.text("hand")


def test_every_branch_survives_a_reload_and_a_download():
    tab, codes = Tab("seed=7&turn=8&speed=paused"), []
    for _ in range(7):
        codes.append(tab.game.code)
        tab.press("Menu", "Replay this game")
        tab.choose("Timeline", len(tab.game.history) - 1).press("Play on from here")
    for back in (tab.reloaded(), tab.downloaded()):
        found = [back.press("Menu", "Back to the original game").game.code for _ in codes]
        assert found == codes[::-1]


def test_marks_made_in_a_replay_are_kept_and_a_download_has_them():
    tab = Tab("seed=7&turn=8").press("Plum, Green", "Menu", "Replay this game")
    tab.choose("Sheet", "By hand").press("Wrench, Green", "Wrench, Green", "Back to the game")
    for each in (tab, tab.downloaded()):
        assert '"Plum, Green: no"' in each.html("grid")
        assert '"Wrench, Green: yes"' in each.html("grid")


def test_a_reload_does_not_skip_a_reading():
    game = clue.Game(3, 7, clue.Rules(board=False))
    asker = game.to_act
    tab = Tab(f"game={game.code}").press(f"I am {asker}: show my cards")
    refuter = game.view(asker).left
    card = game.view(refuter).hand[0]
    tab.press(*(card if card in kind else kind[-1] for kind in game.view().deck.kinds), "Suggest")
    tab.press(f"I am {refuter}: show my cards", f"Show {card}")
    for each in (tab.reloaded(), tab.downloaded(), tab.shared()):
        assert f"{asker} has something to read" in each.text("status")
        assert "showed you" in each.press(f"I am {asker}: show my cards").text("latest")


def test_a_guess_carried_into_the_next_game_reveals_nothing_there():
    tab = Tab(SHORT).guess("Knife, envelope", percent=30).press("Close")
    assert '"Knife, envelope: 33%"' in tab.html("grid")
    tab.game.run()
    tab.press("Play again")
    for each in (tab, tab.reloaded()):
        assert '"Knife, envelope: open"' in each.html("grid")
        assert "How likely" in each.press("Knife, envelope").text("overlay")


def test_a_replay_does_not_settle_a_guess_by_the_ending():
    tab = Tab(SHORT).guess("Knife, envelope", percent=30)
    tab.game.run()
    assert "Settled (1)" in tab.text("aside")
    assert "Settled (0)" in tab.press("Replay").text("aside")


def test_a_half_made_entry_and_the_undo_history_survive_a_reload():
    tab = Tab("table=1").press("Menu").upload(NOTES).press("Delete entry 1", "Mustard", "Kitchen")
    again = tab.reloaded()
    assert again.picture == tab.picture
    assert "Bo shows Wrench" in again.press("Undo").text("entries")


def crowded(lesson):
    """A screen whose address is far too long for a server."""
    rng, screen = Random(1), lesson.runner.screen
    guesses = [
        Guess("White", n, "Plum", "Green", *(rng.random() for _ in "abc")) for n in range(500)
    ]
    return screen.with_game(replace(screen.games[0], sheet=Sheet("predict", (), tuple(guesses))))


def test_a_server_is_sent_a_short_address_and_nothing_is_lost(lesson):
    screen = crowded(lesson)
    query, _, fragment = to_address(screen).partition("#")
    assert len(query) < 2000 and len(fragment) > 13_000
    assert Tab(f"{query}#{fragment}").runner.screen == screen
    cut = Tab(query)
    assert "cut off at the #" in cut.text("error")
    assert (looks(cut), cut.game.code) == (AS_LEFT, lesson.game.code)


def test_a_code_too_long_for_a_query_goes_after_the_hash_too():
    game = clue.Game(3, 1, bots=["novice", None, None])
    rng = Random(1)
    for _ in range(3200):
        game.apply(rng.choice([a for a in game.legal_actions() if not isinstance(a, clue.Accuse)]))
    tab = Tab(f"game={game.code}")
    assert len(tab.address.partition("#")[0]) < 100 and len(game.code) > 1500
    assert tab.reloaded().runner.screen == tab.runner.screen
    assert "cut off at the #" in Tab(tab.address.partition("#")[0]).text("refused")


def test_a_plain_parameter_that_is_edited_wins_over_the_packed_screen(lesson):
    tab = Tab(lesson.address.replace("sheet=predict", "sheet=odds").replace("=White", "=Green"))
    assert looks(tab) == ["Paused", "Green", "Odds"]
    assert len(tab.runner.screen.games[0].sheet.guesses) == 1


def test_a_screen_from_another_game_costs_only_itself(lesson):
    other = clue.Game(["Plum", "Green", "Peacock"], 1)
    tab = Tab(f"game={other.code}&screen={lesson.address.partition('screen=')[2]}")
    assert "belong to another game" in tab.text("error")
    assert tab.game.code == other.code


def test_no_link_puts_words_on_the_page(lesson):
    lesson.press("Menu").runner.send(Intent("open", file=b"{"))
    assert "not opened" in lesson.text("error")
    assert lesson.reloaded().text("error") == ""


def test_an_edited_screen_in_a_file_is_refused(lesson):
    saved = json.loads(lesson.press("Menu", "Download the game").gift.text)
    tab = Tab().upload(json.dumps(saved | {"screen": saved["screen"][:-1]}))
    assert "checksum does not match" in tab.text("error")
