"""Many deals at once. A set of cards is a mask, in which bit `i` stands for `deck.cards[i]`."""

from collections.abc import Iterable
from itertools import product
from random import Random

import numpy as np

from ...deduce.counting.odds import sample_masks
from ...model.cards import Card
from ...model.view import View
from ..planning import Array


class Deals:
    """Deals that fit a seat's notes. The same notes always give the same deals."""

    def __init__(self, view: View, count: int) -> None:
        self.deck, self.holders, odds = view.deck, view.holders, view.notes.odds("random")
        self._bit = {card: 1 << number for number, card in enumerate(self.deck.cards)}
        narrowest = np.int32 if len(self.deck) < 32 else np.int64
        self.hands: Array = sample_masks(odds, count, Random(0)).T.astype(narrowest, order="C")
        """By holder and deal, a mask."""
        self.bits: Array = np.array(list(self._bit.values()), narrowest)
        self.kinds: Array = np.array([self.mask(kind) for kind in self.deck.kinds], narrowest)
        self._favour = np.random.default_rng(0).random((len(self.deck), count), np.float32)
        self._favour[[self.deck.cards.index(card) for card in view.seen]] += 1

    def __len__(self) -> int:
        return len(self.hands[0])

    def mask(self, cards: Iterable[Card]) -> int:
        """Some distinct cards as a mask."""
        return sum(self._bit[card] for card in cards)

    def cards(self, mask: int) -> list[Card]:
        """The cards of a mask."""
        return [card for card, bit in self._bit.items() if bit & mask]

    def hand(self, holder: str) -> Array:
        """What a holder has in each deal."""
        hand: Array = self.hands[self.holders.index(holder)]
        return hand

    def favourite(self, hand: Array, among: Iterable[Card]) -> Array:
        """In each deal, the one of these cards that a hand would show, or 0 if it has none.

        Players are taken to show the same cards whenever they can: first those that I have seen.
        """
        best, shown = np.zeros(len(self), np.float32), np.zeros_like(hand)
        for card in among:
            favour = self._favour[self.deck.cards.index(card)] * (hand & self._bit[card] != 0)
            shown[favour > best] = self._bit[card]
            best = np.maximum(best, favour)
        return shown

    def chances(self, weights: Array) -> dict[tuple[Card, str], float]:
        """For a card and a holder, the share of the weight that puts the card there."""
        holds = (self.hands & self.bits[:, None, None]) != 0
        chances = np.einsum("chd,d->ch", holds, weights / weights.sum()).ravel().tolist()
        return dict(zip(product(self.deck.cards, self.holders), chances, strict=True))
