"""Whose cards may be on a screen that several humans share."""

from collections.abc import Collection

from ...model.events import Looked
from ...session.game import Game
from .news import is_private_news


class Curtain:
    """With several humans, a seat's cards show only after its player has asked for them."""

    def __init__(self, game: Game, humans: Collection[str]) -> None:
        self._game = game
        self._humans = [player for player in game.players if player in humans]
        self._read = {player: len(game.view(player).events) for player in self._humans}
        self._viewer: str | None = None

    def viewer(self) -> str | None:
        """The seat to draw now, or None for the spectator."""
        if len(self._humans) == 1:
            return self._humans[0]
        if self._viewer != self._wanted():
            self._viewer = None
        return self._viewer

    def waiting_for(self) -> str | None:
        """The human who must come to the screen, while the curtain is down."""
        return None if self.viewer() else self._wanted()

    def has_news(self, seat: str | None) -> bool:
        """Whether a seat has been told a secret that it has not yet had time to read."""
        if seat is None or len(self._humans) == 1 or self._game.is_over:
            return False
        view = self._game.view(seat)
        unread = [e for e in view.events[self._read[seat] :] if is_private_news(e, seat)]
        return any(seat not in view.out or isinstance(event, Looked) for event in unread)

    def lift(self) -> None:
        """The human who was awaited is here."""
        self._viewer = self._wanted()

    def mark_read(self) -> None:
        """The viewer has seen all that is on the screen."""
        if self._viewer:
            self._read[self._viewer] = len(self._game.view(self._viewer).events)

    def needs_human(self) -> bool:
        """Whether a human must act now. Once all of them are out, a bot answers for them."""
        out = self._game.view().out
        return self._game.to_act in self._humans and any(p not in out for p in self._humans)

    def _wanted(self) -> str | None:
        game = self._game
        if reader := next(filter(self.has_news, [self._viewer, *self._humans]), None):
            return reader
        if self.needs_human():
            return game.to_act
        # The asker keeps the screen while a bot chooses its answer.
        return self._viewer if self._viewer == game.view().current and not game.is_over else None
