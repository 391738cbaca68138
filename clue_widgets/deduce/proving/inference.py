"""The named rules of deduction, applied cheapest first, with the reason for every fact kept."""

import heapq
from collections.abc import Container, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from ...model.view import ENVELOPE
from ..logic.evidence import bits
from ..notation.entries import Entry, answered
from ..notation.header import Header

Literal = tuple[int, int, bool]
"""A card's bit, a holder's number, and whether the holder has the card."""


class How(Enum):
    """How a fact is known. The first four are read straight from the notes or a sheet."""

    OWN_HAND = auto()
    FACE_UP = auto()
    WRITTEN = auto()
    MARKED = auto()
    HELD_ELSEWHERE = auto()
    ONLY_HOLDER = auto()
    KIND_TAKEN = auto()
    LAST_OF_KIND = auto()
    HAND_FULL = auto()
    HAND_NEEDS_ALL = auto()
    HAND_SPOKEN_FOR = auto()
    LAST_OPTION = auto()
    WRONG_ACCUSATION = auto()
    CARDS_USED_UP = auto()
    VACANCIES_USED_UP = auto()
    CLASH = auto()
    SUPPOSED = auto()
    REFUTED = auto()


GIVEN = (How.OWN_HAND, How.FACE_UP, How.WRITTEN, How.MARKED)


class Vacancy(NamedTuple):
    """Room for `size` more cards with one holder, to be filled from `cards`.

    `entry` is the suggestion that the holder answered unseen, if that is what limits it.
    """

    holder: int
    size: int
    cards: int
    entry: Entry | None = None


@dataclass(slots=True, eq=False)
class Reason:
    """One use of a rule. Several facts may share it."""

    how: How
    premises: tuple["Fact", ...] = ()
    entries: tuple[Entry, ...] = ()
    vacancies: tuple[Vacancy, ...] = ()
    cards: int = 0
    """The cards that a counting argument is about."""
    cost: float = 0
    """Roughly how much there is to read."""
    rests_on: frozenset["Reason"] = frozenset()
    """The suppositions that are still in force."""

    def __post_init__(self) -> None:
        if self.how is How.SUPPOSED:
            self.rests_on = frozenset([self])
        self.cost = _COSTS.get(self.how, 1.0) + len(self.entries) + len(self.vacancies) / 2
        for reason in {premise.reason: None for premise in self.premises}:
            self.cost += reason.cost
            if reason.rests_on:
                self.rests_on |= reason.rests_on
        if self.how is How.REFUTED:
            self.rests_on -= {self.premises[0].reason}


_COSTS = dict.fromkeys([*GIVEN, How.HELD_ELSEWHERE, How.SUPPOSED], 0.125)


class Fact(NamedTuple):
    """A cell and why it is so. With no cell, it is a contradiction."""

    cell: Literal | None
    reason: Reason


