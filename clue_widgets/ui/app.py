"""The front end for notebooks and Voila: the whole app as one widget."""

import os
from collections.abc import Callable, Collection, Sequence

import ipywidgets as widgets

from ..deduce import Notes
from ..render.markup import tag
from ..screens import openings
from ..screens.address.query import needs_fragment, to_address
from ..screens.picture import Box, panel
from ..screens.real_table.report import caveat
from ..screens.runner import Runner
from ..screens.state import Screen
from ..screens.update import Download, Share
from ..session.game import Game, fresh_seed, record_of
from .loop import Loop
from .site import site_of
from .widgets import WidgetTree, css


class App(widgets.Box):  # type: ignore[misc]
    """Shows a runner's pictures, and passes it what people do."""

    children: Sequence[widgets.Widget]

    def __init__(self, game: Game | None = None, owns_page: bool = False) -> None:
        self.runner = Runner(self, game)
        self._loop = Loop(self.runner.fail)
        self.tree = WidgetTree(self._loop, self.runner.send, site_of() if owns_page else {})
        self.page = self.tree.page
        super().__init__(_dom_classes=css("theme app"))

    @property
    def game(self) -> Game | None:
        """The game on screen. After a branch or "Play again" it is a new one."""
        return self.runner.game

    def start(self, screen: Screen) -> "App":
        """Show a screen."""
        self.guard(self.runner.open)(screen)
        return self

    def show(self, picture: Box) -> None:
        """Bring the widgets, the canvas and the page's address up to date."""
        self.children = self.tree.show(picture.children)
        if self.page.site:
            self.page.remember(to_address(self.runner.screen))

    def hand_over(self, gift: Share | Download) -> None:
        """Give the visitor a file or a link or, where the app has no address, the game's code."""
        if isinstance(gift, Download):
            self.page.send({"download": gift.name, "text": gift.text})
        else:
            self.page.send({"link": gift.address} if self.page.site else {"code": gift.code})

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that it runs on the app's loop, and its errors are shown."""
        return self._loop.guard(callback)

    def close(self) -> None:
        """Stop the bots and close every widget."""
        self.runner.close()
        self.tree.close()
        if self.comm:
            self.layout.close()
        super().close()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """Beside the live widget, a still picture for nbconvert and untrusted notebooks."""
        bundle: dict[str, object] = super()._repr_mimebundle_(**options) or {}
        if self.page.site:
            return bundle
        if self.game:
            bundle["text/html"] = self.game._repr_html_()
        elif (table := self.runner.screen.real_table).lines:
            casebook = table.casebook
            bundle["text/html"] = f"{caveat(casebook) or ''}{casebook.notes._repr_html_()}"
        return bundle

    def __repr__(self) -> str:
        return "<Clue: run this cell in Jupyter to play>"


def open_app() -> App:
    """The app, where the page's address asks for or else at the start screen."""
    app, query = App(owns_page=True), os.environ.get("QUERY_STRING", "")
    if not (app.page.site and needs_fragment(query)):
        return app.start(openings.at_link(query, fresh_seed()))
    app.children = app.tree.show([panel("waiting", tag("p", "Finding your place…"))])
    app.page.on_fragment = app.guard(
        lambda fragment: app.start(openings.at_link(query + fragment, fresh_seed()))
    )
    return app


def game_widget(game: Game, humans: Collection[str]) -> App:
    """The app, at a game that cells may also be playing."""
    return App(game).start(openings.at_game(record_of(game), humans))


def replay_widget(game: Game, humans: Collection[str], seat: str | None, reveal: bool) -> App:
    """The app, at the start of a game's replay."""
    return App(game).start(openings.at_replay(record_of(game), humans, seat, reveal))


def real_table_widget(notes: Notes | str | None) -> App:
    """The app, at the companion for a real table."""
    screen = openings.at_real_table(notes)
    return App().start(screen)
