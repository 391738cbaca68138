"""Finds the cards that the evidence cannot tell apart."""

from collections.abc import Iterable, Iterator, Sequence

from ..logic.evidence import bits
from .hands import Needs


def alike_cards(groups: Iterable[int], needs: Sequence[Needs]) -> list[int]:
    """Split masks of cards until swapping two of a group changes no deal's weight."""
    groups = list(groups)
    for mask in {mask for need in needs for mask in _told_apart(need)}:
        groups = [part for group in groups for part in (group & mask, group & ~mask) if part]
    return groups


def _told_apart(need: Needs) -> Iterator[int]:
    """Masks of cards that this holder's evidence treats differently from all the rest."""
    yield from (need.held, need.open, *need.one_of)
    weighed: dict[int, float] = {}
    for _, cards, logs in need.factors:
        if cards.bit_count() > 1:
            yield from bits(cards & need.open)
        elif cards & need.open:
            weighed[cards] = weighed.get(cards, 0) + logs[cards]
    for log in set(weighed.values()):
        yield sum(card for card in weighed if weighed[card] == log)
