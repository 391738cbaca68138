"""Choosing whose knowledge is on the screen, without spoiling a game by accident."""

from collections.abc import Callable, Iterable

import ipywidgets as widgets

from ...session.game import Game
from ..parts import Choice, Kit
from .prompt import Prompt

_SPECTATOR = ""


class SeatChooser:
    """While a game is under way, a seat that is not yet allowed needs an explicit "Reveal"."""

    def __init__(self, kit: Kit, on_change: Callable[[], object]) -> None:
        self.widget = kit.field(widgets.Dropdown, "Seen by", on_change, options=[])
        self._on_change = on_change
        self._game: Game | None = None
        self._allowed: set[str | None] = set()

    def start(self, game: Game, seat: str | None, allowed: Iterable[str | None]) -> None:
        """Offer the seats of a game."""
        self._game, self._allowed = game, {None, *allowed}
        self.widget.options = [("The spectator", _SPECTATOR), *((p, p) for p in game.players)]
        self.widget.value = seat or _SPECTATOR

    @property
    def seat(self) -> str | None:
        """The seat to show. It is the spectator's until a reveal is confirmed."""
        return None if self.gate() else self.widget.value or None

    def gate(self) -> Prompt | None:
        """The question to ask before the chosen seat may be shown."""
        chosen = self.widget.value or None
        if chosen in self._allowed or not self._game or self._game.is_over:
            return None
        choices = [
            Choice(
                "Keep them hidden", lambda: setattr(self.widget, "value", _SPECTATOR), "primary"
            ),
            Choice("Reveal", self._reveal, "danger"),
        ]
        detail = "The game is still under way, and what you see cannot be unseen."
        return Prompt(f"Look at {chosen}’s cards?", detail, choices=choices)

    def _reveal(self) -> None:
        self._allowed.add(self.widget.value)
        self._on_change()
