"""Draws a problem's numbers from a course secret.

A lecturer may draw the same problem again years later, so nothing here may change.
"""

import hashlib
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ...model.browser import in_browser
from ...model.errors import ClueError
from ...model.names import capitalised, quoted
from ...rules.luck import Draws
from ..assignments import as_text, checked_lesson
from .parts import GradedProblem
from .problems import PROBLEMS

Maker: TypeAlias = Callable[[Draws], GradedProblem]


class Topic(NamedTuple):
    """A lesson's problem, or a lecturer's own, before its numbers are drawn."""

    name: str
    """For files, such as lesson3."""
    title: str
    make: Maker

    def for_student(self, student: str | int, secret: str) -> GradedProblem:
        """The problem of one student."""
        return self._drawn(f"student/{spelling(student)}", secret)

    def variant(self, number: int, secret: str) -> GradedProblem:
        """A problem that is drawn for no student."""
        return self._drawn(f"variant/{number}", secret)

    def _drawn(self, name: str, secret: str) -> GradedProblem:
        if not isinstance(secret, str) or not secret.strip():
            raise ClueError('Give the course secret as text, such as secret="four random words".')
        problem = self.make(Draws(_seed(secret), f"{self.name}/{name}"))
        if not isinstance(problem, GradedProblem):
            raise ClueError(f"{self.name} must return a GradedProblem, not {quoted(problem)}.")
        return problem


def topic_of(lesson: int | Maker) -> Topic:
    """The topic of a lesson's number, or of a lecturer's function."""
    if callable(lesson):
        name = getattr(lesson, "__name__", "")
        name = name if name.isidentifier() else "problem"
        return Topic(name, capitalised(name.replace("_", " ").strip()), lesson)
    number = checked_lesson(lesson)
    return Topic(f"lesson{number}", f"Graded problem {number}", PROBLEMS[number - 1])


def graded(lesson: int | Maker, student: str | int, *, secret: str) -> GradedProblem:
    """A student's graded problem, with its answers. Nobody can draw it without the secret.

    In place of a lesson's number, give a function of your own that makes a problem.
    """
    return topic_of(lesson).for_student(student, secret)


def spelling(student: object) -> str:
    """A name or number without its case and spacing. Any other difference is another student."""
    return _tidy(as_text(student, may_be_blank=False).lower())


def _tidy(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return text.encode(errors="backslashreplace").decode()


@lru_cache(maxsize=8)
def _seed(secret: str) -> int:
    """Slow on purpose: a student can test guesses at the secret against their own problem."""
    if in_browser():  # Its hashlib has no pbkdf2_hmac.
        raise ClueError("Graded problems cannot be drawn in a browser. Use an installed Python.")
    stretched = hashlib.pbkdf2_hmac("sha256", _tidy(secret).encode(), b"clue-widgets", 600_000)
    return int.from_bytes(stretched)
