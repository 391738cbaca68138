"""Chooses the order in which to deal the open cards. It changes the speed, never the answer."""

from collections.abc import Sequence

from ..logic.evidence import bits
from .hands import Needs


def dealing_order(needs: Sequence[Needs]) -> list[int]:
    """An order that keeps few constraints half decided, since each multiplies the states."""
    groups: list[int] = []
    left = 0
    for need in needs:
        left |= need.open
        groups += [*need.one_of, *(factor.cards & need.open for factor in need.factors), need.open]
    touching = {card: [group for group in groups if group & card] for card in bits(left)}
    order = []

    def cost(card: int) -> float:
        total = 0.0
        for cards in touching[card]:
            rest = cards & left
            if rest != cards:
                total -= 1 / rest.bit_count()
            elif cards != card:
                total += 1
        return total

    while touching:
        card = min(touching, key=cost)
        order.append(card)
        left ^= card
        del touching[card]
    return order
