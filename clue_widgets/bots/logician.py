"""Perfect logic and no probability: it knows all that is certain, and guesses nothing."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Action
from ..model.cards import Card
from ..model.plan import CENTRE
from ..model.view import View
from .base import Bot
from .travel import head_for


class Logician(Bot):
    """Makes every certain deduction, asks at random about what is open, and accuses when sure."""

    name = "logician"

    def worth_naming(self, view: View) -> list[list[Card]]:
        """The suspects, weapons and rooms that could still be in the envelope.

        For a kind that is solved, it is the cards that no rival can show: naming one of those
        leaves a rival no way to answer but with a card of another kind.
        """
        possible = view.notes.facts().possible()
        unanswerable = (*possible, *view.hand, *view.face_up)
        choices = []
        for kind in view.deck.kinds:
            left = [card for card in kind if card in possible]
            choices.append(left if len(left) > 1 else [c for c in kind if c in unanswerable])
        return choices

    def move(self, view: View, rng: Random) -> Action:
        solved = view.notes.facts().solution
        return head_for(view, [CENTRE] if solved else self.worth_naming(view)[2])

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        suspects, weapons, useful_rooms = self.worth_naming(view)
        best_rooms = [room for room in rooms if room in useful_rooms] or rooms
        return rng.choice(suspects), rng.choice(weapons), rng.choice(best_rooms)

    def call(self, view: View, rng: Random) -> str:
        possible = view.notes.facts().possible()
        left = ([card for card in kind if card in possible] for kind in view.deck.kinds)
        return rng.choice(max(left, key=len))

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        return view.notes.facts().solution
