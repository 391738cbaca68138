"""The app says when a novice plays for a bot that a file or a link could only name."""

import pytest

import clue_widgets as clue
from clue_widgets.session.game import record_of
from clue_widgets.session.saving import to_json
from tests.screens.tab import Tab

pytestmark = pytest.mark.filterwarnings("error")

SMALL = clue.Rules(board=False, deck=clue.Deck(4, 4, 4))
NOTICE = 'A novice plays Mustard in place of "Sly".'


class Sly(clue.Logician):
    pass


def game_with(bot=Sly, turns=1):
    game = clue.Game(3, 1, SMALL, [None, bot, "logician"])
    game.run(turns)
    return game


ROADS = {
    "link": lambda game: Tab(f"game={game.code}"),
    "file": lambda game: Tab().upload(to_json(record_of(game))),
    "download": lambda game: Tab(game=game, humans=["Scarlet"]).downloaded(),
    "shared link": lambda game: Tab(game=game, humans=["Scarlet"]).shared(),
}


@pytest.mark.parametrize("road", ROADS.values(), ids=ROADS)
def test_it_says_so_once_and_keeps_the_name(road):
    tab = road(game_with())
    assert tab.text("error").startswith(NOTICE)
    assert "novice" in tab.text("players") and "Sly" not in tab.text("players")
    assert tab.press("Dismiss", "Menu", "Replay this game").text("error") == ""
    assert tab.reloaded().text("error").startswith(NOTICE)
    assert road(game_with("novice")).text("error") == ""


@pytest.mark.parametrize(
    "go_on", [["Play again"], ["Menu", "Replay this game", "Play on from here"]]
)
def test_a_finished_game_says_so_only_when_play_goes_on(go_on):
    game = game_with(turns=None)
    opened, live = Tab(f"game={game.code}"), Tab(game=game, humans=["Scarlet"])
    assert opened.text("error") == "" and "Sly" in opened.text("players")
    assert opened.press(*go_on).text("error").startswith(NOTICE)
    assert live.press(*go_on).text("error") == "" and "Sly" in live.text("players")
    assert live.game is not game and type(live.game.bots["Mustard"]) is Sly


def test_a_game_that_waits_behind_another_screen_says_so_when_it_is_shown():
    tab = Tab(f"game={game_with().code}").press("Menu", "New game").reloaded()
    assert tab.text("error") == ""
    assert tab.press("Back to the game").text("error").startswith(NOTICE)


def test_it_does_not_hide_that_a_link_is_damaged():
    alert = Tab(f"game={game_with().code}&screen=S1-cut").text("error")
    assert "could not be read" in alert and NOTICE in alert


def test_a_bots_name_stays_text():
    bot = Sly()
    bot.name = "<img src=x>"
    tab = Tab(f"game={game_with(bot).code}")
    assert "<img" not in tab.html("error") and '"<img src=x>"' in tab.text("error")
