"""What has left the screen but is not lost."""

from collections.abc import Callable
from functools import partial

from ..deduce.casebook import Casebook
from .address import Setting
from .sitting import Sitting

_MOST_GAMES = 5


class Shelf:
    """The last few games that another replaced, and the real table's notes."""

    def __init__(self) -> None:
        self.casebook: Casebook | None = None
        self._games: list[tuple[Sitting, Setting]] = []

    @property
    def latest(self) -> Sitting | None:
        """The game that was put away last."""
        return self._games[-1][0] if self._games else None

    def put(self, sitting: Sitting, setting: Setting) -> None:
        """Put a game away, unless nothing has happened in it."""
        if sitting.game.history or any(sitting.pad.marks.values()):
            self._games = [*self._games, (sitting, setting)][-_MOST_GAMES:]

    def take(self, sitting: Sitting) -> None:
        """A game is back on screen."""
        self._games = [each for each in self._games if each[0] is not sitting]

    def commands(
        self, show: Callable[[Sitting, Setting], object], but: Sitting | None = None
    ) -> dict[str, Callable[[], object]]:
        """A menu command that brings back each game, latest first."""
        games = [each for each in reversed(self._games) if each[0] is not but]
        return {
            f"Earlier game {number}: {_progress(sitting)}": partial(show, sitting, setting)
            for number, (sitting, setting) in enumerate(games, 1)
        }


def _progress(sitting: Sitting) -> str:
    game = sitting.game
    return f"{'ended in' if game.is_over else 'at'} turn {game.turn}"
