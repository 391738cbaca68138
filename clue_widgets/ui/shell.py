"""What each screen may ask of the app around it."""

from typing import Protocol

import ipywidgets as widgets

from .page import Page
from .parts import Kit
from .shelf import Shelf


class Shell(Protocol):
    """The app, as its screens see it."""

    kit: Kit
    page: Page
    shelf: Shelf

    def show(self, screen: widgets.Widget) -> None:
        """Make this the visible screen."""

    def show_start(self) -> None:
        """Go to the start screen."""

    def open_file(self, data: bytes) -> None:
        """Open a saved game or case notes, or say why not."""

    def remember(self) -> None:
        """Bring the page's address up to date."""

    def warn(self, message: str) -> None:
        """Show a message over whatever is on screen."""
