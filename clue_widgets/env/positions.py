"""The parts of an observation that only a game on a board has."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..model import events
from ..model.board import Board
from ..model.red import RED_DECK
from ..model.view import View
from .encoding import Parts, places_of
from .rows import player_rows

_MOST_STEPS = 50
"""The distance that is written as 1, as are all greater ones."""


def write_positions(view: View, board: Board, parts: Parts) -> None:
    """The tokens, the dice, the cards that lie face down, and the red cards."""
    rows, column, tokens = player_rows(view), places_of(board), view.tokens
    for player, row in rows.items():
        parts["places"][row, column[tokens[player]]] = 1
        parts["steps"][row] = _steps(board)[column[tokens[player]]]
    parts["tokens"][[column[place] for place in tokens.values()]] = 1
    parts["dice"][:] = [die / 6 for die in view.dice or (0, 0)]
    parts["may_stay"][0] = view.may_stay_and_suggest
    if view.rules.face_down:
        parts["unsearched"][:, [column[room] for room in view.face_down_rooms]] = 1
        for event in view.events:
            if isinstance(event, events.Searched | events.Found):
                parts["unsearched"][rows[event.player], column[event.room]] = 0
    if view.rules.red_deck:
        drawn = [RED_DECK.index(event.card) for event in view.events if type(event) is events.Drew]
        shuffled_back = len(drawn) - len(drawn) % len(RED_DECK)
        parts["red_cards"][drawn[shuffled_back:]] = 1


@lru_cache(maxsize=16)
def _steps(board: Board) -> NDArray[np.float32]:
    """For each place, how far one move would have to go to each room and to the centre."""
    column = places_of(board)
    rooms = [place for place in column if isinstance(place, str)]
    steps = np.ones((len(column), len(rooms)), np.float32)
    for room in rooms:
        steps[column[room], column[room]] = 0
        for place, route in board.routes(room).items():
            steps[column[place], column[room]] = min(len(route) / _MOST_STEPS, 1)
    return steps
