"""The files in a download from Moodle or Canvas, or in any folder or zip."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ....files.downloads import CLUTTER, Sender, printable, sender_of
from ....files.notebook import LARGEST_NOTEBOOK, code_cells
from ....files.text import decode, read_bytes
from ....model.errors import ClueError
from ..handout import STAMP

_MOST_FILES = 20_000
_MOST_IN_A_ZIP = 200
"""For a zip that a student hands in."""
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


class Submission(NamedTuple):
    """One file. `code` holds its code cells, or else `fault` says why it has none."""

    path: str
    code: list[str]
    stamps: list[str]
    fault: str = ""

    @property
    def sender(self) -> Sender | None:
        """None if neither system named this file."""
        return sender_of(self.path)

    @property
    def name(self) -> str:
        """What the student called it."""
        own = self.path.partition(self.sender.prefix)[2] if self.sender else self.path
        return PurePosixPath(own).name


def read_submissions(path: Path) -> list[Submission]:
    """Every file in a folder or zip, and in the zips inside it. One notebook will also do."""
    try:
        if path.is_dir():
            files = (each for each in sorted(path.rglob("*")) if each.is_file())
            readers = {each.relative_to(path).as_posix(): _on_disk(each) for each in files}
            return _submissions(list(readers.items()), _MOST_FILES)
        if path.suffix.lower() == ".ipynb" and path.is_file():
            return _submissions([(path.name, _on_disk(path))], 1)
        with zipfile.ZipFile(path) as download:
            return _submissions(_members(download), _MOST_FILES)
    except zipfile.BadZipFile:
        raise ClueError(f"{path} is not a whole zip file. Download it again.") from None
    except OSError as error:
        raise ClueError(f"Cannot read {str(path)!r}: {error.strerror}.") from None


_Files = list[tuple[str, Callable[[], bytes]]]


def _on_disk(path: Path) -> Callable[[], bytes]:
    return partial(read_bytes, path, LARGEST_NOTEBOOK, ClueError)


def _members(archive: zipfile.ZipFile, folder: str = "") -> _Files:
    def read(member: zipfile.ZipInfo) -> bytes:
        if member.file_size > LARGEST_NOTEBOOK:
            raise ClueError(f"It is too large: the limit is {LARGEST_NOTEBOOK:,} bytes.")
        return archive.read(member)

    members = sorted(archive.infolist(), key=lambda member: member.filename)
    return [
        (folder + member.filename.replace("\\", "/"), partial(read, member))
        for member in members
        if not member.is_dir()
    ]


def _submissions(files: _Files, most: int, unzip: bool = True) -> list[Submission]:
    files = [(path, read) for path, read in files if not CLUTTER.search(path)]
    if len(files) > most:
        raise ClueError(f"There are {len(files):,} files in it, and the limit is {most:,}.")
    return [each for path, read in files for each in _opened(printable(path), read, unzip)]


def _opened(path: str, read: Callable[[], bytes], unzip: bool) -> Iterator[Submission]:
    try:
        data = read()
        if unzip and path.lower().endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(data)) as inner:
                found = _submissions(_members(inner, f"{path}/"), _MOST_IN_A_ZIP, unzip=False)
            yield from found or [Submission(path, [], [], "The zip is empty.")]
        else:
            yield _notebook(path, data)
    except ClueError as error:
        yield Submission(path, [], [], str(error))
    except _UNREADABLE:
        yield Submission(path, [], [], "It cannot be unzipped: it is broken, or has a password.")


def _notebook(path: str, data: bytes) -> Submission:
    """Its contents tell a notebook: a browser may save one as .txt or .json."""
    text = ""
    try:
        text = decode(data, ClueError)
        code = list(code_cells(text).values())
    except ClueError:
        is_meant = path.lower().endswith(".ipynb")
        fault = "It is cut off or garbled." if is_meant else "It is not a notebook."
        return Submission(path, [], STAMP.findall(text), fault if data else "It is empty.")
    return Submission(path, code, STAMP.findall(text))
