"""What a seat knows for sure about the envelope, with any deck."""

from ..model.cards import Card, Triple
from ..model.errors import NotesError
from ..model.view import View
from .novice import Novice

MOST_CARDS_FOR_ODDS = 27
"""With a larger deck, odds take too much time and memory for a move."""


def candidates(view: View) -> list[list[Card]]:
    """The suspects, weapons and rooms that could be in the envelope."""
    try:
        possible = view.notes.facts().possible()
    except NotesError:  # Notes cannot hold this deck, which leaves crossing off.
        return Novice().candidates(view)
    return [[card for card in kind if card in possible] for kind in view.deck.kinds]


def solution(view: View) -> Triple | None:
    """The envelope, once it is certain."""
    left = [card for kind in candidates(view) for card in kind]
    return Triple(*left) if len(left) == 3 else None
