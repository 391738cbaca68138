"""Chooses the order in which to deal the open cards. It changes the speed, never the answer."""

from collections.abc import Sequence

import numpy as np

from ..logic.evidence import bits
from .hands import Needs
from .layers import Array

_BEAM = 30


def dealing_order(needs: Sequence[Needs]) -> list[int]:
    """An order that keeps few constraints half decided, since each multiplies the states."""
    groups: list[int] = []
    left = 0
    for need in needs:
        left |= need.open
        groups += [*need.one_of, *(factor.cards & need.open for factor in need.factors), need.open]
    touching = {card: [group for group in groups if group & card] for card in bits(left)}
    # Dealing a card opens an untouched group, or else helps to close it.
    costs = {group: float(group.bit_count() > 1) for group in groups}
    order = []

    def cost(card: int) -> float:
        total = 0.0
        for group in touching[card]:
            total += costs[group]
        return total

    while touching:
        card = min(touching, key=cost)
        order.append(card)
        left ^= card
        for group in touching.pop(card):
            costs[group] = -1 / max((group & left).bit_count(), 1)
    return order


def searched_order(needs: Sequence[Needs]) -> list[int]:
    """An order with about half the states of `dealing_order`, for a few milliseconds more.

    It grows the most promising beginnings a card at a time.
    """
    guess = _Guess(needs)
    cards = np.array([*bits(int(np.bitwise_or.reduce(guess.open, None)))])
    dealt, costs, orders = np.zeros(1, np.int64), np.zeros(1), np.zeros((1, 0), np.int64)
    for _ in cards:
        rows, columns = (dealt[:, None] & cards == 0).nonzero()
        dealt, cheapest = np.unique(dealt[rows] | cards[columns], return_index=True)
        rows, columns = rows[cheapest], columns[cheapest]
        costs = costs[rows] + guess.states(dealt)
        best = costs.argsort(kind="stable")[:_BEAM]
        dealt, costs = dealt[best], costs[best]
        orders = np.column_stack([orders[rows[best]], cards[columns[best]]])
    return list(orders[0].tolist())


class _Guess:
    """Roughly how many states there are once some cards are dealt.

    Whole numbers and single products give the same guess, and so the same order, on any machine.
    """

    def __init__(self, needs: Sequence[Needs]) -> None:
        # Each holder has an empty constraint too, so that none has an empty list.
        groups = [
            [0, *{*need.one_of, *(factor.cards & need.open for factor in need.factors)}]
            for need in needs
        ]
        self._groups = np.array([group for own in groups for group in own])[:, None]
        self._starts = np.cumsum([0, *map(len, groups[:-1])])
        self.open = np.array([need.open for need in needs])[:, None]
        self._room = np.array([need.room for need in needs])[:, None]
        # A half-decided constraint nearly doubles the nodes of a large hand, and less of a small.
        growth = np.sqrt(1 + self._room / (self._room + 2))
        growth[-1] = np.sqrt(2)
        self._powers = growth.repeat(2 * max(map(len, groups)), 1).cumprod(1)

    def states(self, dealt: Array) -> Array:
        """The guess for each of these masks of cards."""
        part = self._groups & dealt
        undecided = (part != 0) & (part != self._groups)
        count = np.add.reduceat(undecided, self._starts, dtype=np.int64)
        cards = np.bitwise_or.reduceat(self._groups * undecided, self._starts)
        # Constraints that share their few cards are decided together.
        few = np.minimum(np.bitwise_count(cards & dealt), np.bitwise_count(cards & ~dealt))
        nodes = np.take_along_axis(self._powers, count + np.minimum(count, few), 1)
        most = np.minimum(self._room, np.bitwise_count(self.open & dealt))
        least = np.maximum(0, self._room - np.bitwise_count(self.open & ~dealt))
        return np.asarray(nodes.prod(0) * (most - least + 1)[:-1].prod(0))
