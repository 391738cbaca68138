"""Runs every callback of one app on one event loop, and lets no exception vanish."""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

if sys.__stderr__:
    # A kernel sends sys.stderr to the page, and Voila drops it. This one reaches the terminal.
    logging.getLogger("clue_widgets").addHandler(logging.StreamHandler(sys.__stderr__))


def _running_loop() -> asyncio.AbstractEventLoop | None:
    with suppress(RuntimeError):
        return asyncio.get_running_loop()
    return None


class Loop:
    """JupyterLab delivers clicks on another thread than cells, and threads would race on the
    game and on ipycanvas's one batch. So everything is handed to the loop that made the app.
    """

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self.events = _running_loop()
        """None outside a kernel or an event loop, where no timer runs."""
        self._on_error = on_error

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback that a widget, a timer or a game will call."""

        def run(*arguments: Any) -> None:
            if self.events and _running_loop() is not self.events and self.events.is_running():
                self.events.call_soon_threadsafe(run, *arguments)
                return
            try:
                callback(*arguments)
            except Exception as error:
                self._on_error(error)

        return run
