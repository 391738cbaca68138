"""What a rival would know by now, if the deal were each of many."""

from enum import IntEnum
from functools import cached_property

import numpy as np

from ...model.view import FACE_DOWN, View
from ..planning import Array
from .deals import Deals

_ROUNDS = 2
"""Two rounds of the simple rules find nearly every solution that full logic would."""


class Role(IntEnum):
    """What a card is to a player."""

    OWN = 0
    ASIDE = 1
    """It lies face up, or they have found it face down."""
    SHOWN = 2
    DEDUCED = 3
    """They have not seen it, but can tell that it is not in the envelope."""
    OPEN = 4
    """It could be in the envelope, or in a hand."""
    UNHELD = 5
    """It could be in the envelope, and is in no hand."""


class Knowledge:
    """One rival's sheet in each deal. A card is given as a mask: one for all deals, or one each."""

    def __init__(self, view: View, deals: Deals, rival: str) -> None:
        self._deals, self._players = deals, len(view.players)
        self._own = deals.hand(rival)
        self._aside = np.full_like(self._own, deals.mask(view.face_up))
        self._shown, self._unanswered = np.zeros_like(self._own), np.zeros_like(self._own)
        # The envelope counts as three holders, with one card each.
        sizes = [*np.bitwise_count(deals.hands[:-1, 0]), 1, 1, 1]
        self._sizes = np.array(sizes, np.uint8)[:, None]
        unseen = deals.mask(deals.deck.cards) & ~(self._own | self._aside)
        self._may_hold = np.tile(unseen, (len(sizes), 1))
        self._may_hold[deals.holders.index(rival)] = self._own
        self._may_hold[-3:] &= deals.kinds[:, None]
        self._holds_one_of: set[tuple[int, int]] = set()

    def sees(self, holder: str, cards: Array | int) -> None:
        """They see that a holder has these cards."""
        row = self._deals.holders.index(holder)
        self._may_hold &= ~cards
        self._may_hold[row] |= cards
        if holder == FACE_DOWN:
            self._aside |= cards
        else:
            self._shown |= cards & ~self._own
        self._learnt()

    def hears_pass(self, player: str, cards: int) -> None:
        """They hear that a player has none of these cards."""
        self._may_hold[self._deals.holders.index(player)] &= ~cards
        self._learnt()

    def hears_show(self, player: str, cards: int) -> None:
        """They hear that a player has one of these cards."""
        self._holds_one_of.add((self._deals.holders.index(player), cards))
        self._learnt()

    def gets_no_answer(self, cards: int) -> None:
        """They ask for these cards, and nobody shows one."""
        self._unanswered |= cards
        self._learnt()

    def _learnt(self) -> None:
        for stale in ("_open", "envelopes"):
            vars(self).pop(stale, None)

    @cached_property
    def _open(self) -> Array:
        """By kind and deal, the cards that could be in the envelope."""
        may, count = self._may_hold, np.bitwise_count
        for _ in range(_ROUNDS):
            # A card that only one holder may have is theirs,
            once, twice = np.zeros_like(self._own), np.zeros_like(self._own)
            for cards in may:
                twice |= once & cards
                once |= cards
            holds = may & ~twice
            # and so is the last card that they could have shown, or a last way to fill the hand.
            for row, named in self._holds_one_of:
                cards = may[row] & named
                holds[row] |= cards * (count(cards) == 1)
            holds |= may * (count(may) == self._sizes)
            # Nobody else has those, and a full hand has no others.
            may &= ~np.bitwise_or.reduce(holds) * (count(holds) < self._sizes)
            may |= holds
        return may[-3:]

    @cached_property
    def envelopes(self) -> Array:
        """How many envelopes are left in each deal: by crossing off alone, and by deduction."""
        unseen = self._deals.kinds[:, None] & ~(self._own | self._aside | self._shown)
        if FACE_DOWN not in self._deals.holders:
            unseen = np.where(unseen & self._unanswered, unseen & self._unanswered, unseen)
        left: Array = np.bitwise_count([unseen, self._open]).prod(1, np.float32)
        return left

    def roles(self, kind: int) -> Array:
        """By role and deal, the cards of a kind: 0 for suspects, 1 for weapons, 2 for rooms."""
        in_doubt = self._open[kind]
        in_a_hand = np.bitwise_or.reduce(self._may_hold[: self._players])
        seen = self._own, self._aside, self._shown
        deduced = ~(self._own | self._aside | self._shown | in_doubt)
        roles = np.array([*seen, deduced, in_doubt & in_a_hand, in_doubt & ~in_a_hand])
        return np.asarray(roles & self._deals.kinds[kind])
