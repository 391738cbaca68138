"""What the light page sends over its websocket."""

from typing import TypeAlias

from msgspec import Struct

LARGEST_MESSAGE = 16_000
"""In characters."""


class _Message(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Hello(_Message, frozen=True):
    """The first message. `path` is what follows "join/" in the page's address."""

    token: str
    server: str
    path: str
    permit: str = ""


class Click(_Message, frozen=True):
    """An intent."""

    do: str
    value: str = ""


class Ping(_Message, frozen=True):
    """Asks whether the connection still works."""


Message: TypeAlias = Hello | Click | Ping
