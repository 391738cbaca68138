"""Which deal each game has and who sits where. It all follows from the seed."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..bots import Bot
from ..model.options import Rules
from ..rules.luck import seeded, shuffled
from ..session.game import Game


@dataclass(frozen=True)
class Schedule:
    """All that a process needs to play any game of a tournament."""

    names: tuple[str, ...]
    packed: tuple[bytes, ...]
    """The pickled bots, parallel to `names`."""
    seed: int
    rules: Rules
    time_limit: float
    turn_cap: int

    @property
    def loading_limit(self) -> float:
        """The seconds that a bot may take to load, which may import libraries."""
        return max(60.0, self.time_limit)

    def load(self, entrant: int, announce: Callable[[str], None]) -> Bot | type[Bot]:
        """Run a bot's code, as only a worker may. `announce` is told of any line about to run."""
        bot: Bot | type[Bot] = pickle.loads(self.packed[entrant])
        return bot

    def enter(self, entrant: int) -> None:
        """Make the worker ready to run this bot's code. A tournament's bots need nothing."""

    def deal(self, number: int) -> int:
        """The seed of a game. Each is played once for every seat at the table."""
        # Fifteen digits survive a spreadsheet and JavaScript.
        return seeded(self.seed)(f"deal/{number // len(self.names)}", 10**15)

    def seating(self, number: int) -> list[int]:
        """The entrant in each seat. They rotate within a deal, and change neighbours between."""
        deal, turned = divmod(number, len(self.names))
        order = shuffled(range(len(self.names)), seeded(self.seed), f"seats/{deal}")
        return order[turned:] + order[:turned]

    def game(
        self, number: int, bots: Sequence[Bot | None] | None = None, moves: Iterable[int] = ()
    ) -> Game:
        """A game after some moves, each given as its index among the legal actions."""
        game = Game(len(self.seating(number)), self.deal(number), self.rules, bots)
        for move in moves:
            game.apply(game.legal_actions()[move])
        return game
