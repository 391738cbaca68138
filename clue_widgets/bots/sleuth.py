"""The strongest bot: it reads its rivals, plans its trips, and gambles when the odds are good."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import TYPE_CHECKING

from ..deduce import OverBudget
from ..model.actions import Action
from ..model.cards import Card
from ..model.errors import NotesError
from ..model.table import Phase
from ..model.view import View
from .certain import guesses, solution
from .leads import never_looks
from .logician import Logician
from .showing import least_telling

if TYPE_CHECKING:
    from ..deduce import Odds
    from .outlook import Outlook
    from .reading import Reading


class Sleuth(Logician):
    """Weighs the deals by how its rivals play, and does whatever should finish soonest."""

    name = "sleuth"

    def hunches(self, view: View) -> dict[tuple[Card, str], float]:
        """How much likelier each rival's play makes it that a player holds a card."""
        return dict(_read(view).hunches)

    def threats(self, view: View) -> dict[str, float]:
        """The rivals who may have the solution in their next turn, each with the chance of it."""
        return dict(_read(view).threats)

    def good_odds(self, view: View) -> float:
        """The chance of being right at which it accuses, unless a rival is about to win."""
        # In a crowd, playing on seldom wins, so a longer shot is worth taking.
        odds = 0.95 - 0.12 * max(0, len(view.players) - 6)
        # It is too if rivals are close behind, and accusing takes time.
        return odds if view.rules.accuse_anywhere else odds * sqrt(_read(view).calm)

    def _odds(self, view: View) -> "Odds | Reading":
        """The reading, unless hunches of a subclass replace it, or only proof will do."""
        reading, hunches = _read(view), self.hunches(view)
        may_gamble = _rivals(view) and self.good_odds(view) < 1
        if hunches == reading.hunches and may_gamble and len(reading.solutions) > 1:
            return reading
        return view.notes.odds("random", weights=hunches)

    def _outlook(self, view: View) -> "Outlook | None":
        """The odds and what they make each choice worth. Without them, it plays as a logician."""
        from .outlook import Outlook

        try:
            return Outlook(view, self._odds(view), self.threats(view))
        except (OverBudget, NotesError):
            return None

    def _is_sure_enough(self, view: View, outlook: "Outlook", safety: float = 1.0) -> bool:
        rivals = _rivals(view)
        if never_looks(view):
            if guesses(view):
                return True
            # Each rival gets one guess. It is a race only if they could use up all that there are.
            if rivals >= round(outlook.guesses):
                return outlook.chance * outlook.guesses >= self.good_odds(view)
        # With nobody left to race, there is no reason to gamble.
        return outlook.chance >= (self.good_odds(view) * safety if rivals else 1.0)

    def move(self, view: View, rng: Random) -> Action:
        from .planning import best_move

        if not (outlook := self._outlook(view)):
            return super().move(view, rng)
        searching = view.rules.accuse_anywhere or not self._is_sure_enough(view, outlook)
        accusing = self._is_sure_enough(view, outlook, outlook.safety)
        return best_move(view, *outlook.places(searching, accusing))[0]

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        if not (outlook := self._outlook(view)):
            return super().suggest(view, rooms, rng)
        return rng.choice(outlook.best_questions(rooms))

    def show(self, view: View, cards: Sequence[Card], rng: Random) -> str:
        return least_telling(view, cards)

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        # Where an accusation may follow a suggestion, any gamble can wait for the answer.
        can_wait = view.rules.accuse_anywhere and view.phase is not Phase.MAY_ACCUSE
        if can_wait or solution(view) or not (outlook := self._outlook(view)):
            return super().accuse(view, rng)
        return outlook.likeliest if self._is_sure_enough(view, outlook, outlook.safety) else None


def _rivals(view: View) -> int:
    return len(view.players) - len(view.out) - 1


def _read(view: View) -> "Reading":
    from .reading import read  # It needs NumPy, which is slow to load.

    return read(view)
