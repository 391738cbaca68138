"""How Moodle and Canvas name the files that students hand in, and what comes along with them."""

import re
import unicodedata
from typing import Literal, NamedTuple

CLUTTER = re.compile(r"(^|/)(__MACOSX|\.ipynb_checkpoints|\.DS_Store|\._[^/]*|Thumbs\.db)(/|$)")
"""Matches the path of a file that a system or an editor has added."""
_MOODLE = re.compile(r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?/?")
_CANVAS = re.compile(
    r"(?<![^/])(?P<name>[^\W_]*)(?P<late>_LATE)?_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html))"
)


class Sender(NamedTuple):
    """Who handed a file in, as the system wrote it at the start of the file's name."""

    system: Literal["moodle", "canvas"]
    name: str
    id: str
    prefix: str
    is_late: bool


def sender_of(path: str) -> Sender | None:
    """None if neither system named this file."""
    if found := _MOODLE.search(path):
        return Sender("moodle", found["name"], found["id"], found[0], False)
    if found := _CANVAS.search(path):
        return Sender("canvas", found["name"], found["id"], found[0], bool(found["late"]))
    return None


def printable(path: str) -> str:
    """A file's name as every system would spell it, with no control characters."""
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", path))
