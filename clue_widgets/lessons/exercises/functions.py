"""Exercises whose answer is a function of the student's."""

from collections.abc import Callable
from dataclasses import dataclass

from ...model.errors import ClueError
from ...model.names import quoted
from ...render.verdict import Verdict
from ..marking import Exercise, is_blank


class _Unwritten(Exception):
    """The function still has no body."""


@dataclass(frozen=True)
class Function(Exercise):
    """`fault` tries the function on some cases, and says what is wrong with it, if anything."""

    fault: Callable[[Callable[..., object]], str | None]

    @property
    def wanted(self) -> str:
        return "Finish the function, and make it return its result."

    def judge(self, answer: object) -> Verdict:
        if not callable(answer):
            raise ClueError("Give the function itself: its name, with no brackets after it.")

        def guarded(*arguments: object) -> object:
            try:
                result = answer(*arguments)
            except Exception as error:
                raise ClueError(
                    f"Your function raised {type(error).__name__}: {quoted(str(error))}."
                ) from None
            if is_blank(result):
                raise _Unwritten
            return result

        try:
            fault = self.fault(guarded)
        except _Unwritten:
            return Verdict("unanswered", self.wanted)
        return Verdict("wrong", fault) if fault else Verdict("right")
