"""Draws many deals at once, a card at a time."""

import random
from collections.abc import Sequence

import numpy as np

from .hands import Needs
from .layers import Array


class Draws:
    """Deals in the making, each drawn in proportion to its weight.

    Unweighted, a whole number below the `total` picks the deal of that rank: exactly uniform.
    """

    def __init__(
        self, needs: Sequence[Needs], count: int, rng: random.Random, total: int | None
    ) -> None:
        self.deals: Array = np.tile(np.array([need.held for need in needs], np.int64), (count, 1))
        """By deal and holder, a mask of cards."""
        self.each = np.arange(count)
        self._rng = rng
        self._ranks: Array | None = None
        if total is not None:
            ranks = [rng.randrange(total) for _ in range(count)]
            self._ranks = np.array(ranks, float if total < 2**53 else object)

    def give(self, card: int, holders: Sequence[int], options: Array) -> Array:
        """Give out a card, and return the row of `options` that each deal took.

        By holder and deal, `options` is the weight of finishing with the card given there.
        """
        ends, each = options.copy(), self.each
        for row in range(1, len(ends)):
            ends[row] += ends[row - 1]
        if self._ranks is None:
            draw = self._rng.random
            ranks = np.array([draw() for _ in range(len(each))]) * ends[-1]
            rows: Array = (ends <= np.minimum(ranks, np.nextafter(ends[-1], 0))).sum(0)
        else:
            rows = (ends <= self._ranks).sum(0)
            self._ranks = self._ranks - (ends[rows, each] - options[rows, each])
        self.deals[each, np.array(holders)[rows]] |= card
        return rows
