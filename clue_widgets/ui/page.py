"""The app's link to the browser page that holds it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..web.files import asset, styles


def widget_script(name: str) -> str:
    """The text of a script that only this front end needs."""
    return asset(name, folder=Path(__file__).with_name("assets"))


class Page(anywidget.AnyWidget):
    """An invisible widget that carries the styles and the page-wide script.

    Codes and files hold the deal, so they travel as messages and are never part of its state.
    """

    _esm = asset("input.js", "handover.js", "alert.js", "address.js")
    _esm += widget_script("lifeline.js") + widget_script("page.js")
    _css = styles()
    reduced_motion = traitlets.Bool(False).tag(sync=True)
    pixels = traitlets.Int(1024, min=256).tag(sync=True)
    """The most that the board can be shown high, in the device's pixels."""
    hosting = traitlets.Dict().tag(sync=True)
    """Where the page lives, if the app has it to itself. Empty in a notebook."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.address: str | None = None
        self.on_fragment: Callable[[str], None] | None = None
        """Called once with the address from its #, which no server is sent."""
        self.on_msg(self._answer)

    def remember(self, address: str) -> None:
        """Put this after the question mark of the page's address."""
        if address != self.address:
            self.address = address
            self.send({"address": address})

    def _answer(self, _page: object, message: object, _buffers: object) -> None:
        word, _, fragment = str(message).partition("#")
        self.send({"address": self.address} if word == "hello" else {})
        if word == "hello" and (callback := self.on_fragment):
            self.on_fragment = None
            callback(f"#{fragment}")
