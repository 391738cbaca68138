"""Which number stands for each action, and where each part of an observation lies."""

import operator
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.actions import (
    Accuse,
    Action,
    Call,
    EndTurn,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
)
from ..model.board import Board, Place
from ..model.errors import ClueError, IllegalMove
from ..model.names import quoted
from ..model.options import Rules, board_of, deck_of
from ..model.plan import CENTRE
from ..model.red import RED_DECK
from ..model.table import Phase
from ..model.view import View

Observation: TypeAlias = dict[str, NDArray[Any]]
Parts: TypeAlias = dict[str, NDArray[Any]]

SHOWINGS = 4
"""How many unexplained showings are kept for each player."""


class Encoding:
    """The numbers that stand for one kind of game. They depend on its seats and its rules alone.

    `actions[number]` is an action, and `cards` names the columns of the parts that have cards.
    """

    def __init__(self, seats: int, rules: Rules) -> None:
        self._seats, self._rules = seats, rules
        self._deck, self._board = deck_of(rules), board_of(rules)
        self._shapes = _shapes(seats, rules)
        self._numbers = {action: number for number, action in enumerate(_actions(rules))}
        self._actions = tuple(self._numbers)

    @property
    def cards(self) -> tuple[str, ...]:
        """The suspects, the weapons and the rooms."""
        return self._deck.cards

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action, in the order of their numbers."""
        return self._actions

    @property
    def size(self) -> int:
        """The length of an observation's array."""
        return sum(map(prod, self._shapes.values()))

    def action(self, number: SupportsIndex) -> Action:
        """The action that a number stands for."""
        try:
            index = -1 if isinstance(number, bool) else operator.index(number)
        except TypeError:
            index = -1
        if not 0 <= index < len(self._actions):
            raise IllegalMove(
                f"Give an action as a whole number from 0 to {len(self._actions) - 1}, "
                f"not {quoted(number)}."
            )
        return self._actions[index]

    def number(self, action: Action) -> int:
        """The number of an action, whose names may be forgiving: `Show("dagger")`."""
        match action:
            case Move(to) if self._board:
                action = Move(self._board.place(to))
            case Suggest(suspect, weapon, room) | Accuse(suspect, weapon, room):
                action = type(action)(*self._deck.triple(suspect, weapon, room))
            case Show(card) | Call(card):
                action = type(action)(self._deck.card(card))
            case Roll() | Passage() | Stay() | EndTurn():
                pass
            case _:
                raise IllegalMove(
                    f"{quoted(action)} is not an action of this game. Pick one from actions."
                )
        return self._numbers[action]

    def parts(self, observation: Mapping[str, ArrayLike] | ArrayLike) -> Parts:
        """An observation, its array or a batch of arrays, cut into named and shaped parts."""
        given = observation.get("observation") if isinstance(observation, Mapping) else observation
        array = np.asarray(given)
        if array.shape[-1:] != (self.size,):
            raise ClueError(
                f"An observation of this game has {self.size:,} numbers, and this has the shape "
                f"{array.shape}. Use the encoding of an environment with the same seats and rules."
            )
        parts, start = {}, 0
        for name, shape in self._shapes.items():
            stop = start + prod(shape)
            parts[name] = array[..., start:stop].reshape(array.shape[:-1] + shape)
            start = stop
        return parts

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared, (self._seats, self._rules)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # It never changes.

    def __repr__(self) -> str:
        return f"<Encoding of {len(self._actions):,} actions and {self.size:,} observed numbers>"


def encoding_of(view: View) -> Encoding:
    """The encoding of the game that a view is of."""
    return _shared(len(view.players), view.rules)


@lru_cache(maxsize=16)
def _shared(seats: int, rules: Rules) -> Encoding:
    return Encoding(seats, rules)


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each of the view's legal actions, and 0 for the rest."""
    numbers = encoding_of(view)._numbers
    mask = np.zeros(len(numbers), np.int8)
    mask[[numbers[action] for action in view.legal_actions]] = 1
    return mask


def legal_action(view: View, number: SupportsIndex) -> Action:
    """The action that a number stands for, if the view's seat may play it."""
    action = encoding_of(view).action(number)
    if action not in view.legal_actions:
        raise IllegalMove(
            f'Action {operator.index(number)}, {action}, is not legal in the phase "{view.phase}". '
            'Choose a number whose entry in observation["action_mask"] is 1.'
        )
    return action


@lru_cache(maxsize=16)
def places_of(board: Board) -> Mapping[Place, int]:
    """Each place's column: the rooms, the centre, then the squares by column and row."""
    places: tuple[Place, ...] = (*map(str, board.deck.rooms), CENTRE, *sorted(board.plan.corridors))
    return {place: column for column, place in enumerate(places)}


def _actions(rules: Rules) -> list[Action]:
    """Moves come last, so that the other numbers are the same on any board, and without one."""
    deck, board = deck_of(rules), board_of(rules)
    triples = list(product(*deck.kinds))
    return [
        *(Roll(), Passage(), Stay(), EndTurn()),
        *map(Show, deck.cards),
        *map(Call, deck.cards),
        *(Suggest(*cards) for cards in triples),
        *(Accuse(*cards) for cards in triples),
        *map(Move, places_of(board) if board else ()),
    ]


def _shapes(seats: int, rules: Rules) -> dict[str, tuple[int, ...]]:
    deck, board = deck_of(rules), board_of(rules)
    cards, rooms, holders = len(deck), len(deck.rooms), seats + bool(rules.face_down) + 1
    shapes = {
        "face_up": (cards,),
        **dict.fromkeys(["seen", "possible", "certain"], (holders, cards)),
        **dict.fromkeys(["asked", "passed", "answered", "shown", "accused"], (seats, cards)),
        "unexplained": (seats, SHOWINGS, cards),
        "suggestion": (cards,),
        "phase": (len(Phase),),
        **dict.fromkeys(["current", "to_act", "out", "hand_sizes"], (seats,)),
        "turn": (1,),
    }
    if board:
        places = len(places_of(board))
        shapes |= {"places": (seats, places), "tokens": (places,), "steps": (seats, rooms + 1)}
        shapes |= {"dice": (2,), "may_stay": (1,)}
    if board and rules.face_down:
        shapes["unsearched"] = (seats, rooms)
    if rules.red_deck:
        shapes["red_cards"] = (len(RED_DECK),)
    return shapes
