"""What the light page sends over its websocket, and how it is sent a link or a file."""

from typing import TypeAlias

from msgspec import Struct

from ..screens.gifts import Copy, Download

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


def gift_message(gift: Copy | Download) -> dict[str, object]:
    """What makes the page hand a gift over."""
    if isinstance(gift, Copy):
        return {"copy": gift.link, **({"secret": True} if gift.is_secret else {})}
    return {"download": gift.name, "text": gift.text}
