"""What a screen shows, as a tree that any front end can put on a page, and what it sends back."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Literal, NamedTuple, TypeAlias

from ..model.board import Board, Place
from ..render.art import Point
from ..render.markup import Content, join

Path: TypeAlias = Sequence[Point]


class Intent(NamedTuple):
    """What a person asks of a screen: a control's `do`, as "verb:detail", and what they entered."""

    do: str
    value: str = ""
    file: bytes = b""


class Panel(NamedTuple):
    """HTML, whose controls have a `data-do`. The first of the classes names it.

    `attributes` go on the element around the HTML, which outlives each change.
    """

    classes: str
    html: str
    attributes: Mapping[str, str]


class Button(NamedTuple):
    """A button. With no `do`, it is disabled."""

    label: str
    do: str | None
    classes: str = ""
    key: str = ""
    """What it is known by, if its label varies."""


class Field(NamedTuple):
    """A labelled input. `options` maps each value of a list to its label."""

    kind: Literal["list", "tick", "text", "slider"]
    label: str
    do: str | None
    value: str
    options: Mapping[str, str] = {}
    classes: str = ""
    placeholder: str = ""
    last: int = 0
    """The end of a slider's range."""


class BoardPicture(NamedTuple):
    """The mansion and what stands in it, in board units. A click's value is a place's name."""

    board: Board
    floor: str
    """The SVG of the mansion without its pieces."""
    sprites: Mapping[str, str]
    """The SVG of each piece and each face of a die, by name."""
    pieces: Mapping[str, Point]
    dice: Sequence[tuple[str, Point]]
    active: str | None
    """The token that has a halo."""
    walks: Mapping[str, tuple[Place, Path]]
    """Where a token that has just walked came from, and by which way."""
    seconds: float
    """How long a piece takes to travel."""
    do: str | None
    lit: Sequence[Place]
    path: Path
    previews: Mapping[Place, Path]
    """The path to show instead, while the pointer is on a place."""


class Box(NamedTuple):
    """A container. The first of the classes names it."""

    classes: str
    children: Sequence["Picture"]


Picture: TypeAlias = Box | Panel | Button | Field | BoardPicture


def box(classes: str, *children: Picture | None, **flags: object) -> Box:
    """A container. Each flag that is true adds a class."""
    more = [flag.replace("_", "-") for flag, on in flags.items() if on]
    return Box(" ".join([classes, *more]), [child for child in children if child])


def panel(classes: str, *content: Content, **attributes: str) -> Panel:
    """A panel. An empty one takes no room."""
    names = {key.replace("_", "-"): value for key, value in attributes.items()}
    return Panel(classes, str(join(*content)), names)


def key_of(part: Picture, parent: str) -> str:
    """What a front end knows a part by. A button is known by its label.

    So a late click is never taken for the move that replaced it.
    """
    if isinstance(part, BoardPicture):
        return f"{parent}/layers"
    name = part.classes.split()[0] if isinstance(part, Box | Panel) else part.label
    return f"{parent}/{getattr(part, 'key', '') or name}"


def offers(picture: Picture, intent: Intent) -> bool:
    """Whether a control in a picture sends this intent. A late click finds its control gone."""
    match picture:
        case Box():
            return any(offers(child, intent) for child in picture.children)
        case Panel():
            return f'data-do="{escape(intent.do)}"' in picture.html
        case Button():
            return picture.do == intent.do and not intent.value
        case Field(kind="list"):
            return picture.do == intent.do and intent.value in picture.options
    return picture.do == intent.do
