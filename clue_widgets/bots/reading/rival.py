"""How likely a rival's choices would be, in each style and each deal."""

import numpy as np

from ...model.cards import Card
from ...model.view import View
from ..planning import Array
from .deals import Deals
from .knowledge import Knowledge, Role
from .styles import SLIPS, STYLES

_MANY, _FEW, _SOLVED, _VISITS, _HASTE, _DEDUCES, _DARING = (
    np.array([getattr(style, field) for style in STYLES.values()], np.float32)
    for field in ("many", "few", "solved", "visits", "haste", "deduces", "daring")
)
_LIKINGS = np.stack([_SOLVED, _SOLVED, _FEW, _FEW, 0.7 * _FEW + 0.3 * _MANY, _MANY], -1)
"""By style, role, and how many cards of the kind are open."""
_FOR_ROOMS = np.hstack([_VISITS, _SOLVED])
"""By style, and role before and after the room is solved."""
_SKILL = 1.2
"""A question settles the case so many times as often as naming an envelope at random would."""


class Rival:
    """One rival. Their arrays go by style and deal."""

    def __init__(self, view: View, deals: Deals, name: str) -> None:
        self._deals = deals
        self.knows = Knowledge(view, deals, name)
        self.fit: Array = np.ones((len(STYLES), len(deals)))
        """In proportion to the chance of all the choices that have been read."""

    @property
    def envelopes(self) -> Array:
        """How many envelopes they have left."""
        left: Array = self.knows.envelopes[_DEDUCES.astype(int)]
        return left

    @property
    def is_ready(self) -> Array:
        """The chance that they would accuse, if they could."""
        left = self.envelopes
        return np.where(left == 1, 1, _DARING[:, None] / left)

    @property
    def solves_next(self) -> Array:
        """The chance that they have the solution after one more question."""
        return np.minimum(1, _SKILL / self.envelopes)

    def plays_on(self) -> None:
        """They could have accused, and did not."""
        self._weigh(1 - self.is_ready)

    def names(self, kind: int, card: Card) -> None:
        """They choose this card of a kind for a suggestion."""
        roles = self.knows.roles(kind)
        likings = _LIKINGS.take(_open(roles), -1, mode="clip")
        for_it = (likings * (roles & self._deals.mask([card]) != 0)).sum(1)
        for_all = (likings * np.bitwise_count(roles)).sum(1)
        self._weigh(for_it / for_all * len(self._deals.deck.kinds[kind]))

    def moves(self, steps: Array, aims: Array, for_centre: bool) -> None:
        """They make a move. By room, it began so many `steps` away, and may be among its `aims`.

        It is `for_centre` if it suits somebody on the way to accuse.
        """
        roles, rooms = self.knows.roles(2), self._deals.bits[-len(steps) :, None]
        role_of = sum(np.int8(role) * (roles[role] & rooms != 0) for role in Role)
        appeal = _FOR_ROOMS.take(role_of + len(Role) * (_open(roles) == 1), 1)
        appeal *= np.exp(-_HASTE[:, None, None] * steps[:, None], dtype=np.float32)
        ready = self.is_ready
        self._weigh((1 - ready) * appeal[:, aims].sum(1) / appeal.sum(1) + ready * for_centre)

    def _weigh(self, chance: Array) -> None:
        self.fit *= SLIPS + (1 - SLIPS) * chance


def _open(roles: Array) -> Array:
    """How many of some cards could be in the envelope."""
    return np.asarray(np.bitwise_count(roles[Role.OPEN] | roles[Role.UNHELD]))
