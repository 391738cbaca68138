"""What a seat knows for sure about the envelope, with any deck."""

from random import Random

from ..model.cards import Card, Triple
from ..model.errors import NotesError
from ..model.view import View
from . import leads
from .novice import Novice, unanswered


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


def undealt(view: View) -> set[Card]:
    """The cards known to be either face down or in the envelope. Empty if none is face down."""
    if not view.rules.face_down:
        return set()
    try:
        notes = view.notes
    except NotesError:
        return unanswered(view)
    hands = map(notes.facts().possible, notes.players)
    return set(view.deck.cards).difference(view.face_up, *hands)


def accusation(view: View, rng: Random) -> Triple | None:
    """The solution, or else a guess if nothing more can ever be learnt."""
    return rng.choice(left) if (left := guesses(view)) else solution(view)


def guesses(view: View) -> list[Triple]:
    """The envelopes that are left if nothing more can ever be learnt. Otherwise none."""
    return leads.guesses(view, candidates(view), undealt(view)) if leads.never_looks(view) else []
