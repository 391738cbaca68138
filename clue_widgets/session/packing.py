"""Short, checked, URL-safe strings: a letter, a format number, and compressed data."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec

from ..model.errors import SaveError
from ..model.names import quoted
from .schema import FIRST_FORMAT, LATEST_FORMAT

T = TypeVar("T")

LONGEST = 1_000_000
"""It has room for a screen whose every game has an edition of the largest size."""
_LARGEST_UNPACKED = 4_000_000
_CHECK_BYTES = 4


def pack(
    letter: str,
    value: object,
    hook: Callable[[Any], object] | None = None,
    number: int = FIRST_FORMAT,
) -> str:
    """A value as a string that starts with a letter, which says what it holds."""
    plain = msgspec.msgpack.encode(value, enc_hook=hook, order="deterministic")
    data = zlib.compress(plain, 9, wbits=-15)
    return f"{letter}{number}-{_text(data + _check(data, number))}"


def unpack(
    letter: str,
    text: object,
    kind: type[T],
    what: str,
    hook: Callable[[type, Any], object] | None = None,
) -> T:
    """The value in a packed string. White space is ignored, as e-mail adds it to long lines."""
    if isinstance(text, str) and len(text) > LONGEST:
        raise SaveError(f"This {what} is too long: the limit is {LONGEST:,} characters.")
    tidy = "".join(text.split()) if isinstance(text, str) else ""
    match = re.fullmatch(rf"{letter}([0-9]{{1,4}})-(.*)", tidy)
    if not match:
        raise SaveError(
            f"{quoted(text)} is not a {what}, which starts with {letter}1- or {letter}2-."
        )
    if (number := int(match[1])) > LATEST_FORMAT:
        raise SaveError(
            f"This {what} has format {match[1]}, from a newer version. Upgrade clue-widgets."
        )
    damaged = SaveError(f"This {what} is cut off or has been edited. Copy all of it again.")
    try:
        raw = urlsafe_b64decode(match[2] + "==")
        data = raw[:-_CHECK_BYTES]
        if tidy != f"{letter}{number}-{_text(data + _check(data, number))}":
            raise damaged
        inflater = zlib.decompressobj(wbits=-15)
        packed = inflater.decompress(data, _LARGEST_UNPACKED)
        if not inflater.eof:
            raise SaveError(f"This {what} is too large once unpacked.")
        return msgspec.msgpack.decode(packed, type=kind, dec_hook=hook)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise damaged from None


def _check(data: bytes, number: int) -> bytes:
    """After the first format, it covers the format's number too."""
    return blake2b(
        data + b"%d" % number * (number != FIRST_FORMAT), digest_size=_CHECK_BYTES
    ).digest()


def _text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
