"""The floor plan as a graph, and the shortest ways across it."""

import os
import re
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import TypeAlias

from .cards import Deck, linked, standard_deck
from .errors import BoardError, UnknownName
from .names import look_up
from .numbers import is_whole
from .plan import CENTRE, STARTS, Plan, Square, board_text, fault, parse_plan, room_spellings
from .toml_text import settings_in

Place: TypeAlias = str | Square
"""A room's name, "Centre", or a corridor square."""

Route: TypeAlias = tuple[Place, ...]
"""The places entered on a walk, in order. Its length is the number of steps."""

_SIZE_LIMIT = 100_000


@dataclass(frozen=True, repr=False)
class Board:
    """A mansion, made from the text of a board file."""

    text: str
    deck: Deck = field(default_factory=standard_deck)
    """The cards whose rooms it has."""

    def __post_init__(self) -> None:
        reached = self._flood()
        for place in self.exits:
            if place not in reached:
                raise fault(
                    f"Nobody can walk from the centre to {describe(place, self.deck)}. "
                    "Add a door or a corridor that leads there.",
                    row=(place if isinstance(place, Square) else self.plan.rooms[place]).row,
                )

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Board":
        """Load a board file."""
        from ..files.text import read_text

        return cls(read_text(path, _SIZE_LIMIT, BoardError))

    @staticmethod
    @cache
    def standard() -> "Board":
        """The mansion that comes with the game."""
        return Board(Path(__file__).with_name("mansion.toml").read_text(encoding="utf-8"))

    @cached_property
    def plan(self) -> Plan:
        """The rooms, doors and squares, as the file gives them."""
        return parse_plan(self.text, self.deck)

    @cached_property
    def exits(self) -> Mapping[Place, tuple[Place, ...]]:
        """The places one step from each place. Secret passages are not steps."""
        plan = self.plan
        exits: dict[Place, list[Place]] = {room: [] for room in plan.rooms}
        for square in sorted(plan.corridors):
            exits[square] = [near for near in square.neighbours() if near in plan.corridors]
        for door in plan.doors:
            one, other = (plan.room_at(square) or square for square in door)
            exits[one].append(other)
            exits[other].append(one)
        return {place: tuple(dict.fromkeys(near)) for place, near in exits.items()}

    def routes(
        self, origin: Place, blocked: frozenset[Square] = frozenset()
    ) -> Mapping[Place, Route]:
        """The shortest walk to each place that one move of any length reaches, nearest first.

        A walk ends on entering a room, never returns to `origin`, and avoids `blocked`.
        """
        known = isinstance(origin, str | Square) and origin in self.exits
        return _routes(self, origin if known else self.place(origin), blocked)

    def place(self, name: object) -> Place:
        """The place that a room's name, "centre", "H13" or a (column, row) pair stands for."""
        if isinstance(name, str) and (match := re.fullmatch(r"\s*([A-Za-z]) ?(\d{1,2})\s*", name)):
            name = (ord(match[1].upper()) - ord("A"), int(match[2]) - 1)
        if isinstance(name, tuple | list) and len(name) == 2 and all(map(is_whole, name)):
            square = Square(*map(int, name))
            if square in self.plan.corridors:
                return square
            if room := self.plan.room_at(square):
                return room
            raise UnknownName(
                f"The square {tuple(square)} is outside the house, which has "
                f"{self.plan.width} columns and {self.plan.height} rows, counted from 0."
            )
        return look_up(name, self._room_spellings, self.deck.nouns[2].name)

    @cached_property
    def _room_spellings(self) -> dict[str, str]:
        return room_spellings(self.deck)

    def _flood(self) -> set[Place]:
        reached: set[Place] = {CENTRE}
        frontier: list[Place] = [CENTRE]
        while frontier:
            fresh = set(self.exits[frontier.pop()]) - reached
            reached |= fresh
            frontier += fresh
        return reached

    def __repr__(self) -> str:
        return f"<Board, {self.plan.width} by {self.plan.height}>"


def describe(place: Place, deck: Deck) -> str:
    """A place in a sentence: "the Hall", "the centre", "square H13"."""
    if isinstance(place, Square):
        return f"square {place}"
    return "the centre" if place == CENTRE else deck.card(place).phrase


def within(place: Place, deck: Deck) -> str:
    """Where something is: "in the Hall", "on square H13"."""
    if isinstance(place, Square) or place == CENTRE:
        return f"{'in' if place == CENTRE else 'on'} {describe(place, deck)}"
    return linked(deck.card(place))


@lru_cache(maxsize=16)
def refitted(board: Board, deck: Deck) -> Board:
    """The same plan for as many other rooms. One keeps its namesake's place, or takes the next."""
    if deck == board.deck:
        return board
    old, new = board.deck.rooms, deck.rooms
    spare = (room for room in new if room not in old)
    names = {CENTRE: CENTRE} | {room: room if room in new else next(spare) for room in old}
    settings, passages = settings_in(board.text), board.plan.passages
    unused = dict.fromkeys(map(ord, STARTS[len(deck.suspects) :]), ".")
    settings["plan"] = settings["plan"].translate(unused)
    rooms = settings["rooms"].items()
    settings["rooms"] = {letter: names[str(board.place(name))] for letter, name in rooms}
    settings["passages"] = [[names[a], names[b]] for a, b in passages.items() if a < b]
    return Board(board_text(settings), deck)


@lru_cache(maxsize=256)
def _routes(board: Board, origin: Place, blocked: frozenset[Square]) -> Mapping[Place, Route]:
    found: dict[Place, Route] = {origin: ()}
    queue = deque([origin])
    while queue:
        here = queue.popleft()
        for place in board.exits[here]:
            if place not in found and place not in blocked:
                found[place] = (*found[here], place)
                if isinstance(place, Square):
                    queue.append(place)
    del found[origin]
    return MappingProxyType(found)
