"""The headings of a class list, and which columns they make the students'."""

import re
from collections.abc import Iterator, Sequence

_ROLES = {
    "full": r"(student|pupil|learner)s?(names?)?|(full|display)names?",
    "name": r"names?|nombre",
    "given": r"(student)?(first|given|fore|vor)(names?)?|prénom",
    "family": r"(student)?(last|family|sur|nach)(names?)?|nom|apellidos?",
    "number": r"(student|pupil|candidate|user|sis|sisuser|orgdefined|roster)?"
    r"(id|identifier|number|idnumber)|(student|pupil|candidate|user|sis)no|matrikelnummer",
    "account": r"e?mail(address)?|(github)?username|(sis)?login(id)?",
    "other": r"section|group|no|nr",
}
# Best first. Beside a column that holds half of the name, "Name" is the other half.
_NAMES = (("full",), ("given", "family"), ("given", "name"), ("name", "family"), ("name",))


def plain(heading: str) -> str:
    """A heading without case, spaces or punctuation, unless that would leave nothing."""
    return re.sub(r"[\W_]", "", heading.casefold()) or heading


def role(heading: str) -> str | None:
    """What a heading says that its column holds, if we know the heading."""
    return next((role for role, form in _ROLES.items() if re.fullmatch(form, plain(heading))), None)


def known_in(cells: Sequence[str], wanted: Sequence[str]) -> int:
    """How many cells are headings that we know or that were asked for."""
    asked = {plain(column) for column in wanted if not column.isdecimal()}
    # Alone on its line, "Group" is a title and "No" is a surname.
    weak = ("other", None) if len(cells) == 1 else (None,)
    return sum((role(cell) not in weak) + (plain(cell) in asked) for cell in cells)


def name_columns(headings: Sequence[str]) -> list[int]:
    """The columns that make up a student's name, or none if the headings do not say."""
    roles = list(map(role, headings))
    needed = next((each for each in _NAMES if all(part in roles for part in each)), ())
    return [roles.index(part) for part in needed]


def number_columns(headings: Sequence[str]) -> Iterator[int]:
    """The columns that may hold a student's number, best first."""
    return (index for index, heading in enumerate(headings) if role(heading) == "number")
