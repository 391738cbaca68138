"""The teacher's answer key."""

from collections.abc import Iterable

from ..files.spreadsheet import as_csv
from ..model.errors import ClueError
from ..model.names import quoted
from .assignments import problem_for

USUAL_LESSONS = range(1, 9)
"""Teachers' scripts read the key, so it has further lessons only when they are asked for."""
_COLUMNS = ("student", "lesson", "answer", "tolerance", "question", "notes")


def answer_key(students: Iterable[str | int], lessons: Iterable[int] = USUAL_LESSONS) -> str:
    """CSV with a row for each lesson and student. No cell can act as a formula."""
    if isinstance(students, str) or not isinstance(students, Iterable):
        raise ClueError(
            f"Give a list of students, such as read_class_list(path), not {quoted(students)}."
        )
    if not isinstance(lessons, Iterable):
        raise ClueError(f"Give a list of lessons, such as [3, 4], not {quoted(lessons)}.")
    students = list(students)
    return as_csv(_COLUMNS, (_row(lesson, student) for lesson in lessons for student in students))


def _row(lesson: int, student: str | int) -> tuple[object, ...]:
    if not (problem := problem_for(lesson, student)):
        raise ClueError(f"{quoted(student)} is neither a name nor a number.")
    question, notes, answer = problem
    # A decimal, because a spreadsheet takes a fraction for a date.
    value = round(float(answer.right), 5) if answer.tolerance else int(answer.right)
    lines = " | ".join(filter(None, str(notes or "").splitlines()))
    return str(student), lesson, value, answer.tolerance, question, lines
