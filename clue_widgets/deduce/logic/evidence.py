"""Notes as constraints on bit masks.

Cards go into *slots*: one for each player's hand and any face-down pile, then one
for each kind in the envelope. A deal is a list with the mask of each slot's cards.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from ...model.cards import Card
from ...model.looks import KINDS
from ...model.view import ENVELOPE
from ..notation.entries import Entry
from ..notation.header import Header

Slots = Sequence[int]
Clause = tuple[int, int]
"""A slot, and a mask of cards."""


def bits(mask: int) -> Iterator[int]:
    """Each set bit, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def envelope_of(slots: Slots) -> int:
    """The three slots of the envelope together."""
    return slots[-1] | slots[-2] | slots[-3]


def by_holder(slots: Slots) -> list[int]:
    """A mask for each holder: the players, any face-down pile, then the envelope."""
    return [*slots[:-3], envelope_of(slots)]


class Claim(NamedTuple):
    """What one line says."""

    none_of: tuple[Clause, ...] = ()
    one_of: tuple[Clause, ...] = ()
    wrong: int = 0
    """Three cards that are not the envelope."""

    def holds_in(self, deal: Slots) -> bool:
        """Whether it is true of a deal."""
        for slot, cards in self.none_of:
            if deal[slot] & cards:
                return False
        for slot, cards in self.one_of:
            if not deal[slot] & cards:
                return False
        return not self.wrong or self.wrong != envelope_of(deal)


def slot_of(header: Header, card: Card, holder: str) -> int:
    """The slot in which this holder would keep this card."""
    return header.seat[holder] + (KINDS.index(card.kind) if holder == ENVELOPE else 0)


def cell_claim(header: Header, cards: Iterable[Card], holder: str, held: bool) -> Claim:
    """That the holder has, or lacks, each of these cards."""
    cells = tuple((slot_of(header, card, holder), header.bit[card]) for card in cards)
    return Claim(one_of=cells) if held else Claim(none_of=cells)


def claim_of(header: Header, entry: Entry) -> Claim:
    """What an entry says. A revealed hand lacks the other cards because it is full."""
    if entry.verb == "suggests":
        named = header.mask(entry.cards)
        passes = tuple((header.seat[player], named) for player in entry.passed)
        shows = ((header.seat[p], header.bit[card] if card else named) for p, card in entry.replies)
        return Claim(passes, tuple(shows))
    if entry.verb != "accuses":
        return cell_claim(header, entry.cards, entry.player, entry.verb != "lacks")
    if entry.right:
        return cell_claim(header, entry.cards, ENVELOPE, True)
    return Claim(wrong=header.mask(entry.cards))


class Evidence(NamedTuple):
    """All that is claimed about a deal."""

    cards: int
    """The cards that were dealt: all but those face up."""
    sizes: tuple[int, ...]
    can: tuple[int, ...]
    """For each slot, the cards that are not ruled out."""
    one_of: tuple[Clause, ...] = ()
    wrong: tuple[int, ...] = ()

    @classmethod
    def of(cls, header: Header) -> Self:
        """What the header alone says."""
        cards = sum(header.kinds) & ~header.mask(header.face_up)
        hand = header.mask(header.hand)
        can = [hand if player == header.me else cards & ~hand for player in header.holders[:-1]]
        can += [kind & cards & ~hand for kind in header.kinds]
        return cls(cards, (*header.sizes, 1, 1, 1), tuple(can))

    def plus(self, claims: Iterable[Claim]) -> "Evidence":
        """This evidence and some more."""
        can, one_of, wrong = list(self.can), dict.fromkeys(self.one_of), dict.fromkeys(self.wrong)
        for claim in claims:
            for slot, cards in claim.none_of:
                can[slot] &= ~cards
            for clause in claim.one_of:
                one_of[clause] = None
            if claim.wrong:
                wrong[claim.wrong] = None
        return Evidence(self.cards, self.sizes, tuple(can), tuple(one_of), tuple(wrong))

    def placed(self) -> int:
        """The cards that have only one slot left."""
        once = twice = 0
        for cards in self.can:
            twice |= once & cards
            once |= cards
        return once & ~twice

    def simplified(self) -> "Evidence | None":
        """The same deals after every quick deduction, or None if one meets a contradiction.

        What is left of `one_of` is unmet, has two or more cards, and lists only possible ones.
        """
        can, one_of, sizes = list(self.can), self.one_of, self.sizes
        slots = range(len(can))
        while True:
            before = can[:]
            once = twice = 0
            for cards in can:
                twice |= once & cards
                once |= cards
            if once != self.cards:
                return None
            unmet: list[list[int]] = [[] for _ in slots]
            for slot, cards in one_of:
                cards &= can[slot]
                if not cards & ~twice:
                    if not cards:
                        return None
                    unmet[slot].append(cards)
            for slot in slots:
                held, open_ = before[slot] & ~twice, can[slot] & twice
                room = sizes[slot] - held.bit_count()
                if room < bool(unmet[slot]):
                    return None
                taken = 0
                if unmet[slot]:
                    open_, taken = _narrowed(unmet[slot], open_, room)
                elif not room:
                    open_ = 0
                if open_.bit_count() <= room:
                    if open_.bit_count() < room:
                        return None
                    taken = open_
                if taken:
                    can = [cards & ~taken for cards in can]
                can[slot] = held | open_
            sure = envelope_of(before) & ~twice
            for triple in self.wrong:
                last = triple & ~sure
                if not last:
                    return None
                if not last & (last - 1):
                    can[-3:] = [cards & ~last for cards in can[-3:]]
            one_of = tuple((slot, cards) for slot in slots for cards in unmet[slot])
            if can == before:
                possible = envelope_of(can)
                wrong = tuple(triple for triple in self.wrong if not triple & ~possible)
                return Evidence(self.cards, sizes, tuple(can), tuple(dict.fromkeys(one_of)), wrong)


def _narrowed(clauses: list[int], open_: int, room: int) -> tuple[int, int]:
    """The cards that a hand with `room` places left can still take, and those that it must.

    If the clauses cannot all be met, it can take too few: the caller sees the contradiction.
    """
    taken = union = apart = 0
    common = open_
    clauses.sort(key=int.bit_count)
    for cards in clauses:
        common &= cards
        if not cards & (cards - 1):
            taken |= cards
        if not cards & union:
            union |= cards
            apart += 1
    if apart > room or taken & ~open_:
        return 0, 0
    if room == 1:
        return common, taken & common
    return (open_ & union if apart == room else open_), taken
