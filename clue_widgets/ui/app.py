"""The whole app as one widget: it shows the start screen or a game."""

import os
from collections.abc import Collection

import ipywidgets as widgets

from ..model.errors import ClueError
from ..render.markup import tag
from ..session.game import Game
from .address import game_from_query
from .clock import Clock
from .host import PAUSED, SPEEDS, Host, Settings
from .page import Page
from .parts import Choice, Kit, css
from .screen import PlayScreen
from .start import StartScreen


class App(widgets.Box):  # type: ignore[misc]
    """Each screen is built when first needed and reused, so playing on adds no widgets."""

    def __init__(self) -> None:
        self._host: Host | None = None
        self._screen: PlayScreen | None = None
        self._start: StartScreen | None = None
        self._kit = kit = Kit(Clock(self._show_error))
        self._page = kit.make(Page, "hidden")
        self._error = kit.panel("error", lambda _value: self._error.show(), role="alert")
        self._speed = kit.field(
            widgets.Dropdown, "Bots", self._refresh, options=list(SPEEDS), value="Normal"
        )
        super().__init__(_dom_classes=css("theme app"))

    def show_start(self, problem: str = "") -> None:
        """Show the start screen. A game under way waits behind it."""
        self._start = self._start or StartScreen(self._kit, self.show_game)
        extras = []
        if self._host:
            self._host.suspend()
            extras.append(Choice("Back to the game", self._resume, "quiet"))
        self._start.offer(extras, problem)
        self._show(self._start.widget)

    def show_game(self, game: Game, humans: Collection[str] | None = None) -> None:
        """Play a game. By default the humans have the seats without a bot."""
        kit = self._kit
        if humans is None:
            humans = [player for player in game.players if player not in game.bots]
        if self._host:
            self._host.close()
            self._host = None
        if not self._screen:
            self._screen = PlayScreen(kit, [self._speed, kit.button("New game", self.show_start)])
        self._screen.sheet.marks = {}
        # Seats that are neither a human's nor a bot's are being played from cells.
        if any(player not in humans and player not in game.bots for player in game.players):
            self._pause()
        settings = Settings(
            speed=lambda: self._speed.value,
            pause=self._pause,
            calm=lambda: self._page.calm,
            endings=lambda: [Choice("Play again", self._play_again, "primary wide")],
        )
        self._host = Host(game, humans, self._screen, kit.clock, settings)
        self._resume()

    def close(self) -> None:
        """Stop the bots and close every widget."""
        if self._host:
            self._host.close()
        if self._screen:
            self._screen.close()
        self._host = self._screen = self._start = None
        self._kit.close()
        if self.comm:
            self.layout.close()
        super().close()

    def _show(self, screen: widgets.Widget) -> None:
        self.children = [self._page, self._error, screen]

    def _resume(self) -> None:
        assert self._host and self._screen
        self._host.resume()
        self._show(self._screen.widget)

    def _play_again(self) -> None:
        assert self._host
        game = self._host.game
        self.show_game(Game(game.players, None, game.rules, game.bots), self._host.humans)

    def _pause(self) -> None:
        self._speed.value = PAUSED

    def _refresh(self) -> None:
        if self._host:
            self._host.refresh()

    def _show_error(self, error: Exception) -> None:
        cause = f"{type(error).__name__}: {error}"
        self._error.show(
            tag("p", tag("b", "Something went wrong, but your game is kept. "), cause),
            tag("button.close", "Dismiss", data_do="dismiss"),
        )

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """Beside the live widget, a still picture for nbconvert and untrusted notebooks."""
        bundle: dict[str, object] = super()._repr_mimebundle_(**options) or {}
        if self._host:
            bundle["text/html"] = self._host.game._repr_html_()
        return bundle

    def __repr__(self) -> str:
        return "<Clue: run this cell in Jupyter to play>"


def open_app() -> App:
    """The app, at the game that the page's address asks for or else at the start screen."""
    app = App()
    try:
        game = game_from_query(os.environ.get("QUERY_STRING", ""))
    except ClueError as error:
        app.show_start(f"That link cannot be played. {error}")
        return app
    if game:
        app.show_game(game)
    else:
        app.show_start()
    return app


def game_widget(game: Game, humans: Collection[str]) -> App:
    """The app, at a game that cells may also be playing."""
    app = App()
    app.show_game(game, humans)
    return app
