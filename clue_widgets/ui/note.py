"""A card that lies over a screen until it is closed: a proof, the rules, the menu."""

from collections.abc import Callable

from ..render.markup import Content, tag
from .menu import Menu
from .parts import Kit


class Note:
    """Holds one thing at a time. Opening another closes the first."""

    def __init__(self, kit: Kit) -> None:
        self.widget = kit.panel("note", self._clicked, self._opened_file, aria_live="polite")
        self._on_click: Callable[[str], object] | None = None
        self._on_close: Callable[[], object] | None = None
        self._on_file: Callable[[bytes], object] | None = None

    def open(
        self,
        title: str,
        content: Content,
        *,
        on_click: Callable[[str], object] | None = None,
        on_file: Callable[[bytes], object] | None = None,
        on_close: Callable[[], object] | None = None,
    ) -> None:
        """Show something. A note with an `on_close` follows its owner, and does not take focus."""
        displaced = self._on_close if self._on_close != on_close else None
        self._on_click, self._on_file, self._on_close = on_click, on_file, on_close
        close = tag("button.close", "Close", data_do="close", data_focus=on_close is None)
        heading = tag("div.heading", tag("h2", title), close)
        kind = "explains" if on_close else ""
        self.widget.show(
            tag(f"section.{kind}", heading, content, aria_label=title, data_reveal=True)
        )
        if displaced:
            displaced()

    def open_menu(self, menu: Menu, on_file: Callable[[bytes], object]) -> None:
        """Show a menu, which closes as a command is chosen."""

        def run(label: str) -> None:
            self.close()
            menu.click(label)

        self.open("Menu", menu.html(), on_click=run, on_file=on_file)

    def close(self) -> None:
        """Take the card away."""
        on_close, self._on_close, self._on_click, self._on_file = self._on_close, None, None, None
        self.widget.show()
        if on_close:
            on_close()

    def _clicked(self, value: str) -> None:
        if value == "close":
            self.close()
        elif self._on_click:
            self._on_click(value)

    def _opened_file(self, data: bytes) -> None:
        if self._on_file:
            self._on_file(data)
