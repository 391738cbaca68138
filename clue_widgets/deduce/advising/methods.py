"""Picks the way to work out advice: exactly if the budget allows, or else by an estimate.

Work is reckoned in *steps* from the sizes of tables, never by the clock, so the same notes get the
same advice on any machine. A step takes one to four nanoseconds.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from ..counting.alike import alike_cards
from ..counting.deals import deals_of
from ..counting.hands import needs_of
from ..counting.weights import Model, check_total
from ..errors import OverBudget
from ..logic.evidence import bits
from .answers import Answers
from .estimates import Estimates
from .placings import Placings
from .replies import Replies, Suggestion

Method = Answers | Placings | Estimates

MOST_WORK = 150e6
"""The budget for exact advice. A small deck gets twice as much."""
_LITTLE_WORK = 100e6
"""Up to here, it is not worth looking for a quicker method."""
SMALL_DECK = 21
"""With no more cards, a seated player's advice may pass the budget to stay exact. Only a refuter
function or weights make it do so, by leaving no cards interchangeable."""


class Methods:
    """The ways to work out the suggestions of a player who asks these seats in turn."""

    def __init__(self, asked: Sequence[int], model: Model) -> None:
        evidence = model.premises.evidence.simplified()
        assert evidence is not None
        self._model, self._evidence = model, evidence
        self._factors = model.factors(model.premises.entries)
        self._needs = needs_of(evidence, self._factors)
        self.replies = Replies(asked, model)
        groups = list(model.header.bit.values())
        if not callable(model.refuter):
            groups = alike_cards(model.header.kinds, self._needs)
        self.stand_in = {card: group & -group for group in groups for card in bits(group)}
        """Cards with the same evidence are interchangeable, so the first stands in for them all."""
        self._never_named = [group & (group - 1) for group in groups]
        self._lump_of = {card: card for card in self.stand_in}
        self._lump_of |= {card: rest & -rest for rest in self._never_named for card in bits(rest)}
        self._answers: Answers | None = None
        self._chosen: dict[tuple[Suggestion, ...], Method] = {}

    def best(self, suggestions: tuple[Suggestion, ...]) -> Method:
        """The method for these suggestions, which name only stand-ins."""
        if suggestions not in self._chosen:
            self._chosen[suggestions] = self._exact(suggestions) or self._estimates
        return self._chosen[suggestions]

    def _exact(self, suggestions: Sequence[Suggestion]) -> Answers | Placings | None:
        needs, model, count = self._needs, self._model, len(suggestions)
        is_small = len(model.header.bit) <= SMALL_DECK
        budget = 2 * MOST_WORK if is_small else MOST_WORK
        most = math.inf if is_small and model.header.me else budget
        if not (self._answers or model.header.everyone_shows):
            with suppress(OverBudget):
                asked = self.replies.asked
                self._answers = Answers(needs, asked, model, self._never_named, count, most)
        work = self._answers.work(count) if self._answers else math.inf
        answers = self._answers if work <= most else None
        if work > _LITTLE_WORK:
            with suppress(OverBudget):
                placings = Placings(needs, self.replies, self._lump_of, suggestions)
                if placings.work(suggestions) <= (work if answers else budget):
                    return placings
        return answers

    @cached_property
    def _estimates(self) -> Estimates:
        deals = deals_of(self._evidence, self._factors)
        check_total(deals.total, bool(deals.total or deals.paths()))
        return Estimates(deals, self.replies, self._lump_of)
