"""Reads a class list, as people type one or a spreadsheet saves it."""

import csv
import io
import os
import re
from typing import NamedTuple

from ..model.errors import ClueError
from ..model.files import read_text
from ..model.names import listed, quoted
from .assignments import LONGEST_NAME, identity

_MOST_BYTES = 2_000_000
_TITLE_ROWS = 10
_HEADINGS = {
    "full": r"(student|pupil|learner)s?(names?)?|(full|display)names?",
    "name": r"names?|nombre",
    "given": r"(student)?(first|given|fore|vor)(names?)?|prénom",
    "family": r"(student)?(last|family|sur|nach)(names?)?|nom|apellidos?",
    "number": r"(student|pupil|candidate|user|sis|sisuser)?(id|number|no|idnumber)|matrikelnummer",
    "other": r"e?mail(address)?|username|login|section|group",
}
# Best first. Beside a column that holds half of the name, "Name" is the other half.
_CHOICES = (
    *(("full",), ("given", "family"), ("given", "name"), ("name", "family")),
    *(("name",), ("number",)),
)
_BULLET = re.compile(r"^(\d{1,3}[.)]|[-*•])\s+(?=\S)")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_class_list(path: str | os.PathLike[str], column: str | int | None = None) -> list[str]:
    """The students in a text file with one to a line, or in a CSV file with headings.

    A table gives their names, or their numbers if it has no names. `column` picks another column,
    by its heading or by its position from 1.
    """
    text = read_text(path, _MOST_BYTES, ClueError)
    wanted = None if column is None else str(column).strip()
    heading, rows = _table(text, wanted)
    columns = _columns(heading, rows, wanted)
    students = [_student(row, columns) for row in rows if not heading or row.cells != heading]
    if not students:
        raise ClueError(f"{str(path)!r} lists no students. Put one name or number on each line.")
    return students


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _role(cell: str) -> str | None:
    return next(
        (role for role, form in _HEADINGS.items() if re.fullmatch(form, _plain(cell))), None
    )


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [" ".join(c.split()) for c in cells]) for cells in reader]
    except csv.Error as error:
        raise ClueError(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None
    return [row for row in rows if any(row.cells) and not re.match(r"#|sep=", row.cells[0])]


def _table(text: str, wanted: str | None) -> tuple[list[str], list[Row]]:
    """The headings, if there are any, and the rows below them."""

    def headings_in(row: Row) -> int:
        named = sum(_plain(cell) == _plain(wanted) for cell in row.cells) if wanted else 0
        return sum(bool(_role(c)) for c in row.cells) + (0 if (wanted or "").isdigit() else named)

    tables = {delimiter: _rows(text, delimiter) for delimiter in "\t;,|"}
    candidates = [
        (headings_in(row), len(row.cells), -index, delimiter)
        for delimiter, rows in tables.items()
        for index, row in enumerate(rows[:_TITLE_ROWS])
        if headings_in(row) and (len(row.cells) > 1 or _role(row.cells[0]) != "other" or wanted)
    ]
    heading, above = [], 0
    if candidates:
        _, _, index, delimiter = max(candidates)
        heading, above = tables[delimiter][-index].cells, tables[delimiter][-index].line
    if len(heading) < 2:
        # In a plain list, the comma and space of "Lovelace, Ada" do not divide columns.
        found = (d for d in "\t;," if re.search(r",(?! )" if d == "," else d, text))
        delimiter = next(found, "\t")
    rows = [row for row in tables[delimiter] if row.line > above]
    for row in rows:
        if heading and any(row.cells[len(heading) :]):
            raise ClueError(
                f"Line {row.line} has more cells than there are headings. "
                "If a name has a comma in it, put the name in double quotes."
            )
    return heading, rows


def _columns(heading: list[str], rows: list[Row], wanted: str | None) -> list[int]:
    """The columns that together identify a student."""
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    if wanted is not None:
        named = [index for index, cell in enumerate(heading) if _plain(cell) == _plain(wanted)]
        if found := named or [index for index in used if str(index + 1) == wanted]:
            return found[:1]
        choices = [quoted(cell) for cell in heading if cell] or [str(i + 1) for i in used]
        raise ClueError(f"There is no column {quoted(wanted)}. Choose {listed(choices, 'or')}.")
    roles = [_role(cell) for cell in heading]
    for needed in _CHOICES:
        if all(role in roles for role in needed):
            return [roles.index(role) for role in needed]
    if len(used) > 1:
        raise ClueError(
            "This list has several columns, and it is not clear which holds the students. "
            'Head that one "Name" or "Student ID", or pick it with the column option.'
        )
    return used


def _student(row: Row, columns: list[int]) -> str:
    text = " ".join(filter(None, (row.cells[i] for i in columns if i < len(row.cells))))
    text = re.sub(r"^(\d+)[.,]0$|^=\"(.*)\"$", r"\1\2", _BULLET.sub("", text))
    if re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+", text):
        raise ClueError(
            f"Line {row.line}: a spreadsheet has rounded a student number to {text}. "
            "Format that column as text, and save the list again."
        )
    if len(text) > LONGEST_NAME or not identity(text):
        found = f"{quoted(text)} is no name or number" if text else "the student's cell is empty"
        raise ClueError(f"Line {row.line}: {found}. Correct the line, or delete it.")
    return text
