"""All that a class list says of each student, for work that goes back into a gradebook."""

import os
import re
import unicodedata
from collections.abc import Sequence

import msgspec

from .cells import Row
from .columns import Columns, choose_columns
from .headings import name_columns, plain, role
from .students import ClassList, Column, joined, load_class_list

_PLACEHOLDERS = ("n/a", "nan", "none", "null", "-", "?")
_PARTICIPANT = re.compile(r"\D+ (\d+)")
"""How Moodle's grading worksheet numbers a student, in any language: "Participant 17"."""


class Enrolment(msgspec.Struct, frozen=True, omit_defaults=True):
    """A student. What the list does not say is empty."""

    id: str
    """What their problem is drawn from."""
    name: str = ""
    number: str = ""
    """The school's own number for them."""
    email: str = ""
    login: str = ""
    section: str = ""
    canvas_id: str = ""
    moodle_id: str = ""


def load_enrolments(
    path: str | os.PathLike[str], column: Column, encoding: str | None, worksheet: str | None
) -> tuple[list[Enrolment], ClassList]:
    """An enrolment for each student, and the account of how they were found."""
    found = load_class_list(path, column, encoding, worksheet, _numbers_first)
    places = _places(found.every_heading, found.rows)
    names = name_columns(found.every_heading)
    enrolments = []
    for student, row in zip(found.students, found.rows, strict=True):
        fields = {field: _value(row, place) for field, place in places.items()}
        fields["moodle_id"] = _PARTICIPANT.sub(r"\1", fields.get("moodle_id", ""))
        fields["name"] = joined(row, names)
        student = unicodedata.normalize("NFKC", student)
        if student not in fields.values():
            field = "email" if "@" in student else "number" if re.search(r"\d", student) else "name"
            fields[field] = fields.get(field) or student
        enrolments.append(Enrolment(student, **fields))
    return enrolments, found


def _value(row: Row, place: int) -> str:
    """A number or an account. Neither system would find one in wide digits."""
    text = unicodedata.normalize("NFKC", joined(row, [place]))
    return "" if text.casefold() in _PLACEHOLDERS else text


def _numbers_first(headings: Sequence[str], rows: Sequence[Row], wanted: Sequence[str]) -> Columns:
    """Two students may share a name, and a name may be corrected. So it is the last choice."""
    places = {} if wanted else _places(headings, rows)
    for field in ("number", "canvas_id", "login", "email"):
        if field in places and all(_value(row, places[field]) for row in rows):
            return Columns([places[field]])
    return choose_columns(headings, rows, wanted)


def _places(headings: Sequence[str], rows: Sequence[Row]) -> dict[str, int]:
    """The column of each field that the list has. A bare "ID" yields to a more exact heading."""
    words = list(map(plain, headings))
    from_canvas = "student" in words and bool({"sisuserid", "sisloginid", "section"} & {*words})
    places: dict[str, int] = {}
    for place, word in sorted(enumerate(words), key=lambda each: each[1] == "id"):
        if word == "id" and from_canvas:
            places.setdefault("canvas_id", place)
        elif word == "identifier" and all(_PARTICIPANT.fullmatch(row.cell(place)) for row in rows):
            places.setdefault("moodle_id", place)
        elif role(word) == "account":
            places.setdefault("email" if "mail" in word else "login", place)
        elif role(word) == "number":
            places.setdefault("number", place)
        elif word == "section":
            places.setdefault("section", place)
    return places
