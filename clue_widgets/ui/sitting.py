"""One game as the app holds it."""

from dataclasses import dataclass, field

from ..session.game import Game
from .sheet.pad import Pad


@dataclass
class Sitting:
    """A game, who plays it by clicking, what they wrote down, and the game it branched from."""

    game: Game
    humans: frozenset[str]
    pad: Pad = field(default_factory=Pad)
    original: "Sitting | None" = None

    @classmethod
    def of(cls, game: Game) -> "Sitting":
        """A game in which the humans have the seats without a bot."""
        return cls(game, frozenset(game.players) - set(game.bots))

    @property
    def own_seat(self) -> str | None:
        """The seat that whoever is at the screen may always see: the only human's, if any."""
        return next(iter(self.humans)) if len(self.humans) == 1 else None

    def roles(self) -> dict[str, str]:
        """Who plays each seat, in a word."""
        roles = dict.fromkeys(self.game.players, "bot")
        roles |= {player: bot.name for player, bot in self.game.bots.items()}
        return roles | dict.fromkeys(self.humans, "you" if self.own_seat else "human")
