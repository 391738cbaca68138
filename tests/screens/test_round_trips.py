"""After any sequence of intents, the address and a download each give the same screen."""

from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

import clue_widgets as clue
from clue_widgets.screens import runner
from clue_widgets.screens.address.file import saved_file
from clue_widgets.screens.draw import draw
from clue_widgets.screens.real_table.state import RealTable
from clue_widgets.screens.update import update
from tests.screens.tab import Tab
from tests.screens.wandering import NOTES, any_intent
from tests.support import STARSHIP

SMALL = clue.Rules(board=False, deck=clue.Deck(3, 3, 3))


def finished(**options):
    game = clue.Game(3, 2, **options)
    game.run()
    return f"game={game.code}"


ADDRESSES = {
    "start screen": "",
    "red cards": "seed=7&turn=6&rules=red_deck&speed=paused&sheet=check",
    "projector": "projector=1&seed=3&players=3&deck=3x3x3&sheet=predict",
    "two humans": f"game={clue.Game(3, 5, SMALL, [None, None, 'novice']).code}&speed=paused",
    "all humans": f"game={clue.Game(3, 5).code}",
    "finished": finished(rules=SMALL, bots=[None, "novice", "novice"]),
    "finished projector": finished(rules=SMALL, bots="novice") + "&projector=1&sheet=predict",
    "real table": f"table={RealTable.of(NOTES).packed}",
    "manor": "edition=manor&players=7&seed=2&turn=3&rules=everyone_shows&face_down=2&speed=paused",
    "own edition": f"game={clue.Game(2, 5, clue.Rules(edition=STARSHIP, face_down=4)).code}",
    "puzzle": "puzzle=2&seed=7&deck=4x4x4",
    "real table, everyone shows": f"table={RealTable.of(NOTES + 'answers: everyone').packed}",
}


def picture_of(tab, **changes):
    """The tab's picture, without the messages that are not stored."""
    screen = replace(tab.runner.screen, refusal="", alert="", **changes)
    return draw(screen, tab.runner._views(screen), len(tab.game.history) if tab.game else 0)


def wander(address, seed, intents, monkeypatch):
    """Yields the verb of each intent, once the round trips after it have been checked."""
    monkeypatch.setattr(runner, "fresh_seed", count(seed).__next__)
    tab, rng = Tab(address), Random(seed)
    for _ in range(intents):
        before, intent = tab.runner.screen, any_intent(tab.picture, rng)
        views = tab.runner._views(before)
        assert update(before, intent, views, 1) == update(before, intent, views, 1)
        tab.runner.send(intent)
        screen, again = replace(tab.runner.screen, refusal="", alert=""), tab.reloaded()
        assert len(tab.address.partition("#")[0]) < 2000
        assert again.runner.screen == screen
        assert again.picture == picture_of(tab)
        if screen.showing == "game" and rng.random() < 0.3:
            opened = Tab().upload(saved_file(screen))
            assert opened.picture == picture_of(tab, overlay="")
            assert [replace(game, number=0, original=0) for game in opened.runner.screen.games] == [
                replace(game, number=0, original=0) for game in screen.lineage(screen.games[0])
            ]
        # Half the time, go on in the reloaded tab.
        tab = rng.choice([tab, again])
        yield intent.do.partition(":")[0]


@pytest.mark.parametrize("name", ADDRESSES)
def test_a_reload_and_a_download_give_the_same_screen(name, monkeypatch):
    verbs = set(wander(ADDRESSES[name], len(name), 80, monkeypatch))
    assert len(verbs) >= 10
