"""A quick estimate of what every suggestion would tell.

`Notes.advise` is exact, but can take most of a second early in a game. This takes the three cards
to lie independently of each other, which makes all the suggestions one small tensor product.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from ..deduce import ENVELOPE, Odds
from .planning import Array
from .reading import Reading

_SEVERAL = ({0, 1}, {0, 2}, {1, 2}, {0, 1, 2})
"""The kinds of card that can be shown when more than one player answers."""


def estimate(odds: "Odds | Reading", asked: Sequence[str]) -> tuple[Array, Array]:
    """Two tables by suspect, weapon and room, if these players are asked in this order.

    The first is the expected bits about the envelope. The second is how much of the doubt about
    the named room goes, from 0 to 1.
    """
    joint = _answers(len(asked), odds.notes.everyone_shows)
    for kind in odds.notes.deck.kinds:
        chances = np.array(
            [[float(odds.probability(card, at)) for at in (*asked, ENVELOPE)] for card in kind]
        )
        places = np.column_stack([chances, np.maximum(1 - chances.sum(1), 0)])
        joint = np.moveaxis(np.tensordot(places, joint, 1), 0, 2)
    about_room = joint.reshape(*joint.shape[:-1], 2, 4).sum(-1)
    either_way = about_room.sum(-2)
    doubt = -(either_way * np.log2(np.maximum(either_way, 1e-300))).sum(-1)
    settled = np.where(doubt > 1e-9, _information(about_room) / np.maximum(doubt, 1e-9), 0)
    return _information(joint), settled


def _information(joint: Array) -> Array:
    """The mutual information between the last two axes."""
    apart = joint.sum(-1, keepdims=True) * joint.sum(-2, keepdims=True)
    ratio = np.divide(joint, apart, out=np.ones_like(joint), where=(joint > 0) & (apart > 0))
    return np.asarray(np.maximum((joint * np.log2(ratio)).sum((-1, -2)), 0))


@cache
def _answers(asked: int, everyone_shows: bool) -> Array:
    """By where three cards lie, the chance of each answer, and which of them are in the envelope.

    A card lies with one of the players asked, or in the envelope, or where nobody can show it.
    An answer is one player's card, or none, or one of `_SEVERAL`. Those leave out who showed
    which, which tells little about the envelope and would make a large table's answers thousands.
    """
    table = np.zeros((*[asked + 2] * 3, 3 * asked + 1 + len(_SEVERAL) * everyone_shows, 8))
    for places in product(range(asked + 2), repeat=3):
        hidden = sum(1 << kind for kind, place in enumerate(places) if place == asked)
        showing = sorted({place for place in places if place < asked})
        showing = showing if everyone_shows else showing[:1]
        hands = [[kind for kind, place in enumerate(places) if place == at] for at in showing]
        choices = list(product(*hands))
        for kinds in choices:
            if len(kinds) > 1:
                answer = 3 * asked + 1 + _SEVERAL.index(set(kinds))
            else:
                answer = 3 * showing[0] + kinds[0] if kinds else 3 * asked
            table[(*places, answer, hidden)] += 1 / len(choices)
    return table
