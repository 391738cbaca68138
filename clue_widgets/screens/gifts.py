"""What a front end hands over to a person, outside the picture."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias
from urllib.parse import urlencode

from ..model.errors import ClueError

LONGEST_JOIN_PATH = 150_000
"""It has room for the largest edition."""
_LONGEST_PATH = 3000
"""Proxies refuse an address that is much longer, but they do not see what follows a #."""


class Share(NamedTuple):
    """A link to this app, or the game's code where a page has no address. A puzzle has no code."""

    address: str
    code: str = ""


class Copy(NamedTuple):
    """A whole link, for the clipboard."""

    link: str
    is_secret: bool = False
    """Whether it must not be legible on a projector."""


class Download(NamedTuple):
    """A file."""

    name: str
    text: str


class JoinPage(NamedTuple):
    """The way to the page of matches and classes. `path` follows its "join/"."""

    path: str


def join_path(place: str, query: Mapping[str, str]) -> str:
    """The path to a "new" match or to a "class", with what it is to start from."""
    if len(path := f"{place}?{urlencode(query, safe=',')}") > LONGEST_JOIN_PATH:
        raise ClueError("This game is too long for a link. Use Classroom.show in a notebook.")
    return path if len(path) <= _LONGEST_PATH else path.replace("?", "#", 1)


Gift: TypeAlias = Share | Download | JoinPage
"""Those that a `Runner` hands over."""
