"""Chooses the order in which to deal the open cards. It changes the speed, never the answer."""

from collections.abc import Sequence

from ..logic.evidence import bits
from .hands import Needs


def dealing_order(needs: Sequence[Needs]) -> list[int]:
    """An order that keeps few constraints half decided, since each multiplies the states."""
    groups: list[tuple[int, float]] = []
    left = 0
    for need in needs:
        left |= need.open
        groups += [(cards, 1.0) for cards in need.one_of]
        groups += [(factor.cards & need.open, 1.0) for factor in need.factors]
        groups.append((need.open, 1.0))
    touching = {card: [group for group in groups if group[0] & card] for card in bits(left)}
    order = []

    def cost(card: int) -> float:
        total = 0.0
        for cards, weight in touching[card]:
            rest = cards & left
            if rest != cards:
                total -= weight / rest.bit_count()
            elif cards != card:
                total += weight
        return total

    while touching:
        card = min(touching, key=cost)
        order.append(card)
        left ^= card
        del touching[card]
    return order
