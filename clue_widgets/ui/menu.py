"""A list of lesser commands."""

from collections.abc import Callable, Mapping

from ..render.markup import Html, tag

OPEN = None
"""In place of a command: the item is a file chooser."""


class Menu:
    """Commands by label, as HTML for a panel and a handler for its clicks."""

    def __init__(self, commands: Mapping[str, Callable[[], object] | None]) -> None:
        self._commands = commands

    def html(self) -> Html:
        """The items."""
        return tag("div.menu", map(self._item, self._commands))

    def click(self, label: str) -> None:
        """Run the command that was clicked."""
        if command := self._commands.get(label):
            command()

    def _item(self, label: str) -> Html:
        if self._commands[label] is OPEN:
            return tag("label.item", label, tag("input.unseen", type="file"))
        return tag("button.item", label, data_do=label)
