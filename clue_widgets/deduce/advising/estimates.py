"""Estimates what suggestions would tell, from a fixed sample of deals.

With hundreds of envelopes, a sample makes any answer look informative. So the information is split.
Most of it is about which of the three named cards are in the envelope: eight cases, which the
sample measures well. The rest is what the answer tells about the whole envelope, less what it
seems to tell about the envelope of another deal of the same case.
"""

import math
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..counting.deals import Deals
from ..counting.layers import Array
from .replies import Outcome, Replies, Suggestion, information

MOST_DEALS = 20_000
_MOST_LOOKS = 4_800_000
"""The budget: the sample's size times the number of suggestions that the deck allows."""
_FACES = 6
"""A refuter's choice is made with a die."""


class _Rule(NamedTuple):
    """How one suggestion ends, by placing."""

    cells: Array
    """For each kind of card chosen, the ending and the case as one number."""
    shares: Array
    """The chance of each of those."""
    by_die: Array
    """For each face of the die, the ending times the number of lumps."""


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
            holders = np.where(has.any(1), has.argmax(1), replies.face_up)
            self._holders[card] = holders.astype(np.int16)
            lumps |= has[:, -1] * np.int64(lump)
        lumps, envelopes = np.unique(lumps, return_inverse=True)
        self._lumps, self._envelopes = len(lumps), envelopes.astype(np.int32)
        self._uncertain = int(np.bitwise_or.reduce([need.open for need in deals.needs[:-1]]))
        inside = (np.arange(replies.holders) == replies.face_up - 1).astype(np.uint8)
        self._cases = (inside[:, None, None] + 2 * inside[:, None] + 4 * inside).ravel()
        """By placing, a mask of the named cards that are in the envelope."""
        counts = np.arange(size + 1)
        self._bunches = counts * np.log2(np.maximum(counts, 1)) / size
        """By how often a value is repeated, what that takes off the entropy."""
        self._shared_rule: _Rule | None = None

    def outcomes(self, suggestions: Sequence[Suggestion]) -> list[Outcome]:
        """The outcome of each suggestion."""
        return list(map(self._outcome, suggestions))

    def _outcome(self, cards: Suggestion) -> Outcome:
        replies = self._replies
        placings = replies.placing(*(self._holders[card] for card in cards)).astype(np.intp)
        counts = np.bincount(placings, minlength=len(self._cases))
        cells, shares, by_die = self._rule(cards, counts)
        weights = shares * (counts / self.size)
        joint = np.bincount(cells.ravel(), weights.ravel(), 8 * len(replies.endings)).reshape(-1, 8)
        if not sum(cards) & self._uncertain:
            return Outcome(0.0, joint.sum(1))
        rest = self._rest(by_die.take(placings * _FACES + self._dice), self._cases.take(placings))
        return Outcome(information(joint) + max(rest, 0), joint.sum(1), exact=False)

    def _rule(self, cards: Suggestion, counts: Array) -> _Rule:
        """One rule serves all suggestions, unless a function chooses the card that is shown."""
        if self._replies.by_function:
            # It is asked only about placings that occur, so the commonest stands in for the rest.
            return self._new_rule(cards, np.where(counts, np.arange(len(counts)), counts.argmax()))
        self._shared_rule = self._shared_rule or self._new_rule(cards, np.arange(len(counts)))
        return self._shared_rule

    def _new_rule(self, cards: Suggestion, placings: Array) -> _Rule:
        endings, shares = self._replies.branches(cards, placings)
        faces, ends = (np.arange(_FACES) + 0.5) / _FACES, shares.cumsum(1)
        by_die = np.where(ends[:, :1] > faces, endings[:, :1], endings[:, 1:2])
        by_die = np.where(ends[:, 1:2] > faces, by_die, endings[:, 2:]) * self._lumps
        return _Rule(endings.T.copy() * 8 + self._cases, shares.T.copy(), by_die.astype(np.int32))

    def _rest(self, rows: Array, cases: Array) -> float:
        """What each deal's ending tells about its envelope, beyond its case."""
        order = cases.argsort(kind="stable")
        rows, envelopes = rows.take(order), self._envelopes.take(order)
        own, another = rows + envelopes, rows + np.concatenate([envelopes[-1:], envelopes[:-1]])
        return self._bunching(own) - self._bunching(another)

    def _bunching(self, cells: Array) -> float:
        """How far the entropy of these values falls short of their all being different."""
        cells.sort()
        is_edge = np.ones(len(cells) + 1, bool)
        np.not_equal(cells[1:], cells[:-1], out=is_edge[1:-1])
        edges = is_edge.nonzero()[0]
        return float(self._bunches.take(edges[1:] - edges[:-1]).sum())
