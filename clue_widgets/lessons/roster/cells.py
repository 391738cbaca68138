"""A class list's file as rows of cells: typed text, CSV, or a spreadsheet's workbook."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...files.text import decode, read_bytes
from ...model.errors import ClueError
from ...model.names import fold, listed, look_up, quoted
from .headings import known_in

_MOST_BYTES = 2_000_000
_MOST_UNPACKED = 50_000_000
_MOST_CELLS = 2_000_000
_TITLE_ROWS = 10
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_END = "\0"
"""Added as a last line. It comes out in a cell of its own unless a quote is left open."""


class Row(NamedTuple):
    """A line of the file that is not blank."""

    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        """The cells that are not empty."""
        return ", ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        """One cell, which is empty if the row stops short."""
        return self.cells[column] if column < len(self.cells) else ""


class Cells(NamedTuple):
    """The rows, and what a teacher should know about how they were found."""

    rows: list[Row]
    remarks: tuple[str, ...] = ()
    is_text: bool = True


def read_cells(
    path: str | os.PathLike[str], wanted: Sequence[str], encoding: str | None, worksheet: str | None
) -> Cells:
    """A file's rows. Its contents tell its format: systems export text under the name .xls."""
    data = read_bytes(path, _MOST_BYTES, ClueError)
    if data.startswith(_OLD_EXCEL) or zipfile.is_zipfile(io.BytesIO(data)):
        return _chosen(_worksheets(data), wanted, worksheet)
    if worksheet is not None:
        raise ClueError("This list is a text file, so it has no worksheets. Leave out --worksheet.")
    try:
        text = decode(data, ClueError, encoding)
    except ClueError as error:
        advice = "" if encoding else " Or name its encoding, with --encoding."
        raise ClueError(f"{error}{advice}") from None
    return Cells(_split(text, wanted))


def heading_row(rows: Sequence[Row], wanted: Sequence[str]) -> Row | None:
    """The row near the top that has the most headings that we know."""
    candidates = [row for row in rows[:_TITLE_ROWS] if not is_comment(row.cells[0])]
    best = max(candidates, key=lambda row: _merit(row, wanted), default=None)
    return best if best and known_in(best.cells, wanted) else None


def is_comment(text: str) -> bool:
    """True of "# Tuesday", and false of the student numbers "#1001" and "# 1001"."""
    return bool(re.match(r"#+\s+\D|##", text))


def _merit(row: Row | None, wanted: Sequence[str]) -> tuple[int, int]:
    return (known_in(row.cells, wanted), len(row.cells)) if row else (0, 0)


def _filled(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    tidy = (Row(line, [" ".join(cell.split()) for cell in cells]) for line, cells in rows)
    return [row for row in tidy if any(row.cells)]


def _split(text: str, wanted: Sequence[str]) -> list[Row]:
    """The rows, under whichever delimiter brings out the most headings."""
    text = re.sub(r'\A"?sep=.*', "", text)
    splits = {delimiter: _csv_rows(text, delimiter) for delimiter in "\t;,|"}
    merits = {mark: _merit(heading_row(rows, wanted), wanted) for mark, rows in splits.items()}
    delimiter = max(merits, key=merits.__getitem__)
    if merits[delimiter][1] < 2:
        # In a plain list, the comma and space of "Lovelace, Ada" do not divide columns.
        listing = "\n".join(line for line in text.split("\n") if not is_comment(line.strip()))
        found = (d for d in "\t;," if re.search(r",(?! )" if d == "," else d, listing))
        delimiter = next(found, "\t")
    *rows, last = splits[delimiter]
    if last.cells != [_END]:
        raise ClueError(f"Line {last.line} opens a double quote that is never closed.")
    return rows


def _csv_rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ClueError(f"Line {line} cannot be read as CSV: {error}.") from None
    return _filled(rows)


def _worksheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each worksheet that has any."""
    from python_calamine import CalamineError, CalamineWorkbook

    too_large = ClueError(
        f"This workbook is too large: the limit is {_MOST_CELLS:,} cells. "
        "Copy the class list into a new one."
    )
    worksheets, cells = {}, 0
    try:
        if not data.startswith(_OLD_EXCEL):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            if sum(part.file_size for part in parts) > _MOST_UNPACKED:
                raise too_large
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            worksheet = book.get_sheet_by_name(name)
            height, width = worksheet.end or (0, 0)
            if (cells := cells + (height + 1) * (width + 1)) > _MOST_CELLS:
                raise too_large
            values = enumerate(worksheet.to_python(skip_empty_area=False), 1)
            worksheets[name] = _filled((line, map(_text, row)) for line, row in values)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ClueError(
            f"This file cannot be read as a workbook ({error}). Save it as .xlsx, .ods or CSV."
        ) from None
    return {name: rows for name, rows in worksheets.items() if rows}


def _text(value: object) -> str:
    """A cell as a spreadsheet shows it. It keeps only 15 digits of a number."""
    return f"{value:.15G}" if isinstance(value, float) else str(value)


def _chosen(worksheets: dict[str, list[Row]], wanted: Sequence[str], name: str | None) -> Cells:
    if not worksheets:
        return Cells([], is_text=False)
    if name is not None:
        exact = name if name in worksheets else None
        name = exact or look_up(name, {fold(each): each for each in worksheets}, "worksheet")
        return Cells(worksheets[name], is_text=False)
    headed = [name for name, rows in worksheets.items() if heading_row(rows, wanted)]
    name, *rivals = headed or worksheets
    if rivals:
        choices = listed(map(quoted, [name, *rivals]), "or")
        raise ClueError(f"Which worksheet holds the class? Pick {choices} with --worksheet.")
    others = (quoted(other) for other in worksheets if other != name)
    remarks = (
        f"Left out the worksheet {each}: it has no headings that we know." for each in others
    )
    return Cells(worksheets[name], tuple(remarks), is_text=False)
