"""Finds the cards that the evidence cannot tell apart."""

from collections.abc import Sequence

from ..logic.evidence import bits
from .hands import Needs


def alike_cards(cards: int, needs: Sequence[Needs]) -> list[int]:
    """The cards in groups, as masks. Swapping two of a group changes no deal's weight."""
    groups: dict[object, int] = {}
    for card in bits(cards):
        role = _role(card, needs)
        groups[role] = groups.get(role, 0) | card
    return list(groups.values())


def _role(card: int, needs: Sequence[Needs]) -> object:
    """All that the evidence says about a card."""
    role: list[object] = []
    for need in needs:
        role += [bool(card & mask) for mask in (need.held, need.open, *need.one_of)]
        factors = [factor for factor in need.factors if factor.cards & need.open & card]
        role.append(tuple(logs[card] if cards == card else (card,) for _, cards, logs in factors))
    return tuple(role)
