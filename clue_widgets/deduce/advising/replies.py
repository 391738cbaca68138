"""Who shows which card, given where the three named cards are."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from ..counting.layers import Array
from ..counting.weights import Model

Suggestion = tuple[int, int, int]
"""The bits of a suspect, a weapon and a room."""
Ending = tuple[tuple[int, int], ...]
"""Each reply to a suggestion, in the order of asking: a seat, and the kind of card shown."""

_KINDS = range(3)
_AT_RANDOM = np.array([[held >> kind & 1 for kind in _KINDS] for held in range(8)], float)
_AT_RANDOM[0, 0] = 1
_AT_RANDOM /= _AT_RANDOM.sum(1, keepdims=True)


class Outcome(NamedTuple):
    """What one suggestion would tell."""

    bits: float
    chances: Sequence[float] | Array
    """The chance of each of `Replies.endings`."""
    exact: bool = True


class Replies:
    """The rule for answering one player's suggestions.

    A *placing* is the holder of each of the three cards, as one number. At most one player then
    has a choice of cards, so a placing has up to three endings: one for each kind they might show.
    """

    def __init__(self, asked: Sequence[int], model: Model) -> None:
        self.asked, self._model = asked, model
        self.face_up = len(model.header.holders)
        """The holder of a card that was never dealt. The one before it is the envelope."""
        self.holders = self.face_up + 1
        self.kinds = model.header.kinds
        self.by_function = callable(model.refuter)
        """Whether a choice of card can depend on which cards were named."""
        self._most = 3 if model.header.everyone_shows else 1

    @cached_property
    def endings(self) -> list[Ending]:
        """Every way that a suggestion can end. In the last, nobody shows."""
        singles = list(product(self.asked, _KINDS))
        found: list[Ending] = [(reply,) for reply in singles]
        for ending in found:
            if len(ending) < self._most:
                later = singles[3 * self.asked.index(ending[-1][0]) + 3 :]
                shown = [kind for _, kind in ending]
                found += [(*ending, reply) for reply in later if reply[1] not in shown]
        return [*found, ()]

    def placing(self, suspect: Array, weapon: Array, room: Array) -> Array:
        """The placings in which these holders have the three cards."""
        return np.asarray((suspect * self.holders + weapon) * self.holders + room)

    def branches(self, cards: Suggestion, placings: Array) -> tuple[Array, Array]:
        """By placing and by the kind of card chosen, the number of the ending and its chance."""
        endings, choices = (table.take(placings, 0) for table in self._table)
        chances = _AT_RANDOM
        if self.by_function:
            chances = chances.copy()
            for held in set(choices.tolist()) - {0}:
                choice = self._model.choice(sum(cards[k] for k in _KINDS if held >> k & 1))
                chances[held] = [choice.get(card, 0) for card in cards]
        return endings, chances.take(choices, 0)

    @cached_property
    def _table(self) -> tuple[Array, Array]:
        """By placing, its endings, and a mask of the kinds that are chosen between."""
        number = {ending: index for index, ending in enumerate(self.endings)}
        endings, choices = [], []
        for places in product(range(self.holders), repeat=3):
            showing = [seat for seat in self.asked if seat in places][: self._most]
            chooser = max(showing, key=places.count, default=None)
            choices.append(sum(1 << kind for kind in _KINDS if places[kind] == chooser))
            shown = (
                tuple((seat, k if places[k] == seat else places.index(seat)) for seat in showing)
                for k in _KINDS
            )
            endings.append([number[ending] for ending in shown])
        return np.array(endings), np.array(choices)


def information(joint: Array) -> float:
    """In bits, what the row tells about the column, given the weight of each pair."""
    rows, columns = joint.nonzero()
    joint = joint / joint.sum()
    both = joint[rows, columns]
    bits = float(both @ np.log2(both / joint.sum(1)[rows] / joint.sum(0)[columns]))
    return bits if bits >= 1e-13 else 0.0
