"""Checks a picture in an edition file.

A picture is only ever shown as an image, where a browser runs no script and fetches nothing. One
that tries to is refused all the same, since it would not look as its maker meant.
"""

import re
from base64 import b64decode, b64encode
from xml.etree import ElementTree

from .errors import ClueError
from .names import quoted

_SVG = "http://www.w3.org/2000/svg"
_MOST_ELEMENTS = 1000
_LONGEST_SYMBOL = 10
"""In code points, of which one emoji can have several."""
_SIGNATURES = {"png": b"\x89PNG\r\n\x1a\n", "jpeg": b"\xff\xd8\xff"}
_DRAWN = {
    *("svg", "g", "defs", "title", "desc", "metadata", "style", "use", "symbol", "text", "tspan"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"),
    *("linearGradient", "radialGradient", "stop", "clipPath"),
}
_FETCHES = re.compile(r"url\((?!\s*[\"']?#)|@import|image-set|\\", re.IGNORECASE)


def is_drawing(picture: str) -> bool:
    """Whether a picture is the name of one of our drawings."""
    return bool(re.fullmatch("[a-z][a-z-]{2,}", picture))


def checked_picture(given: str) -> str:
    """The name of a drawing, a symbol, or a data: address."""
    text = given.strip()
    if text.startswith("<"):
        return _svg_address(text)
    if found := re.match(r"data:image/(png|jpeg);base64,", text):
        return _photo_address(found[1], "".join(text[found.end() :].split()))
    if is_drawing(name := text.lower().replace(" ", "-")):
        return name
    is_symbol = text.replace("\u200d", "").isprintable() and sum(map(str.isascii, text)) < 3
    if is_symbol and len(text) <= _LONGEST_SYMBOL:
        return text
    raise ClueError(
        f"{quoted(text)} is not a picture, and an edition opens no other file or address. Give "
        "the name of one of our drawings, an emoji, the text of an SVG file, or a "
        '"data:image/png;base64,…" address of a PNG or JPEG image.'
    )


def _photo_address(kind: str, encoded: str) -> str:
    try:
        is_whole = b64decode(encoded, validate=True).startswith(_SIGNATURES[kind])
    except ValueError:
        is_whole = False
    if not is_whole:
        raise ClueError(f"This is not a {kind.upper()} image in base64. Copy all of it again.")
    return f"data:image/{kind};base64,{encoded}"


def _svg_address(text: str) -> str:
    if "<!ENTITY" in text or "<?xml-stylesheet" in text:
        raise ClueError("A picture may have no entities and no outside stylesheet.")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise ClueError(f"The picture is not valid SVG: {error}, within the picture.") from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise ClueError("An SVG picture starts with <svg.")
    elements = list(root.iter())
    if len(elements) > _MOST_ELEMENTS:
        raise ClueError(f"A picture has up to {_MOST_ELEMENTS:,} elements, not {len(elements):,}.")
    for element in elements:
        _check_element(element)
    _check_copies(elements)
    if root.tag == "svg":  # A page needs no namespace, but an image does.
        text = re.sub("<svg", f'<svg xmlns="{_SVG}"', text, count=1)
    # Any declaration names the encoding of the file that the picture was copied from.
    text = re.sub(r"\A<\?xml[^>]*>\s*", "", text)
    return f"data:image/svg+xml;base64,{b64encode(text.encode()).decode()}"


def _check_element(element: ElementTree.Element) -> None:
    space, _, name = element.tag.rpartition("}")
    # Drawing programs keep their own notes in other namespaces, which a browser passes over.
    is_live = space in ("", f"{{{_SVG}") or "xhtml" in space or "MathML" in space
    if is_live and name not in _DRAWN:
        raise ClueError(f"A picture is plain shapes and text, so it cannot have <{name[:40]}>.")
    for key, value in element.attrib.items():
        if key.lower().startswith("on"):
            raise ClueError(f"A picture runs no script, so it cannot have {quoted(key)}.")
        links_out = key.endswith("href") and not value.startswith("#")
        if links_out or (not key.startswith("{") and _FETCHES.search(value)):
            raise ClueError(f"A picture fetches nothing, so it cannot have {quoted(value)}.")
    if name == "style" and _FETCHES.search("".join(element.itertext())):
        raise ClueError("A picture fetches nothing, so its styles cannot name an address.")


def _check_copies(elements: list[ElementTree.Element]) -> None:
    """Copies of copies multiply, until a few lines can freeze a browser."""
    uses = [element for element in elements if element.tag.endswith("use")]
    copied = {value[1:] for use in uses for key, value in use.items() if key.endswith("href")}
    for element in elements:
        if element.get("id") in copied and any(e.tag.endswith("use") for e in element.iter()):
            raise ClueError("In a picture, <use> cannot copy anything that has a <use> in it.")
