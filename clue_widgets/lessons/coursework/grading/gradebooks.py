"""The grades as CSV: in full for the lecturer, and cut to what Moodle and Canvas will import."""

from collections.abc import Sequence

from ....files.spreadsheet import as_csv
from ...roster import Enrolment
from ..key import Key
from .grades import Grade


def full(key: Key, grades: Sequence[Grade]) -> str:
    """A row for each student, and for each file that is nobody's."""
    parts = [f"part {letter}" for letter in key.points]
    columns = ["student", "name", "status", "score", "out of", *parts, "notes", "files"]
    rows = []
    for grade in grades:
        student = grade.handout.student if grade.handout else Enrolment("")
        points = [grade.marks[letter].points if grade.marks else None for letter in key.points]
        score = [grade.score, sum(key.points.values()), *points]
        files = " | ".join(each.path for each in grade.files)
        rows.append([student.id, student.name, grade.status, *score, grade.notes, files])
    return as_csv(columns, rows)


def for_moodle(key: Key, grades: Sequence[Grade]) -> str:
    """Only students: Moodle gives up a whole import at a row whose user it cannot find."""
    columns = ["ID number", "Email address", "Username", "Full name", key.title, "Feedback"]
    rows = (
        [student.number, student.email, student.login, student.name, grade.score, grade.notes]
        for student, grade in _students(grades)
    )
    return as_csv(columns, rows)


def for_canvas(key: Key, grades: Sequence[Grade]) -> str:
    """Just the columns of Canvas's own export: it takes any other for a new assignment."""
    columns = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", key.title]
    rows: list[list[object]] = [["Points Possible", "", "", "", "", sum(key.points.values())]]
    for student, grade in _students(grades):
        account = [student.canvas_id, student.number, student.login or student.email]
        rows.append([student.name or student.id, *account, student.section, grade.score])
    return as_csv(columns, rows)


def _students(grades: Sequence[Grade]) -> list[tuple[Enrolment, Grade]]:
    return [(grade.handout.student, grade) for grade in grades if grade.handout]
