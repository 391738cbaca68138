"""Moves a game's bots at a pace that people can follow."""

import asyncio
from contextlib import suppress
from typing import Literal, Protocol
from weakref import WeakValueDictionary

from ..model import events
from .game import Game

Speed = Literal["paused", "slow", "normal", "fast", "instant"]
SPEEDS: dict[Speed, float] = {"paused": 1, "slow": 1.8, "normal": 1, "fast": 0.35, "instant": 0}
"""How long the bots take at each speed, as a multiple of normal."""

Wish = Literal["wait", "go", None]
"""A person must first act or read; the game is being watched; or neither."""

_GLANCE_SECONDS, _READING_SECONDS, _BREATH_SECONDS = 0.75, 1.6, 0.02


def pause_before_bot(game: Game, speed: Speed) -> float:
    """The seconds that people need to take in what has just happened."""
    quick = isinstance(game.view().events[-1], events.Rolled | events.Moved | events.Stayed)
    return (_GLANCE_SECONDS if quick else _READING_SECONDS) * SPEEDS[speed]


class Follower(Protocol):
    """A screen that has the game open."""

    def refresh(self) -> None:
        """The speed has changed."""

    def fail(self, error: Exception) -> None:
        """A bot has raised an error."""


class Driver:
    """The bots move while some follower says "go" and none says "wait". All share one speed."""

    def __init__(self, game: Game, speed: Speed) -> None:
        self.game = game
        self.speed = speed
        self._wishes: dict[Follower, Wish] = {}
        self._planned: tuple[int, Speed] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def hear(self, follower: Follower, wish: Wish) -> None:
        """Note what a follower wants, as the game now stands. It says so after every change."""
        self._wishes[follower] = wish
        self._plan()

    def forget(self, follower: Follower) -> None:
        """A follower has left the game."""
        self._wishes.pop(follower, None)
        self._plan()

    def set_speed(self, speed: Speed) -> None:
        """Change the speed for every follower."""
        self.speed = speed
        for follower in list(self._wishes):
            follower.refresh()

    def step(self) -> None:
        """Play one action of a bot. One that fails pauses the game."""
        try:
            self.game.step()
        except Exception:
            self.set_speed("paused")
            raise

    def _plan(self) -> None:
        moving = set(self._wishes.values()) - {None} == {"go"} and self.speed != "paused"
        plan = (len(self.game.history), self.speed) if moving and not self.game.is_over else None
        if plan == self._planned:
            return
        if self._timer:
            self._timer.cancel()
        self._planned = plan
        if plan:
            pause = pause_before_bot(self.game, self.speed)
            with suppress(RuntimeError):  # Outside a kernel or an event loop, no timer runs.
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(pause + _BREATH_SECONDS, self._on_time)

    def _on_time(self) -> None:
        try:
            if self._planned == (len(self.game.history), self.speed):
                self.step()
        except Exception as error:
            for follower in list(self._wishes):
                follower.fail(error)


_drivers: WeakValueDictionary[int, Driver] = WeakValueDictionary()


def driver_of(game: Game, speed: Speed) -> Driver:
    """The game's one driver. `speed` counts only if no screen has the game open yet."""
    driver = _drivers.setdefault(id(game), Driver(game, speed))
    if not driver._wishes:
        driver.speed = speed
    return driver
