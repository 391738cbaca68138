"""The table that the lessons sit at, and its evidence as clauses."""

from collections.abc import Iterable, Mapping
from functools import cache

from ..deduce import ENVELOPE, Notes
from ..deduce.counting.weights import Refuter
from ..model.cards import Hand
from ..model.errors import ClueError
from ..model.looks import KINDS, Kind
from ..model.names import counted, listed, quoted

PLAYERS = ("Ann", "Bo", "Cy")
NAMED = ("Plum", "Rope", "Hall")


@cache
def opening() -> Notes:
    """Ann's notes before anyone has spoken. She holds two cards of each kind."""
    hand = ("Scarlet", "Mustard", "Candlestick", "Knife", "Kitchen", "Ballroom")
    return Notes(PLAYERS, "Ann", hand)


def by_kind(counts: Iterable[int]) -> str:
    """Such as "2 suspects, 1 weapon and 3 rooms"."""
    return listed(map(counted, counts, KINDS))


def prefers(*kinds: str) -> Refuter:
    """A refuter who always shows the kind that comes first in this order."""
    return lambda cards: min(cards, key=lambda card: kinds.index(card.kind))


def in_proportion(likings: Mapping[Kind, int]) -> Refuter:
    """A refuter who picks among the matching cards in proportion to a liking for each kind."""

    def shares(cards: Hand) -> list[float]:
        total = sum(likings[card.kind] for card in cards)
        return [likings[card.kind] / total for card in cards]

    return shares


def clauses(notes: Notes) -> list[set[str]]:
    """What some notes report, as clauses: sets of statements such as "Bo lacks Rope".

    These are the cards in sight and the event lines. The rules of the game are left out.
    """
    if not isinstance(notes, Notes):
        raise ClueError(f"Give the notes as clue.Notes.parse(text), not {quoted(notes)}.")
    found = [{f"{notes.me} has {card}"} for card in notes.hand]
    if notes.me:
        unheld = (card for card in notes.deck.cards if card not in notes.hand)
        found += [{f"{notes.me} lacks {card}"} for card in unheld]
    found += [{f"{holder} lacks {card}"} for card in notes.face_up for holder in notes.holders]
    for entry in notes.entries:
        found += [{f"{player} lacks {card}"} for player in entry.passed for card in entry.cards]
        if entry.refuter:
            shown = [entry.shown] if entry.shown else entry.cards
            found.append({f"{entry.refuter} has {card}" for card in shown})
        elif entry.verb == "accuses" and not entry.right:
            found.append({f"{ENVELOPE} lacks {card}" for card in entry.cards})
        elif entry.verb != "suggests":
            holder = ENVELOPE if entry.verb == "accuses" else entry.player
            verb = "lacks" if entry.verb == "lacks" else "has"
            found += [{f"{holder} {verb} {card}"} for card in entry.cards]
    return found
