"""Each bot beats three of the one below it. A fair share would be a quarter of the games."""

from itertools import pairwise, product

import pytest

import clue_widgets as clue
from clue_widgets.bots import BOTS
from tests.bots.support import CONTEST

# The rules of each deal. The novice's edge is in where it walks, and the inquisitor's is
# greatest where it may name any room.
DEALS = {
    "novice": [None] * 2,
    "logician": [None] * 3,
    "inquisitor": [CONTEST] * 8,
    "sleuth": [CONTEST, None] * 5,
}


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BOTS)))
def test_the_bots_are_in_order_of_strength(weaker, stronger):
    won = []
    for (seed, rules), seat in product(enumerate(DEALS[stronger]), range(4)):
        game = clue.Game(4, seed, rules, [stronger if n == seat else weaker for n in range(4)])
        game.run()
        won.append(game.winner == game.players[seat])
    assert sum(won) > len(won) / 3
