"""The small widgets that the screens are made of."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import anywidget
import ipywidgets as widgets
import traitlets

from ..render.markup import Content, join
from .clock import Clock

W = TypeVar("W", bound=widgets.DOMWidget)


def asset(name: str) -> str:
    """The text of a script or stylesheet."""
    return (Path(__file__).with_name("assets") / name).read_text(encoding="utf-8")


class Panel(anywidget.AnyWidget):
    """HTML that reports a button's `data-do`, a form as "do?name=value", and a chosen file."""

    _esm = asset("panel.js")
    html = traitlets.Unicode().tag(sync=True)
    attributes = traitlets.Dict().tag(sync=True)

    def show(self, *content: Content) -> None:
        """Replace what the panel holds."""
        self.html = str(join(*content))


class Kit:
    """Makes one app's widgets, with guarded callbacks, and closes them all at the end."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        # CSS does all styling, so one of each serves every widget: each is a model to load.
        self._layout = widgets.Layout()
        self._styles: dict[type, widgets.Widget] = {}
        self._made: list[widgets.Widget] = [self._layout]

    def make(self, kind: type[W], classes: str = "", **traits: Any) -> W:
        """A widget with CSS classes, each prefixed by "clue-"."""
        if style := kind.class_traits().get("style"):
            if style.klass not in self._styles:
                self._styles[style.klass] = self.keep(style.klass())
            traits["style"] = self._styles[style.klass]
        widget: W = kind(layout=self._layout, _dom_classes=css(classes), **traits)
        return self.keep(widget)

    def keep(self, widget: W) -> W:
        """Close this widget with the rest."""
        self._made.append(widget)
        return widget

    def box(self, classes: str, *children: widgets.Widget) -> widgets.Box:
        """A container."""
        return self.make(widgets.Box, classes, children=children)

    def panel(
        self,
        classes: str,
        on_click: Callable[[str], object] | None = None,
        on_file: Callable[[bytes], object] | None = None,
        **attributes: str,
    ) -> Panel:
        """An HTML panel. `attributes` go on the element that outlives each `show`."""
        names = {key.replace("_", "-"): value for key, value in attributes.items()}
        panel = self.make(Panel, f"panel {classes}", attributes=names)

        def receive(_panel: Panel, value: object, buffers: list[memoryview]) -> None:
            if buffers and on_file:
                on_file(bytes(buffers[0]))
            elif on_click and not buffers:
                on_click(str(value))

        panel.on_msg(self.clock.guard(receive))
        return panel

    def button(self, label: str, on_click: Callable[[], object], classes: str = "") -> Any:
        """A button that always does the same thing."""
        button = self.make(widgets.Button, classes, description=label)
        button.on_click(self.clock.guard(lambda _button: on_click()))
        return button

    def field(
        self, kind: type[W], label: str, on_change: Callable[[], object] | None = None, **more: Any
    ) -> W:
        """A labelled input."""
        field = self.make(kind, more.pop("classes", ""), description=label, **more)
        if on_change:
            field.observe(self.clock.guard(lambda _change: on_change()), "value")
        return field

    def close(self) -> None:
        """Close every widget."""
        while self._made:
            self._made.pop().close()


def css(classes: str) -> tuple[str, ...]:
    """Class names with the app's prefix."""
    return tuple(f"clue-{name}" for name in classes.split())


def restyle(widget: widgets.DOMWidget, name: str, on: bool) -> None:
    """Add or remove one CSS class."""
    (widget.add_class if on else widget.remove_class)(f"clue-{name}")


class Choice(NamedTuple):
    """Something the player can do now. `run` is None while it is not yet possible."""

    label: str
    run: Callable[[], object] | None
    tone: str = ""
    key: str = ""
    """What the choice means, if its label can vary."""


class ButtonBar:
    """Buttons for the choices of the moment.

    A button keeps one meaning for life, and works only while that meaning is on offer. So a
    late or repeated click can never be taken for the move that has replaced it.
    """

    def __init__(self, kit: Kit, classes: str) -> None:
        self.widget = kit.box(classes)
        self._kit = kit
        self._buttons: dict[str, widgets.Button] = {}
        self._offered: dict[str, Choice] = {}

    def offer(self, choices: Iterable[Choice]) -> None:
        """Show exactly these choices."""
        self._offered = {choice.key or choice.label: choice for choice in choices}
        for key, choice in self._offered.items():
            if key not in self._buttons:
                self._buttons[key] = self._kit.button(choice.label, self._presser(key), choice.tone)
            button = self._buttons[key]
            with button.hold_sync():
                button.description, button.disabled = choice.label, choice.run is None
                button._dom_classes = css(choice.tone)
        self.widget.children = [self._buttons[key] for key in self._offered]

    def _presser(self, key: str) -> Callable[[], None]:
        def press() -> None:
            if (choice := self._offered.get(key)) and choice.run:
                choice.run()

        return press
