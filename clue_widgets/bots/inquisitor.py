"""A logician with good habits: it asks the most telling question, and gives little away."""

from collections.abc import Sequence
from random import Random

from ..deduce import OverBudget
from ..model.cards import Card
from ..model.errors import NotesError
from ..model.view import View
from .logician import Logician
from .showing import least_telling


class Inquisitor(Logician):
    """Asks whatever `advise` ranks first, shows a card again if it can, and accuses when sure."""

    name = "inquisitor"

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        try:
            advice = view.notes.advise(view.room if len(rooms) == 1 else None)
        except (OverBudget, NotesError):
            return super().suggest(view, rooms, rng)
        return next(question.cards for question in advice if question.cards.room in rooms)

    def show(self, view: View, cards: Sequence[Card], rng: Random) -> str:
        return least_telling(view, cards)
