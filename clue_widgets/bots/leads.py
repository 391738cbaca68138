"""What is left to find out when cards lie face down, and the guess that ends a cold case.

A card that is in no hand may then be in the envelope or face down. Asking cannot tell which: only
looking can, and without a board nobody looks.
"""

from collections.abc import Container, Sequence
from itertools import product

from ..model.cards import Card, Triple
from ..model.events import Accused
from ..model.view import View

Kinds = Sequence[Sequence[Card]]
"""Some suspects, some weapons and some rooms."""


def untested(candidates: Kinds, in_no_hand: Container[Card]) -> list[list[Card]]:
    """Of each kind that is not solved, the candidates that a rival might yet show."""
    return [[c for c in left if len(left) > 1 and c not in in_no_hand] for left in candidates]


def never_looks(view: View) -> bool:
    """Whether some cards stay face down to the end, so that the game is won by a guess."""
    return bool(view.rules.face_down) and not view.board


def guesses(view: View, candidates: Kinds, in_no_hand: Container[Card]) -> list[Triple]:
    """The envelopes that are left once asking can tell no more, and none until then.

    They are equally likely, since each differs from the rest only in which cards lie face down.
    """
    if any(untested(candidates, in_no_hand)):
        return []
    tried = {event.cards for event in view.events if type(event) is Accused}
    return [Triple(*cards) for cards in product(*candidates) if cards not in tried]
