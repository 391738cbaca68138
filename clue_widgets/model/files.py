"""The one place that reads and writes a user's text files."""

import codecs
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import ClueError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes, error: type[ClueError]) -> str:
    """Text with "\\n" line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data:
        high_byte_first = data[0::2].count(0) > data[1::2].count(0)
        encodings = ["utf-16-be" if high_byte_first else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise error("This is not a plain text file, or it is cut off. Save it as UTF-8 text.")


def read_text(path: str | os.PathLike[str], limit: int, error: type[ClueError]) -> str:
    """The text of a file of at most `limit` bytes. Any failure is raised as `error`."""
    try:
        with open(os.fspath(path), "rb") as file:
            data = file.read(limit + 1)
    except (OSError, TypeError, ValueError) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot read {str(path)!r}: {cause}.") from None
    if len(data) > limit:
        raise error(f"{str(path)!r} is too large: the limit is {limit:,} bytes.")
    return decode(data, error)


def write_text(path: str | os.PathLike[str], text: str, error: type[ClueError]) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    draft = None
    try:
        if (given := Path(path)).exists() and not given.is_file():
            # A pipe or a device must be written to. Replacing it would destroy it.
            given.write_text(text, encoding="utf-8", newline="\n")
            return
        target = given.resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, TypeError, ValueError) as problem:
        cause = getattr(problem, "strerror", None) or problem
        raise error(f"Cannot write {str(path)!r}: {cause}.") from None
    finally:
        with suppress(OSError):
            if draft:
                draft.unlink()