class Deductions:
    """The facts deduced so far from a header and some entries, by any rule that is not `barred`."""

    def __init__(
        self, header: Header, entries: Sequence[Entry], barred: Container[How] = ()
    ) -> None:
        self.header, self.barred = header, barred
        self.envelope = header.seat[ENVELOPE]
        self.deck = sum(header.kinds)
        self.facts: dict[Literal, Fact] = {}
        self.has = [0] * len(header.holders)
        self.can = [self.deck] * len(header.holders)
        self.contradiction: Fact | None = None
        self.unseen: list[dict[int, Entry]] = [{} for _ in header.holders]
        """For each holder, the triples of which they showed one unseen."""
        self.wrong: dict[int, Entry] = {}
        self._queue: list[tuple[float, int, Fact]] = []
        self._ticket = count()
        for holder in range(len(header.holders)):
            self.offer(header.mask(header.face_up), holder, False, Reason(How.FACE_UP))
        if header.me:
            self._whole_hand(header.mask(header.hand), header.seat[header.me], Reason(How.OWN_HAND))
        for holder, size in enumerate(header.sizes):
            if not size:
                self.offer(self.deck, holder, False, Reason(How.HAND_FULL))
        for kind in header.kinds:
            if kind.bit_count() == 1:
                self.offer(kind, self.envelope, True, Reason(How.LAST_OF_KIND))
        for entry in entries:
            self._read(entry)

    def _whole_hand(self, cards: int, holder: int, reason: Reason) -> None:
        self.offer(cards, holder, True, reason)
        self.offer(self.deck & ~cards, holder, False, reason)

    def _read(self, entry: Entry) -> None:
        seat, cards = self.header.seat, self.header.mask(entry.cards)
        written = Reason(How.WRITTEN, entries=(entry,))
        if entry.verb == "suggests":
            for player in entry.passed:
                self.offer(cards, seat[player], False, written)
            for player, card in entry.replies:
                if card:
                    self.offer(self.header.bit[card], seat[player], True, written)
                else:  # A sentence that cites the line is about this reply alone.
                    self.unseen[seat[player]].setdefault(cards, answered(entry, [(player, None)]))
        elif entry.verb == "reveals":
            self._whole_hand(cards, seat[entry.player], written)
        elif entry.verb != "accuses":
            self.offer(cards, seat[entry.player], entry.verb == "has", written)
        elif entry.right:
            self.offer(cards, self.envelope, True, written)
        else:
            self.wrong.setdefault(cards, entry)

    def fork(self) -> "Deductions":
        """A copy on which to try a supposition."""
        other = copy(self)
        other.facts, other.has, other.can = dict(self.facts), self.has[:], self.can[:]
        other._queue = self._queue[:]
        return other

    def offer(self, cards: int, holder: int, held: bool, reason: Reason) -> None:
        """Queue the facts among these that are new."""
        for card in bits(cards & (~self.has[holder] if held else self.can[holder])):
            self.queue(Fact((card, holder, held), reason))

    def queue(self, fact: Fact) -> None:
        """Queue a fact, or a contradiction, to be accepted when nothing simpler is waiting."""
        if fact.reason.how not in self.barred:
            heapq.heappush(self._queue, (fact.reason.cost, next(self._ticket), fact))

    @property
    def is_waiting(self) -> bool:
        """Whether any fact is queued."""
        return bool(self._queue)

    @property
    def waiting(self) -> list[Fact]:
        """The facts that are queued, simplest first."""
        return [fact for *_, fact in sorted(self._queue)]

    def known(self, cards: int, holder: int, held: bool) -> tuple[Fact, ...]:
        """The facts that say this about each card."""
        return tuple(self.facts[card, holder, held] for card in bits(cards))

    def room(self, holder: int) -> int:
        """How many of a player's cards are still unknown."""
        return self.header.sizes[holder] - self.has[holder].bit_count()

    def advance(self, goal: Literal | None = None) -> None:
        """Accept queued facts and what directly follows, up to the goal or a contradiction."""
        while self._queue and not self.contradiction and goal not in self.facts:
            fact = heapq.heappop(self._queue)[2]
            if fact.cell is None:
                self.contradiction = fact
            elif fact.cell not in self.facts:
                card, holder, held = fact.cell
                if opposite := self.facts.get((card, holder, not held)):
                    self.contradiction = Fact(None, Reason(How.CLASH, (opposite, fact)))
                    return
                self.facts[fact.cell] = fact
                (self._after_has if held else self._after_lacks)(card, holder, fact)

    def _others(self, holder: int) -> Iterable[int]:
        return (other for other in range(len(self.can)) if other != holder)

    def _kind(self, card: int) -> int:
        return next(kind for kind in self.header.kinds if kind & card)

    def _after_has(self, card: int, holder: int, fact: Fact) -> None:
        self.has[holder] |= card
        has, elsewhere = self.has[holder], Reason(How.HELD_ELSEWHERE, (fact,))
        for other in self._others(holder):
            if self.can[other] & card:
                self.queue(Fact((card, other, False), elsewhere))
        if holder == self.envelope:
            self.offer(self._kind(card) ^ card, holder, False, Reason(How.KIND_TAKEN, (fact,)))
            for triple, entry in self.wrong.items():
                if triple & card and (triple & has).bit_count() == 2:
                    two = self.known(triple & has, holder, True)
                    self.offer(
                        triple & ~has, holder, False, Reason(How.WRONG_ACCUSATION, two, (entry,))
                    )
        elif not self.room(holder):
            full = Reason(How.HAND_FULL, self.known(has, holder, True))
            self.offer(self.deck & ~has, holder, False, full)

    def _after_lacks(self, card: int, holder: int, fact: Fact) -> None:
        self.can[holder] &= ~card
        left = [other for other, can in enumerate(self.can) if can & card]
        if len(left) == 1 and not self.has[left[0]] & card and fact.reason.how is not How.FACE_UP:
            rest = tuple(self.facts[card, other, False] for other in self._others(left[0]))
            self.offer(card, left[0], True, Reason(How.ONLY_HOLDER, rest))
        if holder == self.envelope:
            self._if_last(self._kind(card), holder, 1, How.LAST_OF_KIND)
            return
        self._if_last(self.deck, holder, self.header.sizes[holder], How.HAND_NEEDS_ALL)
        for triple, entry in self.unseen[holder].items():
            if triple & card:
                self._if_last(triple, holder, 1, How.LAST_OPTION, (entry,))

    def _if_last(
        self, cards: int, holder: int, needed: int, how: How, entries: tuple[Entry, ...] = ()
    ) -> None:
        """If only as many of these cards are left as the holder needs, the holder has them."""
        left = cards & self.can[holder]
        if left.bit_count() == needed and left & ~self.has[holder]:
            ruled_out = self.known(cards ^ left, holder, False)
            self.offer(left, holder, True, Reason(how, ruled_out, entries, cards=left))
