"""What a front end hands over to a person, outside the picture."""

from typing import NamedTuple, TypeAlias

LONGEST_JOIN_PATH = 150_000
"""It has room for the largest edition."""


class Share(NamedTuple):
    """A link to this app, or the game's code where a page has no address."""

    address: str
    code: str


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


Gift: TypeAlias = Share | Download | JoinPage
"""Those that a `Runner` hands over."""
