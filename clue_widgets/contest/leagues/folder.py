"""The folder of a league's results, where it replaces only what it wrote itself."""

import os
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path

from ...files.text import make_folder, read_bytes, write_bytes
from ...model.errors import ClueError, SetupError
from ...model.names import quoted

OUT = "league-results"
FILES = REPORT, SUMMARY, STANDINGS, GAMES = (
    "report.html",
    "league.json",
    "standings.csv",
    "games.csv",
)
_PRIVATE = ".league"
_WRITTEN = "written"
_LARGEST = 2**30


class Folder:
    """Making one refuses, before any game is played, a place where the results cannot go."""

    def __init__(self, out: str | os.PathLike[str]) -> None:
        if not isinstance(out, str | os.PathLike):
            raise SetupError(f"Give out as the name of a folder, or None, not {quoted(out)}.")
        self.path = Path(os.path.expanduser(out))
        self.private = self.path / _PRIVATE
        """Where the league keeps its own records."""
        self._check()
        make_folder(self.private)

    def _check(self) -> None:
        for path in (self.path / name for name in FILES):
            if os.path.lexists(path) and not is_output(path):
                raise ClueError(
                    f"{str(path)!r} is not as a league wrote it, so it will not be replaced. "
                    "Move it, or name another folder with --out."
                )

    def write(self, texts: Mapping[str, str]) -> None:
        """Write each file by its name."""
        self._check()
        files = {name: text.encode(errors="replace") for name, text in texts.items()}
        # The list comes first and keeps the old lines, in case the writing is cut short.
        digests = _written(self.path) | set(map(_digest, files.values()))
        write_bytes(self.private / _WRITTEN, b"\n".join(sorted(digests)), ClueError)
        for name, data in files.items():
            write_bytes(self.path / name, data, ClueError)


def is_output(path: Path) -> bool:
    """Whether a league wrote this file, and nobody has changed it since."""
    if path.name not in FILES or not os.path.isfile(path):
        return False
    return _digest(read_bytes(path, _LARGEST, ClueError)) in _written(path.parent)


def _written(folder: Path) -> set[bytes]:
    path = folder / _PRIVATE / _WRITTEN
    return set(read_bytes(path, _LARGEST, ClueError).split()) if os.path.isfile(path) else set()


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).hexdigest().encode()
