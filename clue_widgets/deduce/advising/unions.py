"""Weighted sets of open cards as arrays of masks, and the unions of hands that they form."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..counting.hands import DEAD, Needs, automaton
from ..counting.layers import Array
from ..counting.weights import IMPOSSIBLE, check_total
from ..errors import OverBudget
from ..logic.evidence import bits

MOST_PAIRS = 300_000_000
"""The budget: how many pairs of a hand and a union of other hands may be looked at."""
MOST_SETS = 200_000
CHUNK = 1 << 17
"""How many numbers to work on at once, to stay small in memory."""
_DENSE_CARDS = 19
"""Up to here, a set's weight is always found in a table of all sets."""
_MOST_DENSE_CARDS = 22
"""Up to here, a long join adds up its unions in such a table."""


class Sets(NamedTuple):
    """Sets of open cards, each with a weight."""

    masks: Array
    weights: Array


class Space:
    """The open cards, renumbered from bit 0.

    Cards in one of the `alike` groups are interchangeable. A set that takes the first few of each
    group stands for all the sets that take as many, and carries their total weight.
    """

    def __init__(self, needs: Sequence[Needs], alike: Iterable[int], most_work: float) -> None:
        self._cards = sorted({card for need in needs for card in bits(need.open)})
        self._bit = {card: 1 << index for index, card in enumerate(self._cards)}
        self.all = (1 << len(self._cards)) - 1
        self.is_dense = len(self._cards) <= _DENSE_CARDS
        self._type = np.int32 if len(self._cards) < 32 else np.int64
        self.nothing = Sets(np.zeros(1, self._type), np.ones(1))
        self._groups = [
            (mask, np.array([0, *accumulate(bits(mask))], self._type))
            for mask in map(self.mask, alike)
            if mask.bit_count() > 1
        ]
        self._pairs, self._most_work = 0, most_work
        self.work = 0
        """The steps spent on joining so far."""

    def mask(self, cards: int) -> int:
        """The open ones among some cards of the deck."""
        return sum(self._bit.get(card, 0) for card in bits(cards))

    def standard(self, masks: Array) -> Array:
        """The set that stands for each of these."""
        for group, firsts in self._groups:
            masks = masks & ~group | firsts.take(np.bitwise_count(masks & group))
        return masks

    def copies(self, masks: Array) -> Array:
        """How many sets each of these stands for."""
        return self._over_groups(masks, math.comb)

    def _over_groups(self, masks: Array, ways: Callable[[int, int], int]) -> Array:
        """For each set, the product of `ways(size, taken)` over the groups."""
        product = np.ones(len(masks))
        for group, firsts in self._groups:
            each = [float(ways(group.bit_count(), taken)) for taken in range(len(firsts))]
            product *= np.take(each, np.bitwise_count(masks & group))
        return product

    def hands(self, needs: Needs) -> Sets:
        """Every hand that a holder may have, each standing for itself alone."""
        hands = automaton(needs, self._cards)
        check_total(1, hands.scale > IMPOSSIBLE)
        masks, logs, nodes = self.nothing.masks, np.zeros(1), np.zeros(1, int)
        for card, level in zip(bits(needs.open), hands.levels, strict=True):
            moves = np.array(level)[nodes].T
            nodes = moves[:2].ravel().astype(int)
            alive = nodes != DEAD
            masks = np.concatenate([masks, masks | self._bit[card]])[alive]
            logs, nodes = (moves[2:] + logs).ravel()[alive], nodes[alive]
            if len(masks) > MOST_SETS:
                raise too_many_unions()
        return Sets(masks, np.exp(logs))

    def spend(self, pairs: int) -> None:
        """Refuse work that would pass the budget. Without a direct table, it costs double."""
        self._pairs += pairs if self.is_dense else 2 * pairs
        if self._pairs > MOST_PAIRS:
            raise too_many_unions()

    def join(self, unions: Sets, hands: Sets) -> Sets:
        """Every union of one of each that share no card, in rising order.

        The unions take the first few of each group, so only hands that take the last few are tried.
        A group of n can give u cards to one and h to the other in perm(n, u + h) / (u! h!) ways.
        """
        self.spend(len(unions.masks) * len(hands.masks))
        if not self._groups:
            return self._joined(unions, hands)
        left = self.all ^ hands.masks
        masks, weights = (column[self.standard(left) == left] for column in hands)
        orders = self._over_groups(masks, lambda _, taken: math.factorial(taken))
        unions = Sets(unions.masks, unions.weights / self._over_groups(unions.masks, math.perm))
        masks, weights = self._joined(unions, Sets(masks, weights / orders))
        return Sets(masks, weights * self._over_groups(masks, math.perm))

    def _joined(self, unions: Sets, hands: Sets) -> Sets:
        is_long = len(unions.masks) * len(hands.masks) > self.all
        is_dense = self.is_dense or (is_long and len(self._cards) <= _MOST_DENSE_CARDS)
        table = np.zeros(self.all + 1 if is_dense else 0)
        self._work_on(5 * len(table))
        parts = [Sets(unions.masks[:0], unions.weights[:0])]
        step = 1 + 2 * CHUNK // len(hands.masks)
        for start in range(0, len(unions.masks), step):
            masks, weights = (column[start : start + step] for column in unions)
            apart = np.flatnonzero((masks[:, None] & hands.masks) == 0)
            self._work_on(len(masks) * len(hands.masks) + 15 * len(apart))
            rows = apart // len(hands.masks)
            columns = apart - rows * len(hands.masks)
            part = Sets(masks[rows] | hands.masks[columns], weights[rows] * hands.weights[columns])
            if is_dense:
                np.add.at(table, part.masks, part.weights)
            else:
                parts.append(part)
                if sum(len(part.masks) for part in parts) > 2 * MOST_SETS:
                    parts = [self._merged(parts)]
        if not is_dense:
            return self._merged(parts)
        masks = np.flatnonzero(table != 0)
        found = Sets(masks.astype(self._type), table[masks])
        return self._merged([found]) if self._groups else _few(found)

    def _work_on(self, steps: int) -> None:
        self.work += steps
        if self.work > self._most_work:
            raise too_many_unions()

    def _merged(self, parts: list[Sets]) -> Sets:
        self._work_on(130 * sum(len(part.masks) for part in parts))
        masks, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        masks, index = np.unique(self.standard(masks), return_inverse=True)
        return _few(Sets(masks, np.bincount(index, weights)))

    @cached_property
    def _standards(self) -> Array:
        return self.standard(np.arange(self.all + 1, dtype=self._type))

    def weigher(self, unions: Sets) -> Callable[[Array], Array]:
        """A function that gives the weight of any single set: 0 if it is not among the unions."""
        known, weights = unions.masks, unions.weights / self.copies(unions.masks)
        if self.is_dense:
            table = np.zeros(self.all + 1)
            table[known] = weights
            return (table.take(self._standards) if self._groups else table).take
        size = np.bitwise_count(known[:1]).sum()
        known, weights = np.append(known, self.all + 1), np.append(weights, 0)

        def weigh(masks: Array) -> Array:
            found = np.zeros(masks.shape)
            right_size = np.flatnonzero(np.bitwise_count(masks) == size)
            masks = self.standard(masks.take(right_size))
            at = known.searchsorted(masks)
            found.put(right_size, weights.take(at) * (known.take(at) == masks))
            return found

        return weigh


def _few(sets: Sets) -> Sets:
    if len(sets.masks) > MOST_SETS:
        raise too_many_unions()
    return sets


def too_many_unions() -> OverBudget:
    """The refusal, after which another method is tried."""
    return OverBudget("There are too many unions of hands to list.")
