"""The students on a class list, with an account of every row that is not one."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ...model.errors import ClueError
from ...model.names import counted, listed, quoted
from ..assignments import LONGEST_NAME, identity
from .cells import Row, heading_row, read_cells
from .columns import Columns, choose_columns, looks_like_headings
from .headings import known_in
from .left_out import is_table, left_out

Column = str | int | Iterable[str | int] | None
"""A heading, a position from 1, or several of them."""

_SHOWN = 5
_BULLET = re.compile(r"^(\d{1,3}[.)]|[-*•])\s+(?=\S)")
_ERROR_CELL = re.compile(r"#(N/A|NV|[A-ZÀ-Ý/0]+[!?])")


class ClassList(NamedTuple):
    """The students, and how they were found."""

    students: list[str]
    headings: list[str]
    """Of the columns that were read, if the list has headings."""
    remarks: list[str]
    """Each row that was left out, and each choice that a teacher might not expect."""
    encoding_is_guessed: bool
    every_heading: list[str]
    rows: list[Row]
    """One for each student."""

    @property
    def report(self) -> str:
        """What a teacher needs in order to see that the list was read as they meant it."""
        first = ", ".join(map(quoted, self.students[:_SHOWN]))
        more = f" and {len(self.students) - _SHOWN:,} more" if self.students[_SHOWN:] else ""
        source = f" from {listed(map(quoted, self.headings))}" if self.headings else ""
        lines = [f"Read {counted(len(self.students), 'student')}{source}: {first}{more}."]
        accented = max(self.students, key=lambda name: sum(not c.isascii() for c in name))
        if self.encoding_is_guessed and not accented.isascii():
            lines.append(
                f"If {quoted(accented)} looks garbled, name the file's encoding, "
                "as in --encoding cp1251."
            )
        return "\n".join(lines + self.remarks)


def read_class_list(
    path: str | os.PathLike[str],
    column: Column = None,
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
) -> list[str]:
    """The students in a text file with one to a line, or in a CSV, .xlsx or .ods table.

    A table gives their names, or their numbers if a name is missing. `column` picks another
    column, or a list of them to join. A warning names any row that is left out.
    """
    found = load_class_list(path, column, encoding, worksheet)
    if found.remarks:
        warnings.warn(found.report, stacklevel=2)
    return found.students


def load_class_list(
    path: str | os.PathLike[str],
    column: Column,
    encoding: str | None,
    worksheet: str | None,
    choose: Callable[[Sequence[str], Sequence[Row], Sequence[str]], Columns] = choose_columns,
) -> ClassList:
    """The same students as `read_class_list`, with the account of how they were found."""
    columns = [column] if isinstance(column, str) or not isinstance(column, Iterable) else column
    wanted = [str(each).strip() for each in columns if each is not None]
    cells = read_cells(path, wanted, encoding, worksheet)
    top = _heading_row(cells.rows, wanted)
    headings = top.cells if top else []
    reasons = left_out(cells.rows, top)
    rows = [row for row in cells.rows if row is not top and row.line not in reasons]
    if not rows:
        raise ClueError(f"{str(path)!r} lists no students. Put one name or number on each line.")
    for row in rows:
        if top and any(row.cells[len(headings) :]):
            raise ClueError(
                f"Line {row.line} has more cells than there are headings. "
                "If a name has a comma in it, put the name in double quotes."
            )
    places, choice = choose(headings, rows, wanted)
    remarks = [*cells.remarks, *filter(None, [choice])]
    remarks += [
        f"Left out line {row.line}, {quoted(row.text)}: {reasons[row.line]}."
        for row in cells.rows
        if row.line in reasons
    ]
    if top and not known_in(headings, wanted):
        remarks.append(f"Left out line {top.line}, {quoted(top.text)}: it seems to hold headings.")
    elif not top and is_table(rows):
        remarks.append(
            f"Line {rows[0].line} was read as a student. If it holds headings, give --column those."
        )
    return ClassList(
        [_student(row, places) for row in rows],
        [headings[place] for place in places if top],
        remarks,
        cells.is_text and encoding is None,
        headings,
        rows,
    )


def _heading_row(rows: Sequence[Row], wanted: Sequence[str]) -> Row | None:
    """The row of headings, known to us or not."""
    if known := heading_row(rows, wanted):
        return known
    reasons = left_out(rows, None)
    rows = [row for row in rows if row.line not in reasons]
    return rows[0] if rows and looks_like_headings(rows) else None


def _as_typed(text: str, line: int) -> str:
    """A student's number without the format that a spreadsheet gave it. A name is unchanged."""
    text = re.sub(r"^(\d+)[.,]0$|^=\"(.*)\"$", r"\1\2", text)
    if re.fullmatch(r"\d{1,3}([ ,.]\d{3})+", text):
        return re.sub(r"\D", "", text)
    if not (scientific := re.fullmatch(r"(\d)[.,]?(\d*)[Ee]\+(\d{1,3})", text)):
        return text
    if len(scientific[2]) != int(scientific[3]):
        raise ClueError(
            f"Line {line}: a spreadsheet has rounded a student number to {text}. "
            "Format that column as text, and save the list again."
        )
    return scientific[1] + scientific[2]


def joined(row: Row, places: Sequence[int]) -> str:
    """Some cells of a row, as the student would type them."""
    # Brightspace puts # before a number or a user name.
    text = " ".join(filter(None, (row.cell(place).lstrip("# ") for place in places)))
    return _as_typed(_BULLET.sub("", text), row.line)


def _student(row: Row, places: Sequence[int]) -> str:
    if error := next(filter(_ERROR_CELL.fullmatch, map(row.cell, places)), None):
        raise ClueError(
            f"Line {row.line}: {quoted(error)} is a spreadsheet's error, not a student."
        )
    text = joined(row, places)
    if len(text) > LONGEST_NAME or not identity(text):
        found = f"{quoted(text)} is no name or number" if text else "the student's cell is empty"
        raise ClueError(
            f"Line {row.line}: {found}. Correct or delete the line, or pick another --column."
        )
    return text
