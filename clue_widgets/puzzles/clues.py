"""A secret deal, and the true clues that it can give. Cards are bits, and seat 0 solves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..deduce.logic.evidence import Claim, Evidence, bits
from ..rules.luck import Draws


def any_card(draws: Draws, cards: int) -> int:
    """One of these cards."""
    return draws.one(list(bits(cards)))


class Clue(NamedTuple):
    """A suggestion, and what its answer says."""

    asker: int
    cards: int
    claim: Claim


class SecretDeal:
    """Equal hands, with any leftover cards face up."""

    def __init__(self, kinds: Sequence[int], seats: int, draws: Draws) -> None:
        self.kinds, self._draws = kinds, draws
        self._cards = [list(bits(kind)) for kind in kinds]
        self.envelope = sum(any_card(draws, kind) for kind in kinds)
        rest = draws.shuffled(bits(sum(kinds) - self.envelope))
        size = len(rest) // seats
        self.hands = [sum(rest[seat * size :][:size]) for seat in range(seats)]
        self.hidden = sum(self.hands[1:]) + self.envelope
        can = self.hands[0], *[self.hidden] * (seats - 1), *(k & self.hidden for k in kinds)
        self._start = Evidence(self.hidden + self.hands[0], (*[size] * seats, 1, 1, 1), can)

    def evidence(self, clues: Iterable[Clue]) -> Evidence:
        """What the solver knows from their own hand and these clues."""
        return self._start.plus(clue.claim for clue in clues)

    def any_clue(self, about: int, percent: int) -> Clue | None:
        """A random suggestion. In each kind, it names one of the cards `about` so often."""
        draws = self._draws
        cards = sum(
            any_card(draws, kind & about)
            if kind & about and draws.happens(percent)
            else draws.one(all_)
            for kind, all_ in zip(self.kinds, self._cards, strict=True)
        )
        return self.clue(draws.one(range(len(self.hands))), cards)

    def clue(self, asker: int, cards: int) -> Clue | None:
        """A suggestion, answered by the rules. None if nobody shows, which would stand out."""
        passes: list[tuple[int, int]] = []
        for step in range(1, len(self.hands)):
            seat = (asker + step) % len(self.hands)
            if held := self.hands[seat] & cards:
                seen = cards if asker and seat else any_card(self._draws, held)
                return Clue(asker, cards, Claim(tuple(passes), ((seat, seen),)))
            passes.append((seat, cards))
        return None
