"""The widget that a picture is shown in."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets as widgets

from ..screens.picture import Box, Intent
from .loop import Loop
from .widgets import WidgetTree, css


class Frame(widgets.Box):  # type: ignore[misc]
    """Shows pictures, and passes on what people do."""

    children: Sequence[widgets.Widget]

    def __init__(
        self,
        send: Callable[[Intent], None],
        on_error: Callable[[Exception], None],
        hosting: Mapping[str, object],
    ) -> None:
        self._loop = Loop(on_error)
        self.tree = WidgetTree(self._loop, send, hosting)
        self.page = self.tree.page
        super().__init__(_dom_classes=css("theme app"))

    def show(self, picture: Box) -> None:
        """Bring the widgets and the canvas up to date."""
        self.children = self.tree.show(picture.children)

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that it runs on the app's loop, and its errors are shown."""
        return self._loop.guard(callback)

    def close(self) -> None:
        """Close every widget."""
        self.tree.close()
        if self.comm:
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return "<Clue: run this cell in Jupyter to play>"
