"""Lists the files in a folder of entries, and says why one that is not Python cannot play."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ....files.downloads import CLUTTER, printable
from ....files.text import read_text
from ....model.errors import ClueError, SetupError
from ....model.names import quoted
from ..folder import is_output
from .reading import SUFFIXES

_MOST_FILES = 5000
_LARGEST_TEXT = 1_000_000
_BOT = re.compile(r"class\s+\w+\s*\(")


def files_in(folder: Path) -> list[Path]:
    """Every file at any depth, but for hidden folders, clutter and what a league has written."""
    found: list[Path] = []
    for path in _walk(folder):
        if not (CLUTTER.search(path.name) or is_output(path)):
            found.append(path)
        if len(found) > _MOST_FILES:
            raise SetupError(
                f"{quoted(str(folder))} holds more than {_MOST_FILES:,} files. "
                "Put the bots in a folder of their own."
            )
    return sorted(found, key=lambda path: printable(path.as_posix()))


def _walk(folder: Path) -> Iterator[Path]:
    seen: set[str] = set()
    locked: list[OSError] = []
    for top, folders, names in os.walk(folder, onerror=locked.append, followlinks=True):
        if (real := os.path.realpath(top)) in seen or ("pyvenv.cfg" in names and seen):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        yield from (Path(top, name) for name in names)
    yield from (Path(error.filename) for error in locked)


def _is_clutter(folder: str) -> bool:
    return folder.startswith(".") or folder == "__pycache__" or bool(CLUTTER.search(folder))


def is_code(path: Path) -> bool:
    """Whether this is a .py file or a notebook."""
    return path.suffix.lower() in SUFFIXES and os.path.isfile(path)


def why_not_code(path: Path) -> str | None:
    """What to do about any other file. None for plain text with no class in it."""
    file = printable(path.name)
    if not os.path.isfile(path):
        return f"{file} cannot be opened. Put a .py file or a notebook in its place."
    if path.suffix.lower() == ".zip":
        return f"{file} is a zip file. Unzip it."
    if path.with_suffix("").suffix.lower() in SUFFIXES:
        return f"The name of {file} must end in .py or .ipynb. Rename it {printable(path.stem)}."
    try:
        if not _BOT.search(read_text(path, _LARGEST_TEXT, ClueError)):
            return None
    except ClueError:
        pass
    return f"{file} is not a .py file or a notebook. If it holds a bot, hand that in as one."
