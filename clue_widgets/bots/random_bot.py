"""The baseline: no plan at all."""

from collections.abc import Sequence
from random import Random

from ..model.actions import Accuse, Action, EndTurn, Move
from ..model.plan import Square
from ..model.view import View
from .base import Bot
from .certain import accusation


class RandomBot(Bot):
    """Plays any legal move, except that it accuses only when it is sure, or can learn no more."""

    name = "random"

    def choose(self, view: View, rng: Random) -> Action:
        action = super().choose(view, rng)
        # The other decisions are random already, but a Bot never declines to suggest.
        if EndTurn() in view.legal_actions and not isinstance(action, Accuse):
            choices = sum(not isinstance(other, Accuse) for other in view.legal_actions)
            return EndTurn() if rng.randrange(choices) == 0 else action
        return action

    def move(self, view: View, rng: Random) -> Action:
        # All corridor squares count as one choice, or it would seldom find a door.
        actions = [action for action in view.legal_actions if not isinstance(action, Accuse)]
        walks = [a for a in actions if isinstance(a, Move) and isinstance(a.to, Square)]
        others = [a for a in actions if not (isinstance(a, Move) and isinstance(a.to, Square))]
        return rng.choice([*others, rng.choice(walks)] if walks else others)

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        return accusation(view, rng)
