"""Notes from whole games between bots, by default with the 30 cards of the manor edition."""

from itertools import product
from typing import NamedTuple

from clue_widgets import Edition, Game, Rules

RULES = {
    "usual rules": {},
    "everyone shows": {"everyone_shows": True},
    "4 face down": {"face_down": 4},
}
BOTS = "random", "novice", "logician"
TABLES = range(3, 11)
MOST_TURNS = 100
"""With no board, nobody can look at the face-down cards, so those games may never end."""


class Position(NamedTuple):
    rules: str
    players: int
    suggestions: int
    seated: bool
    text: str


def positions(seed=0, edition="manor", variants=RULES, tables=TABLES, every=1):
    """One game for each rule, bot and table, seen by the player to act and by a spectator.

    There is no board, so nearly every turn is a suggestion. Notes are taken `every` few turns.
    """
    for number, (name, bot, players) in enumerate(product(variants, BOTS, tables)):
        rules = Rules(edition=Edition.named(edition), board=False, **RULES[name])
        game = Game(players, seed=1000 * seed + number, rules=rules, bots=bot)
        game.run(turns=number % every)
        while not game.is_over and game.turn <= MOST_TURNS:
            for seat in (game.to_act, None):
                notes = game.view(seat).notes
                yield Position(name, players, len(notes.entries), bool(seat), str(notes))
            game.run(turns=every)
