"""Keeps a tree of ipywidgets in step with a picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import anywidget
import ipywidgets as widgets
import traitlets

from ..screens.picture import BoardPicture, Box, Button, Field, Intent, Panel, Picture, key_of
from ..web.files import asset
from .board.canvas import BoardCanvas
from .loop import Loop
from .page import Page, widget_script

W = TypeVar("W", bound=widgets.DOMWidget)


class HtmlPanel(anywidget.AnyWidget):
    """HTML that reports the `data-do` of a button, a form or a file chooser."""

    _esm = asset("morph.js", "panel.js") + widget_script("panel-widget.js")
    html = traitlets.Unicode().tag(sync=True)
    attributes = traitlets.Dict().tag(sync=True)


class Slider(anywidget.AnyWidget):
    """The browser's own range input, which keyboards and screen readers know."""

    _esm = asset("timeline.js") + widget_script("timeline-widget.js")
    value = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(0).tag(sync=True)


class WidgetTree:
    """Each part of a picture has one widget, which is made when first needed and then kept."""

    def __init__(
        self, loop: Loop, send: Callable[[Intent], None], hosting: Mapping[str, object]
    ) -> None:
        self._loop, self._send = loop, send
        # CSS does all styling, so one of each serves every widget: each is a model to load.
        self._layout = widgets.Layout()
        self._styles: dict[type, widgets.Widget] = {}
        self.made: list[widgets.Widget] = [self._layout]
        self.page = self.make(Page, "hidden", hosting=hosting)
        self.board: BoardCanvas | None = None
        self._widgets: dict[str, Any] = {}
        self._shown: dict[str, Picture] = {}
        self._showing = False

    def make(self, kind: type[W], classes: str = "", **traits: Any) -> W:
        """A widget that is closed with the rest."""
        if style := kind.class_traits().get("style"):
            if style.klass not in self._styles:
                self._styles[style.klass] = style.klass()
                self.made.append(self._styles[style.klass])
            traits["style"] = self._styles[style.klass]
        widget: W = kind(layout=self._layout, _dom_classes=css(classes), **traits)
        self.made.append(widget)
        return widget

    def show(self, parts: Sequence[Picture]) -> list[widgets.Widget]:
        """The page's widget and those of these parts, brought up to date."""
        before, self._shown, self._showing = self._shown, {}, True
        try:
            shown = [self._show(part, "") for part in parts]
            # A widget that is off the screen still reaches the browser, so it must hold nothing.
            for key in before.keys() - self._shown.keys():
                if isinstance(before[key], Panel):
                    self._widgets[key].html = ""
        finally:
            self._showing = False
        # The canvas is the slowest part for a browser to draw, so it holds nothing else up.
        if self.board:
            self.board.paint()
        return [self.page, *shown]

    def close(self) -> None:
        """Close every widget."""
        if self.board:
            self.board.close()
        while self.made:
            self.made.pop().close()

    def _show(self, part: Picture, parent: str) -> widgets.Widget:
        if isinstance(part, BoardPicture):
            self.board = self.board or BoardCanvas(self.make, self.page, self._loop, self._send)
            self.board.show(part)
            return self.board.widget
        key = key_of(part, parent)
        self._shown[key] = part
        kind, traits = self._traits(part, key)
        classes = f"panel {part.classes}" if isinstance(part, Panel) else part.classes
        if not (widget := self._widgets.get(key)):
            widget = self._widgets[key] = self.make(kind, classes, **traits)
            self._listen(widget, key)
        traits["_dom_classes"] = css(classes)
        if any(getattr(widget, trait) != value for trait, value in traits.items()):
            with widget.hold_sync():
                for trait, value in traits.items():
                    if getattr(widget, trait) != value:
                        setattr(widget, trait, value)
        return widget

    def _traits(self, part: Box | Panel | Button | Field, key: str) -> tuple[Any, dict[str, Any]]:
        if isinstance(part, Box):
            return widgets.Box, {"children": tuple(self._show(each, key) for each in part.children)}
        if isinstance(part, Panel):
            return HtmlPanel, {"html": part.html, "attributes": part.attributes}
        common = {"description": part.label, "disabled": part.do is None}
        if isinstance(part, Button):
            return widgets.Button, common
        match part.kind:
            case "list":
                options = tuple((label, value) for value, label in part.options.items())
                return widgets.Dropdown, common | {"options": options, "value": part.value}
            case "tick":
                return widgets.Checkbox, common | {"value": bool(part.value), "indent": False}
            case "text":
                return widgets.Text, common | {"value": part.value, "placeholder": part.placeholder}
        return Slider, {"last": part.last, "value": int(part.value)}

    def _listen(self, widget: Any, key: str) -> None:
        @self._loop.guard
        def used(value: object = "") -> None:
            part = self._shown.get(key)
            if isinstance(part, Button | Field) and part.do and not self._showing:
                self._send(Intent(part.do, "on" * value if isinstance(value, bool) else str(value)))

        @self._loop.guard
        def heard(_panel: HtmlPanel, message: Sequence[str], buffers: list[memoryview]) -> None:
            do, value = map(str, message)
            self._send(Intent(do, value, b"".join(buffers)))

        if isinstance(widget, HtmlPanel):
            widget.on_msg(heard)
        elif isinstance(widget, widgets.Button):
            widget.on_click(lambda _button: used())
        elif widget.has_trait("value"):
            widget.observe(lambda change: used(change.new), "value")


def css(classes: str) -> tuple[str, ...]:
    """Class names with the app's prefix."""
    return tuple(f"clue-{name}" for name in classes.split())
