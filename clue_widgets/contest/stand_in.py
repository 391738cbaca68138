"""Who takes the seat of a bot that fails in a league."""

from random import Random

from ..bots import Novice
from ..model.view import View


class StandIn(Novice):
    """Moves, asks and answers as a novice does, but never accuses: the others decide the game."""

    name = "stand-in"

    def accuse(self, view: View, rng: Random) -> None:
        return None
