"""The site's front end, with no browser: what it keeps, and what it finds when someone returns."""

import json

import pytest

import clue_widgets as clue
from clue_widgets.screens.address.query import to_address
from clue_widgets.screens.openings import at_real_table
from clue_widgets.screens.returning import on_return
from clue_widgets.screens.state import Screen
from clue_widgets.site.front_end import WorkerFrontEnd
from tests.screens.tab import Tab

PAGE = "https://example.org/clue/"
HEADER = "players: Ann, Bo, Cy\nme: Ann\nhand: Plum, Green, Rope, Knife, Hall, Study\n"
GAME = Tab("seed=7&speed=paused").press("Roll", "Plum, Green").address
PUZZLE = Tab("puzzle=3&seed=7").press("Kitchen, Bo").address
TABLE = to_address(at_real_table(HEADER + "Bo has Wrench"))
KEPT = [TABLE, PUZZLE, GAME]


def returned(address, kept=KEPT):
    tab = Tab()
    tab.runner.open(on_return(address, kept, 1))
    return tab


def screen_of(address):
    return Tab(address).runner.screen


def marks_of(screen):
    return screen.puzzles.opened[0].attempt.sheet


@pytest.mark.parametrize("address", ["", "fbclid=abc", TABLE])
def test_with_no_link_everything_is_as_it_was_left(address):
    assert on_return(address, KEPT, 1) == Screen(
        "real table",
        screen_of(GAME).games,
        real_table=screen_of(TABLE).real_table,
        puzzles=screen_of(PUZZLE).puzzles,
    )


def test_a_first_visit_is_as_on_a_server():
    for address in ("", "seed=3", "players=99", "sheet=odds", *KEPT):
        assert returned(address, []).runner.screen == screen_of(address)


def test_an_old_copy_behind_another_screen_does_not_replace_newer_work():
    puzzle_tab = returned(PUZZLE)
    later = to_address(at_real_table(HEADER + "Bo has Wrench\nCy has Lounge"))
    screen = on_return("", [puzzle_tab.address, later, GAME], 1)
    assert (screen.showing, screen.real_table) == ("puzzle", screen_of(later).real_table)


def test_a_forgotten_tab_that_is_touched_hides_no_later_work():
    old_game = Tab("seed=7&speed=paused").press("Rules").address
    old_table = Tab(to_address(at_real_table(HEADER))).press("Menu").address
    screen = on_return("", [old_table, old_game, *KEPT], 1)
    assert (screen.games, screen.real_table) == (screen_of(GAME).games, screen_of(TABLE).real_table)


def test_two_tabs_that_went_their_own_ways_both_come_back():
    game = Tab("seed=7&speed=paused").press("Rope, Green").address
    table = to_address(at_real_table(HEADER + "Cy has Lounge"))
    tab = returned("", [table, game, *KEPT])
    sheets = [each.sheet for each in tab.runner.screen.games]
    assert sheets == [screen_of(address).games[0].sheet for address in (game, GAME)]
    assert tab.runner.screen.real_table.lines == screen_of(table).real_table.lines
    assert tab.press("Undo").runner.screen.real_table.lines == screen_of(TABLE).real_table.lines


def test_a_shared_screen_comes_back_covered():
    shared = Tab(game=clue.Game(4, 7), humans=clue.Game(4, 7).players)
    address = shared.press("I am White: show my cards").address
    assert shared.text("hand") == Tab(address).text("hand") != ""
    for asked in ("", address):
        tab = returned(asked, [address])
        assert "Pass the screen" in tab.text("status") and "Lead Pipe" not in tab.text("hand")


def test_a_link_to_another_game_keeps_the_last_one_in_the_menu_once():
    tab = returned("seed=8&speed=paused")
    assert tab.game.reveal().seed == 8
    for _ in range(2):
        tab = returned(tab.address, [TABLE, tab.address])
        assert len(tab.runner.screen.games) == 2
    tab.press("Menu", "Earlier game 1")
    assert tab.runner.screen.games[0].sheet == screen_of(GAME).games[0].sheet
    assert tab.game.code == Tab(GAME).game.code


