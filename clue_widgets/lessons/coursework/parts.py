"""A graded problem: a story, and several parts that each ask for a number."""

from collections.abc import Iterable, Mapping
from copy import copy
from fractions import Fraction
from string import ascii_lowercase
from typing import Literal, TypeAlias, TypeVar

from ...model.errors import ClueError
from ...model.names import listed, quoted
from ...model.numerals import read_number
from ...render.verdict import Verdict
from ..marking import NOT_A_PROBABILITY, Count, Probability, Quantity, Value, is_blank

T = TypeVar("T")
Form: TypeAlias = Literal["count", "probability", "number"]

_FORMS: dict[str, type[Quantity]] = {"count": Count, "probability": Probability, "number": Quantity}
_TOLERANCES = {"count": 0, "probability": 0.0005, "number": 0.001}
_FINEST = 0.0001
"""Canvas keeps four decimal places."""


class Part:
    """One step of a problem: what it asks, its answer, and the working that leads there.

    `mistakes` maps what to tell a student to the wrong answer that calls for it.
    """

    def __init__(
        self,
        ask: str,
        answer: Value,
        working: str,
        *,
        form: Form = "number",
        tolerance: float | None = None,
        points: int = 1,
        mistakes: Mapping[str, Value] | None = None,
    ) -> None:
        self.ask, self.working = _text(ask, "question"), _text(working, "working")
        self.form, self.points, self.story = _known(form), points, ""
        value = read_number(answer)
        if fault := _misfit(value, form):
            raise ClueError(f"The answer {quoted(answer)} does not fit its form. {fault}")
        self.answer: float = int(value) if form == "count" else float(value)
        self.tolerance = float(read_number(_TOLERANCES[form] if tolerance is None else tolerance))
        if self.tolerance != 0 if form == "count" else self.tolerance < _FINEST:
            raise ClueError(f"A count has no tolerance. Any other has at least {_FINEST}.")
        if type(points) is not int or points < 1:
            raise ClueError(f"A part's points are a whole number from 1, not {quoted(points)}.")
        wrong = {_text(why, "mistake"): read_number(each) for why, each in (mistakes or {}).items()}
        self.mistakes = {
            why: float(each) for why, each in wrong.items() if abs(each - value) > self.tolerance
        }

    @property
    def question(self) -> str:
        """All that a student needs for this part: the story, what is asked, and how accurately."""
        return f"{self.story}\n{self.ask} {self.wanted}".strip()

    @property
    def wanted(self) -> str:
        """The form and accuracy of the answer, in a sentence."""
        return self._quantity().wanted

    @property
    def solution(self) -> str:
        """The working, and then the answer."""
        answer = f"{self.answer:,}" if self.form == "count" else f"{self.answer:.4f}"
        return f"{self.working}\nAnswer: {answer}"

    def check(self, answer: object) -> Verdict:
        """Judge an answer, as `check` does for an exercise."""
        return self._quantity().check(answer)

    def _quantity(self) -> Quantity:
        return _FORMS[self.form](read_number(self.answer), "", self.mistakes, self.tolerance)

    def __repr__(self) -> str:
        return f"Part({self.ask!r})"


class GradedProblem:
    """A story and its parts, which are lettered from a. Both are plain text."""

    def __init__(self, story: str, parts: Iterable[Part]) -> None:
        self.story = _text(story, "story")
        self.parts = tuple(map(copy, parts))
        if not (0 < len(self.parts) <= 26 and all(isinstance(p, Part) for p in self.parts)):
            raise ClueError("Give a problem a list of 1 to 26 parts, each made by Part(...).")
        for part in self.parts:
            part.story = self.story

    @property
    def solution(self) -> str:
        """Every part, worked with this problem's numbers."""
        worked = (f"({letter}) {p.ask}\n{p.solution}" for letter, p in lettered(self.parts).items())
        return "\n\n".join([self.story, *worked])

    def __repr__(self) -> str:
        asked = (f"({letter}) {p.ask} {p.wanted}" for letter, p in lettered(self.parts).items())
        return "\n\n".join([self.story, *asked])


def lettered(parts: Iterable[T]) -> dict[str, T]:
    """The parts by their letters."""
    return dict(zip(ascii_lowercase, parts, strict=False))


def banks(problems: Iterable[GradedProblem]) -> dict[str, tuple[Part, ...]]:
    """Under each letter, that part of every problem."""
    return lettered(zip(*(problem.parts for problem in problems), strict=True))


def check_form(answer: object, form: Form) -> Verdict:
    """Whether an answer can be marked. It does not know, and cannot say, whether it is right."""
    whole = _known(form) == "count"
    if is_blank(answer):
        return Verdict("unanswered", "Put your answer in place of the three dots.")
    try:
        value = read_number(answer, whole)
    except ClueError as error:
        return Verdict("unreadable", str(error))
    if fault := _misfit(value, form):
        return Verdict("unreadable", fault)
    shown = f"{int(value):,}" if whole else f"{float(value):.6g}"
    return Verdict("readable", f"Your answer is {shown}. This does not say whether it is right.")


def _misfit(value: Fraction, form: Form) -> str:
    if abs(value) >= 10**15:
        return "An answer has at most 15 digits before its decimal point."
    if form == "count" and value.denominator != 1:
        return "A count is a whole number. In Python, // divides one whole number by another."
    if form == "probability" and not 0 <= value <= 1:
        return NOT_A_PROBABILITY
    return ""


def _known(form: Form) -> Form:
    if not isinstance(form, str) or form not in _FORMS:
        raise ClueError(f"A form is {listed(map(quoted, _FORMS), 'or')}, not {quoted(form)}.")
    return form


def _text(text: str, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise ClueError(f"Give the {what} as text, not {quoted(text)}.")
    return text.strip()
