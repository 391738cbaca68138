"""Small values that answers are given in: chances as text, facts and deals."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import fsum, log2
from numbers import Real
from typing import NamedTuple

from ..model.cards import Card, Hand, Triple
from ..model.errors import ClueError
from ..model.names import quoted
from ..model.numbers import is_whole
from ..model.view import ENVELOPE
from .logic.evidence import Evidence, Slots, by_holder, envelope_of
from .notation.header import Header

Chance = Fraction | float
"""A Fraction when deals are counted, a float when they are weighed."""


def percent(chance: Chance, digits: int = 0) -> str:
    """A chance as "43%". Only a certainty is "0%" or "100%": short of that, "<1%" or ">99%"."""
    if not isinstance(chance, Real) or not 0 <= chance <= 1:
        raise ClueError(f"A chance is a number from 0 to 1, not {quoted(chance)}.")
    if not (is_whole(digits) and 0 <= digits <= 10):
        raise ClueError(f"Ask for 0 to 10 digits, not {quoted(digits)}.")
    if chance in (0, 1):
        return "100%" if chance else "0%"
    unit = 10 ** int(digits)
    exact = chance if isinstance(chance, Fraction) else Fraction(float(chance))
    steps = int(exact * 100 * unit + Fraction(1, 2))
    shown = min(max(steps, 1), 100 * unit - 1)
    sign = "<" if shown > steps else ">" if shown < steps else ""
    return f"{sign}{shown / unit:.{digits}f}%"


def entropy(*chances: Chance) -> float:
    """The uncertainty, in bits, about which of some outcomes happens."""
    return fsum(-chance * log2(chance) for chance in map(float, chances) if chance) + 0.0


class Deal(NamedTuple):
    """One way that the cards could lie. `hands` has any face-down cards under "face down"."""

    envelope: Triple
    hands: Mapping[str, Hand]

    def holder(self, card: str) -> str | None:
        """Who has the card with this short name: a holder, or None if it is face up."""
        if card in self.envelope:
            return ENVELOPE
        return next((player for player, hand in self.hands.items() if card in hand), None)

    def __str__(self) -> str:
        hands = [f"{player}: {hand or 'no cards'}" for player, hand in self.hands.items()]
        return "; ".join([*hands, f"{ENVELOPE}: {self.envelope}"])


def deal_of(header: Header, slots: Slots) -> Deal:
    """The deal that these masks stand for."""
    hands = header.by_player(map(header.cards, slots))
    return Deal(Triple(*header.cards(envelope_of(slots))), hands)


class Facts(Mapping[tuple[Card, str], bool]):
    """The certain cells: `facts[card, holder]` is True or False, and absent if it is open."""

    def __init__(self, header: Header, settled: Evidence) -> None:
        self._header = header
        self._can = by_holder(settled.can)
        self._placed = settled.placed()

    def __getitem__(self, cell: tuple[str, str]) -> bool:
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise KeyError(cell)
        header = self._header
        bit = header.bit[header.deck.card(cell[0])]
        if not self._can[header.seat[header.holder(cell[1])]] & bit:
            return False
        if self._placed & bit:
            return True
        raise KeyError(cell)

    def __iter__(self) -> Iterator[tuple[Card, str]]:
        for card, bit in self._header.bit.items():
            for holder, can in zip(self._header.holders, self._can, strict=True):
                if bit & (self._placed | ~can):
                    yield card, holder

    def __len__(self) -> int:
        return sum(len(self._header.deck) - (can & ~self._placed).bit_count() for can in self._can)

    def held(self, holder: str = ENVELOPE) -> Hand:
        """The cards that this holder certainly has."""
        return self._header.cards(self._possible(holder) & self._placed)

    def possible(self, holder: str = ENVELOPE) -> Hand:
        """The cards that this holder has in at least one deal that fits."""
        return self._header.cards(self._possible(holder))

    def _possible(self, holder: str) -> int:
        return self._can[self._header.seat[self._header.holder(holder)]]

    @property
    def solution(self) -> Triple | None:
        """The envelope, once it is certain."""
        cards = self.held()
        return Triple(*cards) if len(cards) == 3 else None

    def __repr__(self) -> str:
        return repr(dict(self))
