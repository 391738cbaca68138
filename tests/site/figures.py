"""What must come out the same in any Python. It is run here and under Pyodide, where NumPy's
default integer has 32 bits and a set has another order."""

import json
from pathlib import Path

import clue_widgets as clue

LARGEST_DECK = clue.Deck(*([f"{kind}{n}" for n in range(12)] for kind in "SWR"))


class Chatty(clue.Novice):
    games = 0

    def __init__(self):
        super().__init__()
        Chatty.games += 1

    def choose(self, view, rng):
        print("thinking")
        if view.turn > 11 or Chatty.games > 1:
            raise SystemExit("tired")
        return super().choose(view, rng)


def positions(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def counts(position):
    notes = clue.Notes.parse(position["notes"])
    odds, cards = notes.odds(), [card for card in notes.deck.cards if card not in notes.face_up]
    table = {str(card): {str(h): odds.count(card, h) for h in notes.holders} for card in cards}
    return {"deals": odds.deals, "counts": table}


def seeded():
    """What a link's seed decides, and what draws on more than 32 cards."""
    game = clue.Game(4, 7, bots=["novice", "logician", "inquisitor", "sleuth"])
    game.run()
    wide = clue.Notes("Ann, Bo, Cy, Di", deck=LARGEST_DECK, face_down=1)
    wide = wide.add("Ann suggests S1, W1, R11; Di shows a card")
    advice = wide.advise("R10", asker="Ann")
    return {
        "game": game.code,
        "puzzles": [str(clue.puzzle(level, 7).notes) for level in (1, 2, 3, 4)],
        "deals": str(wide.odds().sample(3, seed=1)),
        "advice": [advice.exact, round(next(iter(advice)).bits, 6)],
    }


def contest():
    return clue.tournament([Chatty, "novice", "logician"], 6, seed=1, workers=1)