def test_a_kept_branch_keeps_its_original():
    branch = Tab("seed=7&turn=3&speed=paused").press(
        "Menu", "Replay this game", "Play on from here"
    )
    tab = returned("seed=8&speed=paused", [branch.press("Plum, Green").address])
    assert tab.reloaded().runner.screen == tab.runner.screen
    _, kept, original = tab.runner.screen.games
    assert kept.original == original.number


def test_a_link_to_a_puzzle_finds_the_work_on_it_unless_it_brings_its_own():
    assert returned("puzzle=3&seed=7").runner.screen.puzzles == screen_of(PUZZLE).puzzles
    theirs = Tab("puzzle=3&seed=7").press("Kitchen, Cy").address
    tab = returned(theirs)
    assert marks_of(tab.runner.screen) == marks_of(screen_of(theirs)) != marks_of(screen_of(PUZZLE))
    assert marks_of(tab.reloaded().press("Undo").runner.screen) == marks_of(screen_of(PUZZLE))
    for address, count in (("puzzle=1&seed=2", 2), ("puzzle=choose", 1)):
        puzzles = returned(address).runner.screen.puzzles
        assert (len(puzzles.opened), puzzles.opened[-1]) == (
            count,
            screen_of(PUZZLE).puzzles.opened[0],
        )
    assert puzzles.choosing


def test_a_link_to_a_real_table_loses_no_notes():
    mine = screen_of(TABLE).real_table.lines
    assert returned("table=1").runner.screen.real_table.lines == mine
    tab = returned(to_address(at_real_table(HEADER + "Cy has Lounge")))
    assert tab.runner.screen.real_table.lines[1:] == ("Cy has Lounge",)
    assert tab.press("Undo").runner.screen.real_table.lines == mine
    table = returned("table=1&edition=manor").runner.screen.real_table
    assert table.lines == mine and table.setup.new_deal


def test_what_cannot_be_read_is_said_and_the_rest_is_opened():
    screen = on_return("", ["game=C9-abc", TABLE], 1)
    assert "could not be opened" in screen.alert and "newer version" in screen.alert
    assert screen.real_table == screen_of(TABLE).real_table


def started(address, kept=()):
    posted = []
    front_end = WorkerFrontEnd(lambda text: posted.append(json.loads(text)), PAGE)
    front_end.open(address, kept)
    return front_end, posted


def test_a_refused_link_is_not_written_over_until_someone_goes_on():
    front_end, posted = started("game=C9-abc", KEPT)
    assert "newer version" in str(posted) and not any("address" in each for each in posted)
    front_end.receive("go:game", "", b"")
    assert posted[-1]["showing"] == "game"


def test_a_shared_link_holds_none_of_the_kept_work():
    front_end, posted = started("seed=8", KEPT)
    for do in ("overlay:menu", "share:deal"):
        front_end.receive(do, "", b"")
    (link,) = (each["copy"] for each in posted if "copy" in each)
    assert link == f"{PAGE}?{Tab('seed=8').press('Menu', 'Share this deal').gift.address}"


@pytest.mark.parametrize("do", ["friends:new", "friends:join", "class"])
def test_what_needs_a_server_says_so(do):
    front_end, posted = started("")
    front_end.receive(do, "", b"")
    assert "needs a server" in posted[-2]["parts"]["/app/error"]["html"]


def test_an_intent_that_fails_is_still_answered(monkeypatch):
    front_end, posted = started("seed=7")
    monkeypatch.setattr(clue.Game, "apply", lambda *_: 1 / 0)
    front_end.receive("act:0:0", "", b"")
    patches = [each for each in posted if each.get("answered") == 1]
    assert "your game is kept" in patches[0]["parts"]["/app/error"]["html"]
