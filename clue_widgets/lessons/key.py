"""The teacher's answer key."""

import csv
import io
from collections.abc import Iterable

from ..model.errors import ClueError
from ..model.names import quoted
from ..model.spreadsheet import inert
from .assignments import LESSONS, problem_for

_COLUMNS = ("student", "lesson", "answer", "tolerance", "question", "notes")


def answer_key(students: Iterable[str | int], lessons: Iterable[int] = LESSONS) -> str:
    """CSV with a row for each lesson and student. No cell can act as a formula."""
    if isinstance(students, str) or not isinstance(students, Iterable):
        raise ClueError(
            f"Give a list of students, such as read_class_list(path), not {quoted(students)}."
        )
    if not isinstance(lessons, Iterable):
        raise ClueError(f"Give a list of lessons, such as [3, 4], not {quoted(lessons)}.")
    students, text = list(students), io.StringIO()
    text.write(",".join(_COLUMNS) + "\n")
    rows = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for lesson in lessons:
        for student in students:
            if not (problem := problem_for(lesson, student)):
                raise ClueError(f"{quoted(student)} is neither a name nor a number.")
            question, notes, answer = problem
            # A decimal, because a spreadsheet takes a fraction for a date.
            value = round(float(answer.right), 5) if answer.tolerance else int(answer.right)
            lines = " | ".join(filter(None, str(notes or "").splitlines()))
            rows.writerow(
                map(inert, (str(student), lesson, value, answer.tolerance, question, lines))
            )
    return text.getvalue()
