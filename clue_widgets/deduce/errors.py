"""The refusals that only deduction can give."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..model.errors import ClueError, Contradiction

if TYPE_CHECKING:
    from .notation.entries import Entry


class OverBudget(ClueError):
    """An exact answer would take too much time or memory. Facts and proofs still work."""


class Conflict(Contradiction):
    """A contradiction that also carries the `entries` at fault, in the order of `lines`."""

    def __init__(
        self, message: str, lines: Iterable[int] = (), entries: Iterable["Entry"] = ()
    ) -> None:
        super().__init__(message, lines)
        self.entries = tuple(entries)
