"""The one place that reads and writes a user's files."""

import math
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from ..model.errors import ClueError
from ..model.names import quoted


def decode(data: bytes, error: type[ClueError], encoding: str | None = None) -> str:
    """Text with "\\n" line ends, from the named encoding or else UTF-8, 16, 32 or Windows-1252."""
    text = _detected(data) if encoding is None else _decoded_as(data, error, encoding)
    if text is None or "\0" in text:
        raise error("This is not a plain text file, or it is cut off. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _detected(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # A few names are too little to guess from: "Zoë" also reads as Chinese in UTF-16. So the
    # choice is kept narrow, and Windows-1252, which fits nearly anything, comes last.
    # UTF-16 without its mark has a zero byte for each space and line end, not just a stray one.
    unmarked = (
        ["utf_16_le", "utf_16_be"] if data.count(0) > 1 + len(data) // 40 else ["utf_8", "cp1252"]
    )
    fits = from_bytes(data, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=math.inf)
    return str(min(fits, key=lambda fit: fit.encoding == "cp1252")) if fits else None


def _decoded_as(data: bytes, error: type[ClueError], encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise error(f"This file is not in the encoding {quoted(encoding)}.") from None
    except (LookupError, TypeError, ValueError):
        raise error(
            f"There is no encoding {quoted(encoding)}. Give one such as cp1251 or shift_jis."
        ) from None


def read_bytes(path: str | os.PathLike[str], limit: int, error: type[ClueError]) -> bytes:
    """A file of at most `limit` bytes. Any failure is raised as `error`."""
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(limit + 1)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot read {str(path)!r}: {cause}.") from None
    if len(data) > limit:
        raise error(f"{str(path)!r} is too large: the limit is {limit:,} bytes.")
    return data


def read_text(path: str | os.PathLike[str], limit: int, error: type[ClueError]) -> str:
    """The text of a file of at most `limit` bytes. Any failure is raised as `error`."""
    return decode(read_bytes(path, limit, error), error)


def write_text(path: str | os.PathLike[str], text: str, error: type[ClueError]) -> None:
    """Replace a file with UTF-8 text, as `write_bytes` does."""
    try:
        data = text.encode()
    except UnicodeError as failure:
        raise error(f"Cannot write {str(path)!r}: {failure}.") from None
    write_bytes(path, data, error)


def write_bytes(path: str | os.PathLike[str], data: bytes, error: type[ClueError]) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    draft = None
    try:
        if (given := Path(path)).exists() and not given.is_file():
            # A pipe or a device must be written to. Replacing it would destroy it.
            given.write_bytes(data)
            return
        target = given.resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, TypeError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot write {str(path)!r}: {cause}.") from None
    finally:
        with suppress(OSError):
            if draft:
                draft.unlink()


def make_folder(path: Path) -> None:
    """Make a folder and those above it, unless it is there."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise ClueError(f"Cannot make the folder {str(path)!r}: {cause}.") from None


def check_new(path: Path) -> None:
    """Refuse, before any work is done, to replace what is there."""
    if path.exists():
        raise ClueError(f"{path} is already there. Name another file, or delete that one.")
