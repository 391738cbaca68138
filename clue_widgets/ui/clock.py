"""Runs every callback of one app on one event loop, and lets no exception vanish."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

log = logging.getLogger("clue_widgets")
if sys.__stderr__:
    # A kernel sends sys.stderr to the page, and Voila drops it. This one reaches the terminal.
    log.addHandler(logging.StreamHandler(sys.__stderr__))


def _running_loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


class Clock:
    """JupyterLab delivers clicks on another thread than cells, and threads would race on the
    game and on ipycanvas's one batch. So everything is handed to the loop that made the app.
    """

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._loop = _running_loop()
        self._on_error = on_error

    @property
    def ticks(self) -> bool:
        """Whether timers run. Outside a kernel or an event loop they do not."""
        return self._loop is not None

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback that a widget, a timer or a game will call."""

        def run(*arguments: Any) -> None:
            if self._loop and _running_loop() is not self._loop and self._loop.is_running():
                self._loop.call_soon_threadsafe(run, *arguments)
                return
            try:
                callback(*arguments)
            except Exception as error:
                log.exception("Unexpected error in Clue Widgets")
                self._on_error(error)

        return run

    def later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle | None:
        """Call back after a delay, without blocking."""
        return self._loop.call_later(seconds, self.guard(callback)) if self._loop else None


class Timer:
    """At most one pending call."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: asyncio.TimerHandle | None = None

    def start(self, seconds: float, callback: Callable[[], object]) -> None:
        """Replace the pending call."""
        self.cancel()
        self._handle = self._clock.later(seconds, callback)

    def cancel(self) -> None:
        """Drop the pending call."""
        if self._handle:
            self._handle.cancel()
            self._handle = None
