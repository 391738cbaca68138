"""CSV that a spreadsheet opens as it was written, and never runs as a formula."""

import csv
import io
import os
import re
from collections.abc import Iterable

from ..model.errors import ClueError
from .text import write_text


def as_csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """A table under plain column names of our own. Text cells are quoted and made inert."""
    text = io.StringIO()
    text.write(",".join(columns) + "\n")
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue()


def write_csv(path: str | os.PathLike[str], text: str) -> None:
    """Write CSV to a file."""
    write_text(path, for_excel(text), ClueError)


def for_excel(text: str) -> str:
    """Excel takes a file for UTF-8 only with the mark, which plain ASCII can do without."""
    return text if text.isascii() else f"\ufeff{text}"


def inert(cell: object) -> object:
    """A cell that a spreadsheet shows as text, even one that splits lines at semicolons."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", cell)
