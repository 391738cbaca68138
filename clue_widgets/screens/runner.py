"""Keeps one screen going: intents in, actions to its seats, and pictures out."""

import copy
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

from msgspec.structs import replace

from ..model.errors import ClueError
from ..model.seeds import fresh_seed
from ..session.driver import Driver, driver_of
from ..session.game import Game, game_of, record_of
from ..session.missing_bots import missing_bots, notice
from ..session.seat import LocalSeat, Seat
from .draw import draw, with_alert
from .game.state import Views
from .game.update import followed
from .game.viewer import wish
from .gifts import Gift
from .picture import Box, Intent, offers
from .play.form import Act
from .state import Screen
from .update import Effect, update

log = logging.getLogger("clue_widgets")

_OWN_BOTS = "To seat your own, use clue.load(path, bots=…) in a notebook."


class FrontEnd(Protocol):
    """What puts a screen on a page."""

    def show(self, picture: Box) -> None:
        """Bring the page up to date."""

    def hand_over(self, gift: Gift) -> None:
        """Give the person a link or a file, or raise a ClueError that says why not."""

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that it runs on the page's thread, and its errors reach `fail`."""


class Runner:
    """The only part of a screen that changes. It holds the value, and the live games behind it."""

    def __init__(self, front_end: FrontEnd, game: Game | None = None) -> None:
        """`game` is the one that cells share, which is to be the screen's game number 0."""
        self.screen = Screen()
        self.picture = with_alert(None, "")
        self._front_end = front_end
        self._games = {0: game} if game else {}
        self._announced: WeakSet[Game] = WeakSet()
        self._driver: Driver | None = None
        self._unwatch: Callable[[], None] = lambda: None
        self._busy = False

    @property
    def game(self) -> Game | None:
        """The game that was on screen last."""
        return self._driver.game if self._driver else None

    def open(self, screen: Screen) -> None:
        """Show a screen."""
        self._run(screen, None)

    def send(self, intent: Intent) -> None:
        """Do as a person asks, if it is on offer. Then show the screen as it stands."""
        self._run(self.screen, intent if offers(self.picture, intent) else None)

    def refresh(self) -> None:
        """The game or its speed has changed."""
        self._run(self.screen, None)

    def fail(self, error: Exception) -> None:
        """Show an error over the last picture that could be drawn."""
        log.error("Unexpected error in Clue Widgets", exc_info=error)
        unexpected = f"Something went wrong, but your game is kept. {type(error).__name__}: "
        alert = f"{'' if isinstance(error, ClueError) else unexpected}{error}"
        self.screen = replace(self.screen, alert=alert)
        self.picture = with_alert([None, *self.picture.children[1:]][-1], alert)
        with suppress(Exception):
            self._front_end.show(self.picture)
            self.refresh()

    def close(self) -> None:
        """Let go of every game."""
        self._follow(Screen())
        self._busy = True

    def _run(self, screen: Screen, intent: Intent | None) -> None:
        if self._busy:
            return  # Our own action is calling back, and what it changed is picked up below.
        self._busy = True
        try:
            self._follow(screen)
            if intent:
                screen = self._carry_out(*update(screen, intent, self._views(screen), fresh_seed()))
            views, revision = self._views(screen), 0
            if driver := self._driver:
                game = followed(screen.games[0], record_of(driver.game), driver.speed, views)
                screen, revision = screen.with_game(game), self._seat(None).revision
                driver.hear(self, wish(game, views, screen.showing == "game"))
            missing = self._missing_bots()
            screen = self._with_notice(screen, missing)
            self.screen, self.picture = screen, draw(screen, views, revision, missing)
            self._games = {
                game.number: g for game in screen.games if (g := self._games.get(game.number))
            }
            self._front_end.show(self.picture)
        finally:
            self._busy = False

    def _missing_bots(self) -> dict[str, str]:
        """The bots that a novice is playing for. In a game that is over, it plays for none."""
        return missing_bots(self.game.bots) if self.game and not self.game.is_over else {}

    def _with_notice(self, screen: Screen, missing: dict[str, str]) -> Screen:
        """With an alert, the first time that a game with missing bots is on screen."""
        if not (missing and self.game and screen.showing == "game") or self.game in self._announced:
            return screen
        self._announced.add(self.game)
        return replace(screen, alert=f"{screen.alert} {notice(missing)} {_OWN_BOTS}".lstrip())

    def _carry_out(self, screen: Screen, effect: Effect) -> Screen:
        self._follow(screen, effect == "keep the bots")
        if isinstance(effect, Gift):
            try:
                self._front_end.hand_over(effect)
            except ClueError as error:
                return replace(screen, alert=str(error))
        elif isinstance(effect, Act):
            try:
                self._seat(effect.player).apply(effect.action, effect.revision)
            except ClueError as error:
                return replace(screen, refusal=str(error))
        elif driver := self._driver:
            if effect == "step a bot":
                driver.step()
            elif screen.games[0].speed != driver.speed:
                driver.set_speed(screen.games[0].speed)
        return screen

    def _follow(self, screen: Screen, keep_bots: bool = False) -> None:
        """Take seats at the screen's first game, and leave any other."""
        game = None
        if screen.games:
            first = screen.games[0]
            if first.number not in self._games:
                bots = copy.deepcopy(dict(self.game.bots)) if self.game and keep_bots else None
                self._games[first.number] = game_of(first.record, bots)
            game = self._games[first.number]
        if game is self.game:
            return
        if self._driver:
            self._driver.forget(self)
            self._unwatch()
        self._driver = driver_of(game, screen.games[0].speed) if game else None
        if game:
            self._unwatch = self._seat(None).watch(self._front_end.guard(self.refresh))

    def _seat(self, player: str | None) -> Seat:
        assert self.game
        return LocalSeat(self.game, player)

    def _views(self, screen: Screen) -> Views:
        held = screen.games[0].held_seats if screen.games else ()
        return {player: self._seat(player).view for player in held}
