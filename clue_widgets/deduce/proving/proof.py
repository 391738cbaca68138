"""The answer to "why?" for one cell of the sheet."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...model.cards import Card
from ...model.drawable import Drawable
from ..counting.history import Shift
from ..notation.entries import Entry
from ..results import Deal
from .steps import Step

_GLUE = "\0"


@dataclass(frozen=True, repr=False)
class Proof(Drawable):
    """Why a holder certainly has a card, certainly lacks it, or may go either way."""

    card: Card
    holder: str
    verdict: bool | None
    """True or False if the cell is certain, and None if it is open."""
    claim: str
    """The verdict in a sentence."""
    steps: tuple[Step, ...]
    entries: tuple[Entry, ...]
    """The event lines cited. For a certain cell they suffice, and none can be dropped."""
    count: int | None = None
    """For an open cell, how many of the `deals` put the card there. None if over the budget."""
    deals: int | None = None
    shift: Shift | None = None
    """For an open cell, the line that moved its chance most."""
    examples: tuple[Deal, Deal] | None = None
    """For an open cell, a fitting deal in which the holder has the card, and one in which not."""

    @property
    def lines(self) -> tuple[int, ...]:
        """The numbers of the cited event lines, counting the first event line as 1."""
        return tuple(entry.number for entry in self.entries)

    @property
    def turns(self) -> tuple[int, ...]:
        """The turns cited."""
        return tuple(sorted({entry.turn for entry in self.entries}))

    @property
    def chance(self) -> Fraction | None:
        """The chance of the cell when every deal counts the same. None if over the budget."""
        if self.verdict is not None:
            return Fraction(self.verdict)
        return Fraction(self.count, self.deals) if self.count and self.deals else None

    def __str__(self) -> str:
        return "\n".join([self.claim, *numbered_steps(self.steps, self.verdict is not None)])

    def __repr__(self) -> str:
        return f"<Proof: {self.claim}>"


def numbered_steps(steps: Sequence[Step], with_rules: bool = True) -> Iterator[str]:
    """Each step as a wrapped paragraph."""
    for number, step in enumerate(steps, 1):
        label = f"{number:>{len(str(len(steps)))}}. " + "    " * step.depth
        # Keep each citation and rule name on one line.
        rule = f" [{step.rule.replace(' ', _GLUE)}]" * with_rules
        yield textwrap.fill(
            re.sub(r"(\((turn|clue)) ", rf"\1{_GLUE}", step.text) + rule,
            max(88, len(label) + 50),
            initial_indent=label,
            subsequent_indent=" " * len(label),
            break_on_hyphens=False,
            break_long_words=False,
        ).replace(_GLUE, " ")
