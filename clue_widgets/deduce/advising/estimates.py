"""Estimates what suggestions would tell, from a fixed sample of deals.

With hundreds of envelopes, a sample makes any answer look informative. So the information is split.
Most of it is about which of the three named cards are in the envelope: eight cases, which the
sample measures well. The rest is what the answer tells about the whole envelope, less what it
seems to tell about the envelope of another deal of the same case.
"""

import math
import random
from collections.abc import Mapping, Sequence

import numpy as np

from ..counting.deals import Deals
from ..counting.layers import Array
from .replies import Outcome, Replies, Suggestion, information

MOST_DEALS = 20_000
_MOST_LOOKS = 7_200_000
"""The budget: the sample's size times the number of suggestions that the deck allows."""
_FACES = 6
"""A refuter's choice is made with a die."""


class Estimates:
    """The shared sample behind all the suggestions that one player could make.

    Envelopes whose cards have the same `lump_of` are lumped: no answer can tell them apart.
    """

    def __init__(self, deals: Deals, replies: Replies, lump_of: Mapping[int, int]) -> None:
        self._replies = replies
        suggestions = math.prod(kind.bit_count() for kind in replies.kinds)
        self.size = size = min(MOST_DEALS, _MOST_LOOKS // suggestions)
        drawn = deals.sample(size, random.Random(0))
        self._dice = np.arange(size) % _FACES
        self._holders, lumps = {}, np.zeros(size, np.int64)
        for card, lump in lump_of.items():
            has = drawn & card != 0
            self._holders[card] = np.where(has.any(1), has.argmax(1), replies.face_up)
            lumps |= has[:, -1] * lump
        lumps, envelopes = np.unique(lumps, return_inverse=True)
        self._lumps, self._envelopes = len(lumps), envelopes
        self._uncertain = int(np.bitwise_or.reduce([need.open for need in deals.needs[:-1]]))
        inside = (np.arange(replies.holders) == replies.face_up - 1).astype(np.uint8)
        self._cases = (inside[:, None, None] + 2 * inside[:, None] + 4 * inside).ravel()
        """By placing, a mask of the named cards that are in the envelope."""
        self._logs = np.log2(np.maximum(np.arange(size + 1), 1))

    def outcomes(self, suggestions: Sequence[Suggestion]) -> list[Outcome]:
        """The outcome of each suggestion."""
        tally = np.zeros(len(self._replies.endings) * self._lumps, np.int64)
        return [self._outcome(cards, tally) for cards in suggestions]

    def _outcome(self, cards: Suggestion, tally: Array) -> Outcome:
        replies = self._replies
        placings = replies.placing(*(self._holders[card] for card in cards))
        counts = np.bincount(placings)
        seen = counts.nonzero()[0]
        endings, shares = replies.branches(cards, seen)
        cells = endings * 8 + self._cases[seen, None]
        weights = shares * (counts[seen, None] / self.size)
        joint = np.bincount(cells.ravel(), weights.ravel(), 8 * len(replies.endings)).reshape(-1, 8)
        if not sum(cards) & self._uncertain:
            return Outcome(0.0, joint.sum(1))
        chosen = (shares.cumsum(1)[:, :2, None] <= (np.arange(_FACES) + 0.5) / _FACES).sum(1)
        by_die = np.zeros((len(counts), _FACES), np.int64)
        by_die[seen] = np.take_along_axis(endings, chosen, 1)
        ended = by_die.take(placings * _FACES + self._dice)
        rest = self._rest(ended, self._cases.take(placings), tally)
        return Outcome(information(joint) + max(rest, 0), joint.sum(1), exact=False)

    def _rest(self, endings: Array, cases: Array, tally: Array) -> float:
        """What each deal's ending tells about its envelope, beyond its case."""
        order = cases.argsort(kind="stable")
        rows, envelopes = endings.take(order) * self._lumps, self._envelopes.take(order)
        own, another = rows + envelopes, rows + np.roll(envelopes, 1)
        return self._bunching(own, tally) - self._bunching(another, tally)

    def _bunching(self, cells: Array, tally: Array) -> float:
        """How far the entropy of these values falls short of their all being different.

        They are counted in `tally`, which is all zeros before and after.
        """
        np.add.at(tally, cells, 1)
        counts = tally.take(cells)
        tally[cells] = 0
        return float(self._logs.take(counts).sum() / self.size)
