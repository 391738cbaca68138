"""The front end for notebooks and Voila: the whole app as one widget."""

import os
from collections.abc import Collection

from ..deduce import Notes
from ..model.edition import Edition
from ..model.seeds import fresh_seed
from ..puzzles.facade import USUAL_SERVER, puzzle_of
from ..puzzles.recipe import Recipe
from ..render.markup import tag
from ..screens import openings
from ..screens.address.query import needs_fragment, to_address
from ..screens.gifts import Download, Gift, JoinPage
from ..screens.picture import Box, panel
from ..screens.real_table.report import caveat
from ..screens.runner import Runner
from ..screens.state import Screen
from ..session.game import Game, record_of
from .frame import Frame
from .hosting import hosting_of, join_page


class App(Frame):
    """Shows a runner's pictures, and passes it what people do."""

    def __init__(self, game: Game | None = None, owns_page: bool = False) -> None:
        self.runner = Runner(self, game)
        super().__init__(self.runner.send, self.runner.fail, hosting_of() if owns_page else {})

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
        super().show(picture)
        if self.page.hosting:
            self.page.remember(to_address(self.runner.screen))

    def hand_over(self, gift: Gift) -> None:
        """Give the visitor a file or a link or, where the app has no address, the game's code."""
        if isinstance(gift, Download):
            self.page.send({"download": gift.name, "text": gift.text})
        elif isinstance(gift, JoinPage):
            self.page.send({"visit": join_page() + gift.path})
        elif self.page.hosting:
            self.page.send({"link": gift.address})
        else:
            link = f"{USUAL_SERVER}/?{gift.address}"
            self.page.send({"code": gift.code} if gift.code else {"copy": link})

    def close(self) -> None:
        """Stop the bots and close every widget."""
        self.runner.close()
        super().close()

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """Beside the live widget, a still picture for nbconvert and untrusted notebooks."""
        bundle: dict[str, object] = super()._repr_mimebundle_(**options) or {}
        if self.page.hosting:
            return bundle
        if self.runner.screen.showing == "puzzle" and (
            first := self.runner.screen.puzzles.on_screen
        ):
            bundle["text/html"] = puzzle_of(first.recipe)._repr_html_()
        elif self.game:
            bundle["text/html"] = self.game._repr_html_()
        elif (table := self.runner.screen.real_table).lines:
            casebook = table.casebook
            bundle["text/html"] = f"{caveat(casebook) or ''}{casebook.notes._repr_html_()}"
        return bundle


def open_app() -> App:
    """The app, where the page's address asks for or else at the start screen."""
    app, query = App(owns_page=True), os.environ.get("QUERY_STRING", "")
    if not (app.page.hosting and needs_fragment(query)):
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


def puzzle_widget(recipe: Recipe) -> App:
    """The app, at a puzzle."""
    screen = openings.at_puzzle(recipe)
    return App().start(screen)


def real_table_widget(notes: Notes | str | None, edition: Edition | None = None) -> App:
    """The app, at the companion for a real table."""
    screen = openings.at_real_table(notes, edition)
    return App().start(screen)
