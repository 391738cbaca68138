"""Exercises whose answer is a function of the student's."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeAlias

import numpy as np

from ...model.errors import ClueError
from ...model.names import quoted
from ...model.numerals import read_number
from ...render.verdict import Verdict
from ..marking import Exercise, Value, is_blank

Result: TypeAlias = bool | Value | Mapping[Any, Value]

_TOLERANCE = 0.001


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
            except RecursionError:
                raise ClueError(
                    "Your function calls itself for ever. Can a call jump past the case that "
                    "stops it?"
                ) from None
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


@dataclass(frozen=True)
class Calculation(Exercise):
    """A function that must agree with `right` on each case, which is a tuple of arguments.

    `mistakes` maps each misconception to the function that it leads to.
    """

    right: Callable[..., Result]
    cases: Sequence[tuple[object, ...]]
    hint: str
    mistakes: Mapping[str, Callable[..., Result]]

    @property
    def wanted(self) -> str:
        return Function(self._fault).wanted

    def judge(self, answer: object) -> Verdict:
        return Function(self._fault).judge(answer)

    def _fault(self, function: Callable[..., object]) -> str | None:
        tried = [(case, function(*deepcopy(case))) for case in self.cases]
        misses = [(case, got) for case, got in tried if not _agrees(got, self.right(*case))]
        if not misses:
            return None
        for why, mistaken in self.mistakes.items():
            if all(_agrees(got, mistaken(*case)) for case, got in tried):
                return why
        case, got = misses[0]
        given = zip(signature(self.right).parameters, case, strict=True)
        arguments = ", ".join(f"{name}={value!r}" for name, value in given)
        return f"With {arguments}, your function returns {quoted(got)}. {self.hint}"


def _agrees(got: object, right: Result) -> bool:
    """Whether a result is right. A ClueError says that it is not even of the right kind."""
    if isinstance(right, bool):
        if not isinstance(got, bool | np.bool_):
            raise ClueError(f"Return True or False, not {quoted(got)}.")
        return bool(got) == right
    if isinstance(right, Mapping):
        if not (isinstance(got, Mapping) and got.keys() == right.keys()):
            raise ClueError(f"Return a dictionary with the keys {list(right)}, not {quoted(got)}.")
        return all(_agrees(got[key], right[key]) for key in right)
    try:
        number = read_number(got)
    except ClueError:
        raise ClueError(f"Return a number, not {quoted(got)}.") from None
    return right - _TOLERANCE <= number <= right + _TOLERANCE
