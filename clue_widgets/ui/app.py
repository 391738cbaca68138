"""The whole app as one widget, which moves between its screens."""

import os
from collections.abc import Callable, Collection, Sequence

import ipywidgets as widgets

from ..deduce import Notes
from ..deduce.casebook import Casebook
from ..files.text import decode
from ..model.errors import ClueError, SaveError
from ..render.markup import tag
from ..session.game import Game
from ..session.saving import LARGEST_FILE, from_json
from .address import PROJECTOR, Request, Setting, game_query, parse_query, shelf_query, table_query
from .clock import Clock
from .companion.report import caveat
from .companion.screen import Companion
from .menu import OPEN, Menu
from .page import Page, site_of
from .parts import Kit, css
from .play.room import GameRoom
from .shelf import Shelf
from .sitting import Sitting
from .start.screen import StartScreen


class App(widgets.Box):  # type: ignore[misc]
    """Each screen is built when first needed, and then reused."""

    children: Sequence[widgets.Widget]

    def __init__(self, owns_page: bool = False) -> None:
        self.room: GameRoom | None = None
        self._start: StartScreen | None = None
        self._companion: Companion | None = None
        self._first_setting = Setting()
        self.shelf = Shelf()
        self.kit = kit = Kit(Clock(self._show_error))
        self.page = kit.make(Page, "hidden", site=site_of() if owns_page else {})
        self._error = kit.panel("error", lambda _value: self._error.show(), role="alert")
        super().__init__(_dom_classes=css("theme app"))

    @property
    def game(self) -> Game | None:
        """The game on screen. After a branch or "Play again" it is a new one."""
        return self.room.sitting.game if self.room else None

    def show(self, screen: widgets.Widget) -> None:
        """Make this the visible screen."""
        if len(self.children) and screen not in self.children:
            self._error.show()
        self.children = [self.page, self._error, screen]
        self.remember()

    def remember(self) -> None:
        """Bring the page's address up to date. The start screen leaves it as it was."""
        shelf, room = self.shelf, self.room
        if not self.page.site or (self._start and self._start.widget in self.children):
            return
        if self._at_table:
            waiting = room.sitting if room else shelf.latest
            self.page.remember(table_query(shelf.casebook) + shelf_query(waiting, None))
        elif room:
            earlier = None if shelf.latest is room.sitting.original else shelf.latest
            query = game_query(room.sitting, room.setting)
            self.page.remember(query + shelf_query(earlier, shelf.casebook))

    @property
    def _at_table(self) -> bool:
        return self._companion is not None and self._companion.widget in self.children

    def follow(self, request: Request) -> None:
        """Go where a link asks."""
        self._first_setting = request.setting._replace(projector=False)
        self.shelf.casebook = request.casebook
        if request.earlier:
            self.shelf.put(request.earlier, Setting())
        if request.sitting:
            self.show_game(request.sitting, request.setting)
        elif request.table:
            self.show_table()
        else:
            self.show_start()
        if request.warning:
            self.warn(request.warning)

    def show_start(self, problem: str = "") -> None:
        """Show the start screen. A game under way waits behind it."""
        start = self._start = self._start or StartScreen(self.kit, self._play, self.open_file)
        extras: dict[str, Callable[[], object] | None] = {}
        if self.room:
            self.room.suspend()
            extras["Back to the game"] = self.room.resume
        elif earlier := self.shelf.latest:
            extras["Back to the game"] = lambda: self.show_game(earlier)
        extras |= {
            "Open a saved game": OPEN,
            "Help me at a real table": self.show_table,
            "Teach with a projector": lambda: start.play(projector=True),
        }
        self._start.offer(Menu(extras), problem)
        self.show(self._start.widget)

    def show_game(self, sitting: Sitting, setting: Setting | None = None) -> GameRoom:
        """Put a game on screen."""
        if self.room:
            self.room.sit(sitting, setting)
        else:
            self.room = GameRoom(self, sitting, setting or Setting())
            self.remember()
        return self.room

    def show_table(self, casebook: Casebook | None = None) -> None:
        """Show the companion for a real table, with these notes or the ones that it had."""
        if self.room:
            self.room.suspend()
        self._companion = self._companion or Companion(self)
        self._companion.open(
            casebook or (None if self._companion.casebook else self.shelf.casebook)
        )

    def open_file(self, data: bytes) -> None:
        """Open a saved game or case notes. A refused file leaves the screen as it was."""
        try:
            if len(data) > LARGEST_FILE:
                raise SaveError(f"It is too large: the limit is {LARGEST_FILE:,} bytes.")
            text = decode(data, SaveError)
            as_notes = self._at_table or "players" in text.casefold()
            if as_notes and not text.lstrip().startswith("{"):
                self.show_table(Casebook.parse(text))
            else:
                self.show_game(Sitting.of(Game._from_story(from_json(text))))
        except ClueError as error:
            self.warn(f"That file was not opened. {error}")
        else:
            self._error.show()

    def warn(self, message: str) -> None:
        """Show a message over whatever is on screen, until it is dismissed."""
        dismiss = tag("button.close", "Dismiss", data_do="dismiss", data_reveal=True)
        self._error.show(tag("p", message), dismiss)

    def close(self) -> None:
        """Stop the bots and close every widget."""
        if self.room:
            self.room.close()
        self.room = self._start = self._companion = None
        self.shelf = Shelf()
        self.kit.close()
        if self.comm:
            self.layout.close()
        super().close()

    def _play(self, game: Game, projector: bool) -> None:
        was = self.room.setting if self.room else self._first_setting
        usual = Setting() if was.projector else was
        self.show_game(Sitting.of(game), PROJECTOR if projector else usual)

    def _show_error(self, error: Exception) -> None:
        unexpected = f"Something went wrong, but your game is kept. {type(error).__name__}: "
        self.warn(f"{'' if isinstance(error, ClueError) else unexpected}{error}")

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """Beside the live widget, a still picture for nbconvert and untrusted notebooks."""
        bundle: dict[str, object] = super()._repr_mimebundle_(**options) or {}
        if self.page.site:
            return bundle
        if self.room:
            bundle["text/html"] = self.room.sitting.game._repr_html_()
        elif self._companion and self._companion.casebook:
            casebook = self._companion.casebook
            bundle["text/html"] = f"{caveat(casebook) or ''}{casebook.notes._repr_html_()}"
        return bundle

    def __repr__(self) -> str:
        return "<Clue: run this cell in Jupyter to play>"


def open_app() -> App:
    """The app, where the page's address asks for or else at the start screen."""
    app = App(owns_page=True)
    try:
        request = parse_query(os.environ.get("QUERY_STRING", ""))
    except ClueError as error:
        app.show_start(f"That link cannot be played. {error}")
    else:
        app.follow(request)
    return app


def game_widget(game: Game, humans: Collection[str]) -> App:
    """The app, at a game that cells may also be playing."""
    app = App()
    app.show_game(Sitting(game, frozenset(humans)))
    return app


def replay_widget(game: Game, humans: Collection[str], seat: str | None, reveal: bool) -> App:
    """The app, at the start of a game's replay."""
    app, sitting = App(), Sitting(game, frozenset(humans))
    app.show_game(sitting).replay(seat, game.players if reveal else [sitting.own_seat])
    return app


def table_widget(notes: Notes | str | None) -> App:
    """The app, at the companion for a real table."""
    if isinstance(notes, Notes):
        casebook: Casebook | None = Casebook(notes.with_entries([]), notes.entries)
    else:
        casebook = None if notes is None else Casebook.parse(notes)
    app = App()
    app.show_table(casebook)
    return app
