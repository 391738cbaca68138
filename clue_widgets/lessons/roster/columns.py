"""Which columns of a class list identify a student. Where that is not clear, we ask."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...model.errors import ClueError
from ...model.names import listed, quoted
from .cells import Row
from .headings import name_columns, number_columns, plain, role


class Columns(NamedTuple):
    """The columns to join, and why if they are not the first choice."""

    places: list[int]
    remark: str = ""


def choose_columns(headings: Sequence[str], rows: Sequence[Row], wanted: Sequence[str]) -> Columns:
    """The columns that were asked for, or else the names, or else the students' numbers."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    if wanted:
        return Columns([_place(column, headings, used) for column in dict.fromkeys(wanted)])
    numbers = list(number_columns(headings))
    complete = [place for place in numbers if all(row.cell(place) for row in rows)]
    if names := name_columns(headings):
        # Looking each one up by its heading refuses a heading that two columns share.
        names = [_place(headings[place], headings, used) for place in names]
        blank = [row.line for row in rows if not any(map(row.cell, names))]
        if not (blank and complete):
            return Columns(names)
        choice = f"Used the column {quoted(headings[complete[0]])} for everyone"
        return Columns(complete[:1], f"{choice}, since line {blank[0]} has no name.")
    unknown = [i for i in used if headings and role(headings[i]) in (None, "given", "family")]
    if numbers and not any(_may_be_names(rows, place) for place in unknown):
        return Columns((complete or numbers)[:1])
    if len(used) == 1 and (not headings or role(headings[used[0]])):
        return Columns(used)
    top = Row(0, list(headings)) if headings else max(rows, key=lambda r: sum(map(bool, r.cells)))
    choices = ", ".join(f"{place + 1} {quoted(top.cell(place))}" for place in used)
    raise ClueError(
        f"This list has {'several columns' if used[1:] else 'a heading that we do not know'}, "
        f"and it is not clear which holds the students: {choices}. Pick one with "
        "--column, and repeat that for a name in two columns."
    )


def looks_like_headings(rows: Sequence[Row]) -> bool:
    """Whether the first row has a word over a column of numbers or e-mail addresses."""

    def is_code(cell: str) -> bool:
        return bool(re.fullmatch(r"\S*[\d@]\S*", cell))

    first, *rest = rows
    for place, heading in enumerate(first.cells):
        below = [cell for row in rest if (cell := row.cell(place))]
        if heading and not is_code(heading) and below[1:] and all(map(is_code, below)):
            return True
    return False


def _may_be_names(rows: Sequence[Row], place: int) -> bool:
    """Whether a column holds words, most of them different."""
    cells = [row.cell(place) for row in rows]
    return len({cell for cell in cells if re.fullmatch(r"[^\d@]{2,}", cell)}) > len(cells) / 2


def _place(column: str, headings: Sequence[str], used: Sequence[int]) -> int:
    named = [index for index, cell in enumerate(headings) if plain(cell) == plain(column)]
    if named[1:]:
        raise ClueError(
            f"Columns {listed(index + 1 for index in named)} are each headed {quoted(column)}. "
            "Pick one by its position, with --column."
        )
    if found := named or [index for index in used if str(index + 1) == column]:
        return found[0]
    choices = [quoted(cell) for cell in headings if cell] or [str(i + 1) for i in used]
    raise ClueError(f"There is no column {quoted(column)}. Choose {listed(choices, 'or')}.")
