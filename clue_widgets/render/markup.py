"""HTML that is safe by construction: a plain string is always text, never markup."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import TypeAlias


class Html(str):
    """A string that is markup already."""

    __slots__ = ()


Content: TypeAlias = str | Iterable["Content"] | None


def join(*content: Content) -> Html:
    """Strings are escaped, Html is kept, iterables are flattened and None is dropped."""
    return Html("".join(map(_markup, content)))


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """An element: `tag("p.note.wide", "text", title="…")`. None or False omits an attribute."""
    name, *classes = name.split(".")
    attributes["class"] = " ".join(f"clue-{each}" for each in classes if each) or None
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    if name in ("img", "input", "link", "meta"):
        return Html(f"<{name}{pairs}>")
    return Html(f"<{name}{pairs}>{join(*content)}</{name}>")


def figures(
    headings: Iterable[str],
    rows: Iterable[Sequence[Content]],
    about: str | None = None,
    kind: str = "",
) -> Html:
    """A table whose first column names its rows."""
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = (
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells))
        for name, *cells in rows
    )
    return tag(f"table.figures.{kind}", head, body, aria_label=about)


def picture(svg: str, alt: str = "", kind: str = "", **attributes: object) -> Html:
    """An SVG as an image, which an untrusted notebook still shows."""
    return tag(f"img.{kind}", src=_address(svg), alt=alt, **attributes)


@lru_cache(maxsize=64)
def _address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return escape(content)
    return "".join(map(_markup, content or ()))
