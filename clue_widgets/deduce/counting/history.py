"""How the odds moved, line by line."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import OverBudget
from ..logic.conflict import distinct
from ..logic.evidence import Claim, Evidence
from ..notation.entries import Entry

_EFFORT = 8_000_000
"""How many moves of the counting diagram may be spent on the past, in all."""
_OVERHEAD = 10_000


class Shift(NamedTuple):
    """An event line, and a cell's chance just before and just after it."""

    entry: Entry
    before: Fraction
    after: Fraction


class Count(NamedTuple):
    """The deals that fit once `entry` is written, in all and by open cell."""

    entry: Entry | None
    deals: int
    cells: dict[tuple[int, int], int]


class History:
    """The counts after each line that told something, as far back as the budget reaches."""

    def __init__(self, base: Evidence, entries: Sequence[Entry], claims: Sequence[Claim]) -> None:
        from .deals import deals_of

        stages: list[tuple[Entry | None, Evidence]] = [(None, base.simplified() or base)]
        for index, claim in distinct(claims).items():
            evidence = stages[-1][1].plus([claim]).simplified()
            if evidence and evidence != stages[-1][1]:
                stages.append((entries[index], evidence))
        self.counts: list[Count] = []
        effort = _EFFORT
        for entry, evidence in reversed(stages):
            try:
                deals = deals_of(evidence)
            except OverBudget:
                break
            self.counts.insert(0, Count(entry, deals.total, deals.cells()))
            effort -= _OVERHEAD + deals.effort
            del deals
            if effort < 0:
                break

    def largest_shift(self, cell: tuple[int, int]) -> Shift | None:
        """The line that changed an open cell's chance most. None if no line changed it."""
        chances = [Fraction(count.cells[cell], count.deals) for count in self.counts]
        shifts = [
            Shift(count.entry, before, after)
            for count, before, after in zip(self.counts[1:], chances, chances[1:], strict=False)
            if count.entry and before != after
        ]
        return max(shifts, key=lambda shift: abs(shift.after - shift.before), default=None)
