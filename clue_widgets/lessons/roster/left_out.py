"""The rows of a class list that are not students, each with the reason."""

import re
from collections.abc import Iterable, Sequence

from .cells import Row, is_comment
from .headings import name_columns, number_columns, plain, role

_GRADEBOOK = re.compile(r"pointspossible|(manual|automatic)posting")
_TEST_STUDENT = re.compile(r"studenttest|teststudent|.*previewuser.*|zzdemozzstudent")
_SUMMARY = re.compile(
    r"(grand|class|overall|group)?(totals?|sum|average|mean|median|count)(students)?\d*(students)?"
)


def left_out(rows: Sequence[Row], top: Row | None) -> dict[int, str]:
    """By line, why each row that is not a student is not. `top` is the row of headings."""
    headings, in_table = top.cells if top else [], bool(top) or is_table(rows)
    names, numbers = name_columns(headings), list(number_columns(headings))
    personal = [i for i, heading in enumerate(headings) if role(heading) not in (None, "other")]

    def reason(row: Row) -> str:
        words = [plain(cell) for cell in (*row.cells, "".join(map(row.cell, names)))]
        if top and row.line < top.line:
            return "it is above the headings"
        if top and row.text == top.text:
            return "it repeats the headings"
        if not row.text.strip("-=_*~`—–, "):
            return "it only divides the list"
        if _is_comment(row, in_table):
            return "it is a comment"
        if in_table and any(map(_GRADEBOOK.fullmatch, words)):
            return "it describes the gradebook's columns"
        if in_table and any(map(_TEST_STUDENT.fullmatch, words)):
            return "it is the system's test student"
        if personal[1:] and not any(map(row.cell, personal)):
            return "it has no name, number or account"
        return ""

    rows = [row for row in rows if row is not top]
    reasons = {row.line: why for row in rows if (why := reason(row))}
    for row in reversed([row for row in rows if row.line not in reasons]):
        if not _is_summary(row, numbers):
            break
        reasons[row.line] = "it sums up the class"
    return reasons


def is_table(rows: Iterable[Row]) -> bool:
    """Whether any row has two cells with something in them."""
    return any(sum(map(bool, row.cells)) > 1 for row in rows)


def _is_comment(row: Row, in_table: bool) -> bool:
    """A table's row is never a comment, but a line with no delimiter in it is not a row."""
    if in_table:
        return len(row.cells) == 1 and is_comment(row.cells[0])
    return row.cells[0].startswith("#") and not re.fullmatch(r"# ?[A-Za-z]{0,2}\d+", row.cells[0])


def _is_summary(row: Row, numbers: Sequence[int]) -> bool:
    """A label such as "Total" beside figures. Sum is also a surname, but then it has a number."""
    first, *rest = filter(None, row.cells)
    if re.search("total|average", plain(first)) and _SUMMARY.fullmatch(plain(first)):
        return True
    labels = [cell for cell in (first, *rest) if _SUMMARY.fullmatch(plain(cell))]
    figures = not any(cell[0].isalpha() for cell in (first, *rest) if cell not in labels)
    numbered = any(row.cell(place) not in ("", *labels) for place in numbers)
    return bool(labels) and figures and not numbered
