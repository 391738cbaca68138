"""A homework problem of one's own, from a name or a number."""

import re
import unicodedata

from ..deduce import Notes
from ..model.errors import ClueError
from ..model.names import quoted
from ..model.numbers import is_whole
from ..render.markup import tag
from ..render.verdict import Verdict
from ..rules.luck import Draws
from .marking import is_blank
from .problems import PROBLEMS, Problem

LESSONS = range(1, len(PROBLEMS) + 1)
LONGEST_NAME = 200

# Spelt out, since the classes that Unicode gives a character can change with Python's version.
_IGNORED = re.compile(
    "[\0- .,;:'\"`_()\\-\x7f-\xa0\xad\u0300-\u036f\u02bc\u2000-\u201f\u2028-\u202f\u2060\ufeff]"
)
_NO_NAME = "Put your name or student number between the quotes to get your own problem."


def as_text(student: object, may_be_blank: bool = True) -> str:
    """A student's name or number, as it was given."""
    if is_whole(student) and abs(int(student)) < 1e99:
        student = str(student)
    if (
        isinstance(student, str)
        and len(student) <= LONGEST_NAME
        and (may_be_blank or student.strip())
    ):
        return student
    raise ClueError(f"Give a student's name or number as a short text, not {quoted(student)}.")


def identity(student: object) -> str:
    """What is left of a name without case, spacing, accents, punctuation or the order of words.

    This decides everyone's homework, so it must never change.
    """
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", as_text(student)).casefold())
    text = _IGNORED.sub("", text).replace("ı", "i").encode(errors="replace").decode()
    # Sorting the letters makes "Lovelace, Ada" and "AdaLovelace" the same person.
    letters, digits = sorted(re.sub("[0-9]", "", text)), re.sub("[^0-9]", "", text)
    return "".join(letters) + (digits.lstrip("0") or digits[:1])


def checked_lesson(lesson: int) -> int:
    """The number of a lesson that has problems."""
    if not (is_whole(lesson) and lesson in LESSONS):
        raise ClueError(f"Choose a lesson from 1 to {LESSONS[-1]}, not {quoted(lesson)}.")
    return int(lesson)


def problem_for(lesson: int, student: object) -> Problem | None:
    """A student's problem, or None if the name is blank."""
    lesson = checked_lesson(lesson)
    who = "" if is_blank(student) else identity(student)
    return PROBLEMS[lesson - 1](Draws(lesson, f"homework/{who}", first=1)) if who else None


class Homework:
    """What `homework` returns. It shows its question in a notebook."""

    def __init__(self, lesson: int, student: str | int) -> None:
        self._problem = problem_for(lesson, student)
        self._title = f"Homework {lesson} for {' '.join(str(student).split())}"

    @property
    def question(self) -> str:
        """The problem in words, with the accuracy that it asks for."""
        if not self._problem:
            return _NO_NAME
        return f"{self._problem.question} {self._problem.answer.wanted}"

    @property
    def notes(self) -> Notes | None:
        """The case notes that the question is about, if it has any."""
        return self._problem.notes if self._problem else None

    def check(self, answer: object) -> Verdict:
        """Judge an answer, as `check` does for an exercise."""
        if not self._problem:
            return Verdict("unanswered", _NO_NAME)
        return self._problem.answer.check(answer)

    def __repr__(self) -> str:
        parts = [self._problem and self._title, self.question, self.notes]
        return "\n\n".join(str(part).strip() for part in parts if part)

    def _repr_html_(self) -> str:
        return tag(
            "div",
            tag("p", tag("b", self._title)) if self._problem else None,
            tag("p", self.question),
            tag("pre", str(self.notes)) if self.notes else None,
        )


def homework(lesson: int, student: str | int) -> Homework:
    """A lesson's problem for one student. It is the same on every machine and in every release."""
    return Homework(lesson, student)
