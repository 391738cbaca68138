"""What rivals give away by the way they play. None of it is certain, since anyone may bluff.

The sleuth draws deals that fit its notes, and goes through the game again as each rival saw it in
each of them. A deal then weighs as much as it makes their choices likely.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import prod

import numpy as np

from ...deduce import Solution
from ...model.cards import Card, Triple
from ...model.events import Moved, Rolled, Stayed
from ...model.memo import recent
from ...model.view import ENVELOPE, View
from ..planning import Array
from .deals import Deals
from .replay import replay
from .rival import Rival
from .styles import ALL_ALIKE, STYLES

DEALS, _SMALL_GAME = 2500, 90
"""How many deals are drawn. Past so many players times cards they are fewer, to save time."""
_SHARES = np.array([style.share for style in STYLES.values()])[:, None]
_NO_THREAT = 0.005
"""A rival with less chance than this is not worth pulling."""
_NEARLY_SURE = 0.999
"""Drawn deals prove nothing, so no chance is put higher."""
_RARE = 0.02
"""Added to a card's chances before they are compared, since small ones rest on few deals."""


class Reading:
    """Deals that fit a seat's notes, weighed by its rivals' play. It can stand for `Odds`."""

    def __init__(self, view: View) -> None:
        self._view, self.notes = view, view.notes
        size = max(_SMALL_GAME, len(view.players) * len(view.deck))
        self.deals = Deals(view, DEALS * _SMALL_GAME // size)
        self._rivals = replay(view, self.deals)
        # Bayes' rule. Either each rival has a style of their own, or all have the same.
        fits = np.array([rival.fit for rival in self._rivals.values()])
        in_any_style = (_SHARES * fits).sum(1, keepdims=True)
        apart = in_any_style.prod(0) / in_any_style * fits
        joint = _SHARES * ((1 - ALL_ALIKE) * apart + ALL_ALIKE * fits.prod(0))
        joint /= joint[0].sum()
        self._joint = dict(zip(self._rivals, joint, strict=True))
        """For each rival, the chance of each style and deal."""
        self.weights: Array = joint[0].sum(0)
        """The chance of each deal."""
        self._chances = self.deals.chances(self.weights)

    def probability(self, card: Card, holder: str = ENVELOPE) -> float:
        """The chance that this holder has this card."""
        return self._chances[card, holder]

    @cached_property
    def solutions(self) -> list[Solution]:
        """The envelopes among the deals, likeliest first."""
        masks, which = np.unique(self.deals.hand(ENVELOPE), return_inverse=True)
        chances = np.minimum(np.bincount(which, self.weights), _NEARLY_SURE)
        return [
            Solution(Triple(*self.deals.cards(int(masks[n]))), float(chances[n]))
            for n in np.argsort(-chances, kind="stable")
        ]

    @cached_property
    def hunches(self) -> dict[tuple[Card, str], float]:
        """For a card and a holder, how much likelier the rivals' play makes it that it is there."""
        before = self.deals.chances(np.ones(len(self.deals)))
        return {
            cell: (self._chances[cell] + _RARE) / (chance + _RARE)
            for cell, chance in before.items()
            if 0 < chance < _NEARLY_SURE
        }

    def styles(self, rival: str) -> dict[str, float]:
        """The chance that a rival has each style."""
        return dict(zip(STYLES, self._joint[rival].sum(1).tolist(), strict=True))

    @cached_property
    def threats(self) -> dict[str, float]:
        """For each rival who may be ready to accuse in their next turn, the chance of it."""
        may_ask_first = self._view.rules.accuse_anywhere
        chances = self._chances_that(lambda it: it.solves_next if may_ask_first else it.is_ready)
        return {rival: chance for rival, chance in chances.items() if chance >= _NO_THREAT}

    @cached_property
    def calm(self) -> float:
        """The chance that the next round brings no rival to the solution, who lacks it now."""
        chances = self._chances_that(lambda it: it.solves_next * (it.envelopes > 1))
        return prod(1 - chance for chance in chances.values())

    def _chances_that(self, event: Callable[[Rival], Array]) -> dict[str, float]:
        """For each rival still in the game, the chance of an event, from that by style and deal."""
        return {
            name: min(_NEARLY_SURE, float((self._joint[name] * event(rival)).sum()))
            for name, rival in self._rivals.items()
            if name not in self._view.out
        }


def read(view: View) -> Reading:
    """A seat's reading. Its own steps across the board change nothing, so they get the same one."""
    news = tuple(
        event
        for event in view.events
        if event.player != view.seat or not isinstance(event, Rolled | Moved | Stayed)
    )
    return _read(_Moment((view.notes, view.rules, view.turn, view.current, view.out, news), view))


@dataclass(frozen=True)
class _Moment:
    all_that_matters: object
    view: View = field(compare=False)


@recent(1)
def _read(moment: _Moment) -> Reading:
    return Reading(moment.view)
