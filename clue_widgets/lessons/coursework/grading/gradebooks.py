"""The results as CSV: in full for the lecturer, and cut to what Moodle and Canvas will import."""

from collections.abc import Sequence

from ....files.spreadsheet import as_csv
from ...roster import Record
from ..key import Key
from .results import Result


def full(key: Key, results: Sequence[Result]) -> str:
    """A row for each student, and for each file that is nobody's."""
    parts = [f"part {letter}" for letter in key.points]
    columns = ["student", "name", "status", "score", "out of", *parts, "notes", "files"]
    rows = []
    for result in results:
        student = result.handout.student if result.handout else Record("")
        points = [result.marks[letter].points if result.marks else None for letter in key.points]
        score = [result.score, sum(key.points.values()), *points]
        files = " | ".join(each.path for each in result.files)
        rows.append([student.id, student.name, result.status, *score, result.notes, files])
    return as_csv(columns, rows)


def for_moodle(key: Key, results: Sequence[Result]) -> str:
    """Only students: Moodle gives up a whole import at a row whose user it cannot find."""
    columns = ["ID number", "Email address", "Username", "Full name", key.title, "Feedback"]
    rows = (
        [student.number, student.email, student.login, student.name, result.score, result.notes]
        for student, result in _students(results)
    )
    return as_csv(columns, rows)


def for_canvas(key: Key, results: Sequence[Result]) -> str:
    """Just the columns of Canvas's own export: it takes any other for a new assignment."""
    columns = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", key.title]
    rows: list[list[object]] = [["Points Possible", "", "", "", "", sum(key.points.values())]]
    for student, result in _students(results):
        account = [student.canvas_id, student.number, student.login or student.email]
        rows.append([student.name or student.id, *account, student.section, result.score])
    return as_csv(columns, rows)


def _students(results: Sequence[Result]) -> list[tuple[Record, Result]]:
    return [(result.handout.student, result) for result in results if result.handout]
