"""How an answer is judged, and what the student is told. No message holds the right answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, TypeAlias

from ..model.errors import ClueError
from ..model.numerals import read_number
from ..render.verdict import Verdict

Value: TypeAlias = Fraction | float

NOT_A_PROBABILITY = "A probability lies between 0 and 1. For a percentage, use quotes and a % sign."
_ROUNDING = Fraction(1, 200)


def is_blank(answer: object) -> bool:
    """Whether this is what an untouched exercise holds."""
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(". "))


class Exercise:
    """A question that can judge an answer."""

    @property
    def wanted(self) -> str:
        """What form the answer takes, in a sentence."""
        raise NotImplementedError

    def judge(self, answer: object) -> Verdict:
        """The verdict on an answer that is not blank. A ClueError says why it cannot be read."""
        raise NotImplementedError

    def check(self, answer: object) -> Verdict:
        """The verdict on anything at all."""
        if is_blank(answer):
            return Verdict("unanswered", self.wanted)
        try:
            return self.judge(answer)
        except ClueError as error:
            return Verdict("unreadable", str(error))


@dataclass(frozen=True)
class Quantity(Exercise):
    """An answer that is a number. `mistakes` maps each misconception to the value it leads to."""

    right: Value
    hint: str
    mistakes: Mapping[str, Value] = field(default_factory=dict)
    tolerance: float = 0.01

    form: ClassVar[str] = "a number"

    @property
    def wanted(self) -> str:
        return f"Give {self.form}, to within {self.tolerance:g}."

    def judge(self, answer: object) -> Verdict:
        given = read_number(answer, whole=not self.tolerance)
        allowed = Fraction(str(self.tolerance))
        if abs(given - Fraction(self.right)) <= allowed:
            return Verdict("right", f"(Checked to within {self.tolerance:g}.)" if allowed else "")
        if named := self._mistake(given, allowed):
            return Verdict("wrong", named)
        if allowed and (given * 100).denominator == 1:
            if abs(given - Fraction(self.right)) <= _ROUNDING:
                return Verdict("wrong", f"This may be rounded too far. {self.wanted}")
            if named := self._mistake(given, _ROUNDING):
                return Verdict("wrong", named)
        return Verdict("wrong", self._advice(given))

    def _mistake(self, given: Fraction, within: Fraction) -> str | None:
        gaps = [(abs(given - Fraction(value)), why) for why, value in self.mistakes.items()]
        return min(gaps)[1] if gaps and min(gaps)[0] <= within else None

    def _advice(self, given: Fraction) -> str:
        return self.hint


@dataclass(frozen=True)
class Probability(Quantity):
    """An answer from 0 to 1."""

    tolerance: float = 0.001

    form: ClassVar[str] = "a fraction, a decimal or a percentage"

    def _advice(self, given: Fraction) -> str:
        if 0 <= given <= 1:
            return self.hint
        return NOT_A_PROBABILITY


@dataclass(frozen=True)
class Count(Quantity):
    """An answer that is a whole number, and must be exact."""

    tolerance: float = 0

    @property
    def wanted(self) -> str:
        return "Give a whole number, exactly."

    def _advice(self, given: Fraction) -> str:
        return self.hint if given.denominator == 1 else self.wanted
