"""Writes SVG elements, and reads the drawings in `assets`."""

import re
from functools import cache
from html import escape
from pathlib import Path

FONT = "Georgia, 'Palatino Linotype', 'Liberation Serif', serif"

ASSETS = Path(__file__).with_name("assets")


def element(name: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. `stroke_width=2` is written as stroke-width="2"; `content` is markup."""
    written = ""
    for key, value in attributes.items():
        shown = value if isinstance(value, str) else f"{round(value, 2):g}"
        written += f' {key.replace("_", "-")}="{shown}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def rect(x: float, y: float, width: float, height: float, /, **attributes: str | float) -> str:
    """A rectangle."""
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def text(words: str, x: float, y: float, size: float, /, **attributes: str | float) -> str:
    """Escaped text whose capitals are centred on `y`. It belongs inside `lettered`."""
    return element("text", escape(words), x=x, y=y + size * 0.34, font_size=size, **attributes)


def lettered(content: str) -> str:
    """A group whose text is bold, centred and in the game's typeface."""
    return element("g", content, font_family=FONT, font_weight="bold", text_anchor="middle")


def placed(content: str, x: float, y: float, scale: float = 1) -> str:
    """Something drawn around (0, 0), moved to a point."""
    scaling = f"scale({scale:.3g})" if scale != 1 else ""
    return element("g", content, transform=f"translate({x:g} {y:g}){scaling}")


def document(width: float, height: float, content: str) -> str:
    """A standalone SVG document."""
    return element(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
    )


@cache
def asset(name: str) -> str:
    """What is inside the root of a drawing, such as "weapon/lead-pipe", on one line."""
    source = (ASSETS / f"{name}.svg").read_text(encoding="utf-8")
    inside = source[source.index(">") + 1 : source.rindex("</svg>")]
    return " ".join(re.sub(r"<!--.*?-->", "", inside).split()).replace("> <", "><")
