"""A question tried out in each of a reading's deals, and valued by the chance of winning after it.

Bits count all knowledge alike. In a race, an answer that may end the game at once is worth more.
"""

from collections.abc import Sequence

import numpy as np

from ..model.cards import Triple
from ..model.view import ENVELOPE
from .planning import Array
from .reading import Reading

LOSS_PER_BIT = 0.25
"""Each bit that is still to be learnt costs about this share of the chance of winning."""


def chances_of_winning(
    reading: Reading, questions: Sequence[Triple], asked: Sequence[str], safety: float
) -> Array:
    """For each question, about how likely I am to win if I ask it of these players.

    After the answer I accuse, or else play on and get another turn with the chance `safety`.
    """
    envelopes, envelope = np.unique(reading.deals.hand(ENVELOPE), return_inverse=True)
    wins = []
    for cards in questions:
        answers, answer = np.unique(_answers(reading, cards, asked), return_inverse=True)
        joint = np.zeros((len(answers), len(envelopes)))
        np.add.at(joint, (answer, envelope), reading.weights)
        chance = joint.sum(1)
        given = joint / chance[:, None]
        doubt = -(given * np.log2(np.maximum(given, 1e-300))).sum(1)
        playing_on = 0.95 * safety * np.exp(-LOSS_PER_BIT * doubt)
        wins.append((chance * np.maximum(given.max(1), playing_on)).sum())
    return np.array(wins)


def _answers(reading: Reading, cards: Triple, asked: Sequence[str]) -> Array:
    """In each deal, a number that stands for who shows which card."""
    deals = reading.deals
    answers = np.zeros(len(deals), np.int64)
    for seat, player in enumerate(asked):
        shown = deals.favourite(deals.hand(player), cards)
        which = sum(n * (shown == deals.mask([card])) for n, card in enumerate(cards, 1))
        answers += which * 4**seat * (reading.notes.everyone_shows | (answers == 0))
    return answers
