"""Reads and checks the text of a board file. `mansion.toml` explains the format."""

import textwrap
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from .cards import ROOMS, spellings
from .errors import BoardError, UnknownName
from .names import listed, look_up, quoted

CENTRE = "Centre"
FORMAT = 1

_ARROWS = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}
_STARTS = "123456"
_CORRIDOR = {".", "?", *_ARROWS, *_STARTS}
_MOST_COLUMNS, _MOST_ROWS, _SMALLEST_ROOM = 26, 40, 4
_ROOM_NAMES = spellings((*ROOMS, CENTRE)) | {"center": CENTRE}


class Square(NamedTuple):
    """A square of the grid, counted from 0 at the top left. It prints as on the board: "H13"."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"

    def neighbours(self) -> list["Square"]:
        """The four squares that share a side with this one."""
        return [Square(self.column + dx, self.row + dy) for dx, dy in _ARROWS.values()]


class Area(NamedTuple):
    """The rectangle that a room covers, in squares."""

    column: int
    row: int
    width: int
    height: int


class Door(NamedTuple):
    """The two squares on either side of a door. `inside` is always in a room."""

    outside: Square
    inside: Square


@dataclass(frozen=True)
class Plan:
    """What a board file says. `rooms` includes the centre; `passages` holds both directions."""

    width: int
    height: int
    rooms: Mapping[str, Area]
    corridors: frozenset[Square]
    doors: tuple[Door, ...]
    passages: Mapping[str, str]
    question_marks: frozenset[Square]
    starts: tuple[Square, ...]

    def room_at(self, square: Square) -> str | None:
        """The room that covers a square, if any."""
        for name, (column, row, width, height) in self.rooms.items():
            if 0 <= square.column - column < width and 0 <= square.row - row < height:
                return name
        return None


def parse_plan(text: str) -> Plan:
    """The plan in a board file, or a BoardError that names the fault."""
    data = _settings(text)
    letters = _letters(data["rooms"])
    grid = _grid(data["plan"], letters)
    last = max(grid)
    return Plan(
        width=last.column + 1,
        height=last.row + 1,
        rooms={name: _area(grid, letter, name) for letter, name in letters.items()},
        corridors=frozenset(square for square, mark in grid.items() if mark in _CORRIDOR),
        doors=_doors(grid),
        passages=_passages(data.get("passages", [])),
        question_marks=frozenset(square for square, mark in grid.items() if mark == "?"),
        starts=tuple(_start(grid, digit) for digit in _STARTS),
    )


def _settings(text: object) -> dict[str, Any]:
    if not isinstance(text, str):
        raise BoardError("Board() takes the text of a board file. For a path, use Board.read().")
    try:
        # A plan copied from a web page or a document may have no-break spaces.
        data = tomllib.loads(text.removeprefix("\ufeff").replace("\xa0", " "))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BoardError(f"The board file is not valid TOML: {error}.") from None
    for key in data.keys() - {"format", "plan", "rooms", "passages"}:
        raise BoardError(
            f"The board file has an unknown setting {quoted(key)}. "
            "The settings are format, passages, plan and [rooms]."
        )
    if isinstance(data.get("format"), int) and data["format"] != FORMAT:
        raise BoardError(
            f"The board file has format {quoted(data['format'])}, and this version reads "
            f"format {FORMAT}. Correct it, or upgrade clue-widgets."
        )
    for key, kind, example in (
        ("format", int, f"format = {FORMAT}"),
        ("plan", str, "plan = ''' followed by the rows and a closing '''"),
        ("rooms", dict, '[rooms] followed by lines such as K = "Kitchen"'),
    ):
        if not isinstance(data.get(key), kind):
            raise BoardError(f"The board file needs {example}.")
    return data


def _room(name: object, where: str) -> str:
    try:
        return look_up(name, _ROOM_NAMES, "room")
    except UnknownName as error:
        raise BoardError(f"In {where}: {error}") from None


def _letters(rooms: Mapping[str, object]) -> dict[str, str]:
    letters: dict[str, str] = {}
    for letter, given in rooms.items():
        if len(letter) != 1 or letter not in ascii_uppercase or letter == "V":
            raise BoardError(
                f"In [rooms]: {quoted(letter)} cannot stand for a room. "
                "Use one capital letter other than V, and keep other settings above [rooms]."
            )
        name = _room(given, "[rooms]")
        if name in letters.values():
            raise BoardError(f"In [rooms]: the {name} has two letters. Give it one.")
        letters[letter] = name
    if missing := [name for name in (*ROOMS, CENTRE) if name not in letters.values()]:
        raise BoardError(f"In [rooms]: give a letter to the {listed(missing)}.")
    return letters


def _grid(plan: str, letters: Mapping[str, str]) -> dict[Square, str]:
    rows = [row.rstrip() for row in textwrap.dedent(plan).splitlines() if row.strip()]
    widths = [len(row) for row in rows]
    if not rows or len(rows) > _MOST_ROWS or max(widths) > _MOST_COLUMNS:
        raise BoardError(f"A plan has 1 to {_MOST_COLUMNS} columns and 1 to {_MOST_ROWS} rows.")
    usual = max(widths, key=widths.count)
    known = {"#", *_CORRIDOR, *letters, *(letter.lower() for letter in letters)}
    grid = {}
    for y, row in enumerate(rows):
        if len(row) != usual:
            raise BoardError(
                f"Row {y + 1} of the plan has {len(row)} squares, but the others have {usual}."
            )
        for x, mark in enumerate(row):
            if mark not in known:
                raise BoardError(
                    f"{_at(Square(x, y))} is {quoted(mark)}, which means nothing. "
                    "Use a letter from [rooms], 1 to 6, or one of . ? ^ v < > #"
                )
            grid[Square(x, y)] = mark
    return grid


def _at(square: Square) -> str:
    return f"Row {square.row + 1}, column {square.column + 1} of the plan"


def _area(grid: Mapping[Square, str], letter: str, name: str) -> Area:
    squares = [square for square, mark in grid.items() if mark.upper() == letter]
    if not squares:
        raise BoardError(f"The plan has no {name}. Draw it with the letter {letter}.")
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    for square in (Square(x, y) for y in rows for x in columns):
        if grid[square].upper() != letter:
            raise BoardError(
                f"The {name} must be one rectangle, but its letter {letter} spans rows "
                f"{rows[0] + 1} to {rows[-1] + 1} and columns {columns[0] + 1} to "
                f"{columns[-1] + 1}. {_at(square)} is {quoted(grid[square])}."
            )
    if min(len(columns), len(rows)) < _SMALLEST_ROOM:
        raise BoardError(
            f"The {name} is {len(columns)} by {len(rows)}. "
            f"Make it at least {_SMALLEST_ROOM} by {_SMALLEST_ROOM}, so that the pieces fit."
        )
    return Area(columns[0], rows[0], len(columns), len(rows))


def _doors(grid: Mapping[Square, str]) -> tuple[Door, ...]:
    def in_room(square: Square) -> bool:
        return grid.get(square, "#") not in {"#", *_CORRIDOR}

    doors = []
    for square, mark in grid.items():
        if mark in _ARROWS:
            dx, dy = _ARROWS[mark]
            inside = Square(square.column + dx, square.row + dy)
            if not in_room(inside):
                raise BoardError(f"{_at(square)} is a door, {mark}, that points at no room.")
            doors.append(Door(square, inside))
        elif mark.islower():
            across = [
                near
                for near in square.neighbours()
                if in_room(near) and grid[near].islower() and grid[near] != mark
            ]
            if not across:
                raise BoardError(
                    f"{_at(square)} is half a door, {mark}. Put another room's small letter "
                    "beside it, or make it a capital."
                )
            doors += [Door(square, near) for near in across if square < near]
    return tuple(doors)


def _passages(pairs: object) -> dict[str, str]:
    if not isinstance(pairs, list) or any(not isinstance(p, list) or len(p) != 2 for p in pairs):
        raise BoardError('Give passages as pairs of rooms: passages = [["Kitchen", "Study"]].')
    passages: dict[str, str] = {}
    for pair in pairs:
        ends = [_room(name, "passages") for name in pair]
        for here, there in (ends, ends[::-1]):
            if here in passages or here == CENTRE:
                raise BoardError(
                    f"In passages: the {here} cannot have this passage. "
                    "A passage joins two rooms, a room has at most one, and the centre has none."
                )
            passages[here] = there
    return passages


def _start(grid: Mapping[Square, str], digit: str) -> Square:
    squares = [square for square, mark in grid.items() if mark == digit]
    if len(squares) != 1:
        raise BoardError(
            f"The plan has {len(squares)} start squares marked {digit}. "
            "Mark each of 1 to 6 exactly once."
        )
    return squares[0]
