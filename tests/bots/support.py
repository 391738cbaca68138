"""Positions and rules that the tests of bots share."""

from unittest.mock import patch

import clue_widgets as clue
from clue_widgets.bots import reading
from tests.support import SOLUTION, put, set_table

CONTEST = clue.Rules(board=False, deal_leftovers=True, accuse_anywhere=True)
FOR_TWO = {
    "envelope": SOLUTION,
    "Scarlet": ["Scarlet", "Mustard", "Candlestick", "Knife", "Kitchen", "Ballroom", "Hall"],
    "face down": ["Peacock", "Wrench", "Study", "Lounge"],
}

with_few_deals = patch.object(reading, "DEALS", 200)
"""For tests that ask whether the sleuth copes, and not how well. Few deals make that harder."""


def for_two(**options):
    game = clue.Game(2, 1, clue.Rules(face_down=4, **options), deal=FOR_TWO)
    return turn_of(game, "Scarlet")


def turn_of(game, player, room=None):
    phase = clue.Phase.START if game.view().board else clue.Phase.SUGGEST
    set_table(game, current=player, to_act=player, phase=phase)
    if room:
        put(game, **{player: room})
    return game


def ask(game, player, *cards):
    """Give a player the turn, and have them suggest: on a board, by staying in the room."""
    turn_of(game, player, cards[2] if game.view().board else None).suggest(*cards)
    if game.view().phase is clue.Phase.REFUTE:
        game.apply(game.legal_actions()[0])
