"""A seat: one player's access to a game, with a view out and actions in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..model.actions import Action
from ..model.errors import IllegalMove
from ..model.prose import headline
from ..model.view import View
from .game import Game


class Seat(Protocol):
    """All that a screen may ask of a game, wherever the game is."""

    @property
    def view(self) -> View:
        """What the player may know now."""

    @property
    def revision(self) -> int:
        """How many actions have been played."""

    def apply(self, action: Action, revision: int) -> None:
        """Play an action that was chosen at a revision. A late or repeated one is refused."""

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after each change. Returns the function that stops the calls."""


@dataclass(frozen=True)
class LocalSeat(Seat):
    """A seat at a game in this process. With no player, it is the spectator's."""

    _game: Game
    _player: str | None

    @property
    def view(self) -> View:
        return self._game.view(self._player)

    @property
    def revision(self) -> int:
        return len(self._game.history)

    def apply(self, action: Action, revision: int) -> None:
        if revision != self.revision:
            raise IllegalMove("The game has moved on since then, so that move was not played.")
        # The game would play for whoever is to act, and explain a refusal from their hand.
        if not (view := self.view).legal_actions:
            raise IllegalMove(f"This seat has no move to make. {headline(view)}")
        self._game.apply(action)

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        return self._game.watch(callback)
