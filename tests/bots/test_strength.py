"""Each bot beats three of the one below it. A fair share would be a quarter of the games."""

from itertools import pairwise

import pytest

import clue_widgets as clue
from clue_widgets.bots import BOTS
from tests.bots.support import CONTEST

# With no board, even the random bot gets to ask in every turn, and the novice has no edge.
TABLES = {
    "novice": (None, 8),
    "logician": (None, 12),
    "inquisitor": (CONTEST, 32),
    "sleuth": (CONTEST, 28),
}


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BOTS)))
def test_the_bots_are_in_order_of_strength(weaker, stronger):
    (rules, games), wins = TABLES[stronger], 0
    for seed in range(games):
        bots = [stronger if seat == seed % 4 else weaker for seat in range(4)]
        game = clue.Game(4, seed, rules, bots)
        game.run()
        wins += game.winner == game.players[seed % 4]
    print(wins)
    assert wins >= 0.4 * games
