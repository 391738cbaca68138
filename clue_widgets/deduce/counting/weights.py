"""Models that make some deals likelier than others: a refuter's choice, and soft evidence."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, Literal, NamedTuple

from ...model.cards import Card, Hand
from ...model.errors import ClueError
from ...model.names import quoted
from ..errors import Conflict, OverBudget
from ..logic.evidence import bits
from ..logic.premises import Premises
from ..notation.entries import Entry
from ..notation.header import Header

Refuter = Literal["random"] | Callable[[Hand], Mapping[Any, Any] | Sequence[Any] | str]
"""A function gets the two or three matching cards that a player holds. It returns the chance
of showing each, as a mapping or in order, or else the one card that is always shown."""
Weights = Mapping[tuple[Any, str], float]
"""For a card and a holder, a factor on the weight of every deal that puts the card there."""

IMPOSSIBLE = -math.inf


class Factor(NamedTuple):
    """A weight on one holder's hand that depends only on which of `cards` it includes."""

    holder: int
    cards: int
    logs: Mapping[int, float]
    """The logarithm of the weight for each part of `cards`, so that long games cannot underflow.
    A part that is not listed weighs 1."""


class Model:
    """Premises, and how the deals that fit them are weighed: a refuter, and soft weights."""

    def __init__(
        self, premises: Premises, refuter: Refuter | None, weights: Weights | None
    ) -> None:
        if not (refuter is None or callable(refuter) or refuter == "random"):
            raise ClueError(
                f'Set refuter to "random" or a function of the matching cards, '
                f"not {quoted(refuter)}."
            )
        self.premises, self.header, self.refuter = premises, premises.header, refuter
        self.soft = tuple(_soft_factors(self.header, {} if weights is None else weights))
        self.is_weighted = refuter is not None or weights is not None
        self._choices: dict[int, dict[int, float]] = {}

    @property
    def assumption(self) -> str:
        """The model in a sentence."""
        if self.refuter is None and not self.soft:
            return (
                "Every deal that fits the notes counts as equally likely. This assumes that "
                "a player's choice of which card to name or show tells you nothing."
            )
        if self.refuter is None:
            showing = "a player's choice of which card to show tells you nothing"
        else:
            how = "as the given function says" if callable(self.refuter) else "at random"
            showing = f"a player who could show several cards picks one {how}"
        if self.soft:
            return f"Deals count by the weights given. This assumes that {showing}."
        return f"This assumes that {showing}, and that the cards a player names tell you nothing."

    def choice(self, matching: int) -> dict[int, float]:
        """The chance that each card is shown by a player who holds just these of the three."""
        if matching not in self._choices:
            cards = list(bits(matching))
            if len(cards) > 1 and callable(self.refuter):
                hand = self.header.cards(matching)
                chances = self._checked(hand, self.refuter(hand))
            else:
                chances = [1 / len(cards) for _ in cards]
            self._choices[matching] = dict(zip(cards, chances, strict=True))
        return self._choices[matching]

    def _checked(self, hand: Hand, answer: object) -> list[float]:
        given = {answer: 1} if isinstance(answer, str) else answer
        chances: list[object] = []
        if isinstance(given, Mapping):
            by_card = {self.header.deck.card(name): chance for name, chance in given.items()}
            if not any(chance for card, chance in by_card.items() if card not in hand):
                chances = [by_card.get(card, 0) for card in hand]
        elif isinstance(given, Iterable):
            chances = list(given)
        numbers = [float(x) for x in chances if isinstance(x, Real) and 0 <= float(x) <= 1]
        if not len(hand) == len(chances) == len(numbers) or abs(sum(numbers) - 1) > 1e-9:
            raise ClueError(
                f"For a player who holds {hand}, the refuter function gave {quoted(answer)}. "
                "Return one of those cards, or a chance for each that adds up to 1."
            )
        return [number / sum(numbers) for number in numbers]

    def factors(self, entries: Iterable[Entry]) -> list[Factor]:
        """Every weight on a deal. The writer's own choices tell the writer nothing."""
        if self.refuter is None:
            return list(self.soft)
        header = self.header
        tables: dict[tuple[int, int], dict[int, float]] = {}
        for entry, refuter, card in ((e, *reply) for e in entries for reply in e.replies):
            if card and refuter != header.me:
                named, shown = header.mask(entry.cards), header.bit[card]
                logs = tables.setdefault((header.seat[refuter], named), {})
                for others in (*bits(named ^ shown), named ^ shown):
                    held = shown | others
                    logs[held] = logs.get(held, 0) + _log(self.choice(held)[shown])
        return [*self.soft, *(Factor(*key, logs) for key, logs in tables.items())]


def check_total(total: float, any_deal: bool) -> None:
    """Refuse a total weight, relative to each holder's heaviest hand, that floats cannot divide."""
    if not any_deal:
        raise Conflict(
            "The refuter function or the weights give no chance to any deal that fits the notes. "
            'Try refuter="random", or weights above zero.'
        )
    if total < 1e-250:
        raise OverBudget(
            "The weights are too lopsided to add up accurately. Use milder ones, or none."
        )


def _soft_factors(header: Header, weights: Weights) -> Iterable[Factor]:
    example = 'as in weights={("Rope", "Bo"): 0.5}'
    if not isinstance(weights, Mapping):
        raise ClueError(f"Give a weight for each card and holder, {example}.")
    for cell, weight in weights.items():
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise ClueError(f"{quoted(cell)} is not a card and a holder, {example}.")
        if not isinstance(weight, Real) or not 0 <= weight < 1e300:
            raise ClueError(f"A weight is a finite number from 0 up, not {quoted(weight)}.")
        card: Card = header.deck.card(cell[0])
        bit = header.bit[card]
        yield Factor(header.seat[header.holder(cell[1])], bit, {bit: _log(float(weight))})


def _log(weight: float) -> float:
    return math.log(weight) if weight else IMPOSSIBLE
