"""A View as arrays."""

import numpy as np

from ..model.errors import ClueError
from ..model.names import quoted
from ..model.table import Phase
from ..model.view import View
from .encoding import Observation, Parts, action_mask, encoding_of
from .evidence import write_evidence
from .positions import write_positions
from .rows import player_rows

_MOST_TURNS = 200
"""The turn that is written as 1, as are all later ones."""


def observe(view: View) -> Observation:
    """What an agent is given in a seat: its "observation" and its "action_mask"."""
    if not (isinstance(view, View) and view.seat):
        raise ClueError(f'Give a player\'s view, such as game.view("Plum"), not {quoted(view)}.')
    encoding = encoding_of(view)
    array = np.zeros(encoding.size, np.float32)
    parts = encoding.parts(array)  # Each shares the array's memory.
    write_evidence(view, parts)
    _write_turn(view, parts)
    if view.board:
        write_positions(view, view.board, parts)
    return {"observation": array, "action_mask": action_mask(view)}


def _write_turn(view: View, parts: Parts) -> None:
    row = player_rows(view)
    parts["suggestion"][[view.deck.cards.index(card) for card in view.suggestion or ()]] = 1
    parts["phase"][list(Phase).index(view.phase)] = 1
    parts["current"][row[view.current]] = 1
    if view.to_act:
        parts["to_act"][row[view.to_act]] = 1
    parts["out"][[row[player] for player in view.out]] = 1
    for player, size in view.hand_sizes.items():
        parts["hand_sizes"][row[player]] = size / len(view.deck)
    parts["turn"][0] = min(view.turn / _MOST_TURNS, 1)
