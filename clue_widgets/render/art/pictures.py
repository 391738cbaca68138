"""Pictures for cards and screens."""

from ...model.cards import Card
from .palette import OXBLOOD, PANEL, PARCHMENT, colour, initial, ink
from .svg import document, lettered, rect, text


def icon(card: Card) -> str:
    """A square picture of a card."""
    letter = lettered(text(initial(card), 50, 50, 50, fill=ink(card)))
    return document(100, 100, rect(0, 0, 100, 100, fill=colour(card)) + letter)


def card_back() -> str:
    """The back of a card."""
    return document(100, 140, rect(0, 0, 100, 140, fill=OXBLOOD))


def envelope() -> str:
    """The opened envelope."""
    return document(200, 120, rect(0, 0, 200, 120, fill=PARCHMENT))


def facade() -> str:
    """The house at night, from the drive."""
    return document(1200, 360, rect(0, 0, 1200, 360, fill=PANEL))
