"""Students pass what NumPy gives them."""

import json

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.lessons.scenarios import opening

CALLS = {
    "players": lambda n: clue.Game(n(3), seed=1).code,
    "seed": lambda n: clue.Game(3, seed=n(1)).code,
    "turns": lambda n: str(clue.Game(3, seed=1).run(n(2))),
    "deck": lambda n: repr(clue.Deck(n(3), n(3), n(3))),
    "square": lambda n: json.dumps(clue.Board.standard().place((n(7), n(12)))),
    "digits": lambda n: clue.percent(1 / 3, n(3)),
    "samples": lambda n: opening().odds().sample(n(2), seed=1),
    "sample seed": lambda n: opening().odds().sample(2, seed=n(1)),
    "hands": lambda n: clue.Notes(["A", "B", "C"], hand_sizes=[n(5), n(6), n(7)]).odds().deals,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_numpy_integer_is_a_whole_number_and_a_bool_is_not(call):
    assert call(np.int64) == call(np.int8) == call(int)
    with pytest.raises(clue.ClueError):
        call(bool)


def test_stopping_a_watcher_twice_leaves_the_others():
    game, calls = clue.Game(3, seed=1), []

    def note():
        calls.append(game.turn)

    stop = game.watch(note)
    game.watch(note)
    stop()
    stop()
    game.roll()
    assert calls == [1]
