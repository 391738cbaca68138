"""Reads and checks the text of a board file. `mansion.toml` explains the format."""

import json
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from .cards import Deck, standard_deck
from .errors import BoardError, UnknownName
from .names import listed, look_up, quoted
from .toml_text import settings_in

CENTRE = "Centre"
FORMAT = 1

_ARROWS = {"^": (0, -1), "v": (0, 1), "<": (-1, 0), ">": (1, 0)}
STARTS = "1234567890"
_USUAL_STARTS = 6
_CORRIDOR = {".", "?", *_ARROWS, *STARTS}
_MOST_COLUMNS, _MOST_ROWS, _SMALLEST_ROOM = 26, 40, 4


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


def room_spellings(deck: Deck) -> dict[str, str]:
    """Every folded name of a room, or of the centre."""
    rooms = {key: str(card) for key, card in deck.spellings.items() if card.kind == "room"}
    return rooms | {"centre": CENTRE, "center": CENTRE}


def board_text(settings: Mapping[str, Any]) -> str:
    """The board file that has this `plan`, these `rooms` and any `passages`."""

    def line(key: str, value: object) -> str:
        key, value = (json.dumps(each, ensure_ascii=False, default=str) for each in (key, value))
        return f"{key} = {value}\n"

    top = {"format": FORMAT, "passages": settings.get("passages", []), "plan": settings["plan"]}
    return "[rooms]\n".join("".join(map(line, s, s.values())) for s in (top, settings["rooms"]))


def parse_plan(text: str, deck: Deck) -> Plan:
    """The plan in a board file for this deck's rooms, or a BoardError that names the fault."""
    data, names = _settings(text), room_spellings(deck)
    letters = _letters(data["rooms"], names)
    digits = STARTS[: max(_USUAL_STARTS, len(deck.suspects))]
    grid = _grid(data["plan"], letters, digits)
    last = max(grid)
    return Plan(
        width=last.column + 1,
        height=last.row + 1,
        rooms={name: _area(grid, letter, name) for letter, name in letters.items()},
        corridors=frozenset(square for square, mark in grid.items() if mark in _CORRIDOR),
        doors=_doors(grid),
        passages=_passages(data.get("passages", []), names),
        question_marks=frozenset(square for square, mark in grid.items() if mark == "?"),
        starts=_starts(grid, _USUAL_STARTS if deck == standard_deck() else 0),
    )


def fault(message: str, *keys: str, row: int | None = None) -> BoardError:
    """A mistake in the setting with these keys, or else in the plan."""
    error = BoardError(message)
    error.keys, error.row = keys or error.keys, row
    return error


def _settings(text: object) -> dict[str, Any]:
    if not isinstance(text, str):
        raise BoardError("Board() takes the text of a board file. For a path, use Board.read().")
    try:
        data = settings_in(text)
    except ValueError as error:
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


def _room(name: object, names: Mapping[str, str], *keys: str) -> str:
    try:
        return look_up(name, names, "room")
    except UnknownName as error:
        raise fault(f"In {keys[0].replace('rooms', '[rooms]')}: {error}", *keys) from None


def _letters(rooms: Mapping[str, object], names: Mapping[str, str]) -> dict[str, str]:
    letters: dict[str, str] = {}
    for letter, given in rooms.items():
        if len(letter) != 1 or letter not in ascii_uppercase or letter == "V":
            raise fault(
                f"In [rooms]: {quoted(letter)} cannot stand for a room. "
                "Use one capital letter other than V, and keep other settings above [rooms].",
                "rooms",
                letter,
            )
        name = _room(given, names, "rooms", letter)
        if name in letters.values():
            raise fault(f"In [rooms]: the {name} has two letters. Give it one.", "rooms", letter)
        letters[letter] = name
    if missing := [name for name in dict.fromkeys(names.values()) if name not in letters.values()]:
        raise fault(f"In [rooms]: give a letter to the {listed(missing)}.", "rooms")
    return letters


def _grid(plan: str, letters: Mapping[str, str], digits: str) -> dict[Square, str]:
    rows = [row.rstrip() for row in textwrap.dedent(plan).splitlines() if row.strip()]
    widths = [len(row) for row in rows]
    if not rows or len(rows) > _MOST_ROWS or max(widths) > _MOST_COLUMNS:
        raise BoardError(f"A plan has 1 to {_MOST_COLUMNS} columns and 1 to {_MOST_ROWS} rows.")
    usual = max(widths, key=widths.count)
    known = {*"#.?", *_ARROWS, *digits, *letters, *(letter.lower() for letter in letters)}
    grid = {}
    for y, row in enumerate(rows):
        if len(row) != usual:
            raise fault(
                f"Row {y + 1} of the plan has {len(row)} squares, but the others have {usual}.",
                row=y,
            )
        for x, mark in enumerate(row):
            if mark not in known:
                raise fault(
                    f"{_at(Square(x, y))} is {quoted(mark)}, which means nothing. "
                    f"Use a letter from [rooms], {_span(digits)}, or one of . ? ^ v < > #",
                    row=y,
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
            raise fault(
                f"The {name} must be one rectangle, but its letter {letter} spans rows "
                f"{rows[0] + 1} to {rows[-1] + 1} and columns {columns[0] + 1} to "
                f"{columns[-1] + 1}. {_at(square)} is {quoted(grid[square])}.",
                row=square.row,
            )
    if min(len(columns), len(rows)) < _SMALLEST_ROOM:
        raise fault(
            f"The {name} is {len(columns)} by {len(rows)}. "
            f"Make it at least {_SMALLEST_ROOM} by {_SMALLEST_ROOM}, so that the pieces fit.",
            row=rows[0],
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
                raise fault(
                    f"{_at(square)} is a door, {mark}, that points at no room.", row=square.row
                )
            doors.append(Door(square, inside))
        elif mark.islower():
            across = [
                near
                for near in square.neighbours()
                if in_room(near) and grid[near].islower() and grid[near] != mark
            ]
            if not across:
                raise fault(
                    f"{_at(square)} is half a door, {mark}. Put another room's small letter "
                    "beside it, or make it a capital.",
                    row=square.row,
                )
            doors += [Door(square, near) for near in across if square < near]
    return tuple(doors)


def _passages(pairs: object, names: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(pairs, list) or any(not isinstance(p, list) or len(p) != 2 for p in pairs):
        raise fault(
            'Give passages as pairs of rooms: passages = [["Kitchen", "Study"]].', "passages"
        )
    passages: dict[str, str] = {}
    for pair in pairs:
        ends = [_room(name, names, "passages") for name in pair]
        for here, there in (ends, ends[::-1]):
            if here in passages or here == CENTRE:
                raise fault(
                    f"In passages: the {here} cannot have this passage. "
                    "A passage joins two rooms, a room has at most one, and the centre has none.",
                    "passages",
                )
            passages[here] = there
    return passages


def _starts(grid: Mapping[Square, str], fewest: int) -> tuple[Square, ...]:
    marked = [[square for square, mark in grid.items() if mark == digit] for digit in STARTS]
    digits = STARTS[: max([fewest, *(place + 1 for place, own in enumerate(marked) if own)])]
    for digit, squares in zip(digits, marked, strict=False):
        if len(squares) != 1:
            raise fault(
                f"The plan has {len(squares)} start squares marked {digit}. "
                f"Mark each of {_span(digits)} exactly once.",
                row=squares[-1].row if squares else None,
            )
    return tuple(squares[0] for squares in marked[: len(digits)])


def _span(digits: str) -> str:
    return "1 to 9 and 0" if digits == STARTS else f"1 to {digits[-1]}"
