"""Perfect logic and no probability: it knows all that is certain, and guesses nothing."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Action
from ..model.cards import Card
from ..model.plan import CENTRE
from ..model.view import View
from .base import Bot
from .certain import candidates, solution
from .travel import toward


class Logician(Bot):
    """Makes every certain deduction, asks at random about what is open, and accuses when sure."""

    name = "logician"

    def worth_naming(self, view: View) -> list[list[Card]]:
        """The suspects, weapons and rooms that could still be in the envelope.

        For a kind that is solved, it is the cards that no rival can show: naming one of those
        leaves a rival no way to answer but with a card of another kind.
        """
        mine = (*view.hand, *view.face_up)
        return [
            left if len(left) > 1 else [card for card in kind if card in left or card in mine]
            for kind, left in zip(view.deck.kinds, candidates(view), strict=True)
        ]

    def move(self, view: View, rng: Random) -> Action:
        return toward(view, [CENTRE] if solution(view) else self.worth_naming(view)[2])

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        suspects, weapons, useful_rooms = self.worth_naming(view)
        best_rooms = [room for room in rooms if room in useful_rooms] or rooms
        return rng.choice(suspects), rng.choice(weapons), rng.choice(best_rooms)

    def call(self, view: View, rng: Random) -> str:
        return rng.choice(max(candidates(view), key=len))

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        return solution(view)
