"""Reads a .py file or a notebook into a Program, and runs none of it."""

import marshal
import re
from collections.abc import Iterator
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ....files.downloads import printable
from ....files.notebook import LARGEST_NOTEBOOK, code_cells
from ....files.text import decode, read_bytes
from ....model.errors import ClueError
from .cells import needed, statements_of
from .program import EXAMPLE, Module, Program, Step
from .statements import Splitter, Statement

SUFFIXES = (".py", ".ipynb")

_LARGEST_SCRIPT = 1_000_000
_EXPORTED = re.compile(r"^# In\[[ \d]*\]:", re.MULTILINE)
"""Jupyter marks each cell so, when it exports a notebook as a script."""


class Reading(NamedTuple):
    """A file's program, and what else was learnt in reading it."""

    program: Program
    digest: str
    """Changes with its code, that of its neighbours, and any file beside it that they name."""
    has_subclass: bool


def read_program(path: Path, chosen: str | None = None) -> Reading:
    """Any failure is a ClueError for the file's author."""
    path = path.absolute()
    text, statements = _read(path)
    texts, waiting = [text], [*statements]
    neighbours: dict[str, Module] = {}
    while waiting:
        for name in sorted(waiting.pop().imports - neighbours.keys()):
            if (beside := path.with_name(f"{name}.py")) != path and _is_neighbour(beside):
                text, more = _read(beside)
                neighbours[name] = _module(beside, more)
                texts.append(text)
                waiting += more
    program = Program(printable(path.name), _module(path, statements), neighbours, chosen)
    digest = blake2b(ascii([chosen, texts, *_data_files(path, "\n".join(texts))]).encode())
    return Reading(program, digest.hexdigest(), any(each.is_subclass for each in statements))


def _read(path: Path) -> tuple[str, list[Statement]]:
    """A file's code, and the statements of it that are to be run."""
    file, is_notebook = printable(path.name), path.suffix.lower() == ".ipynb"
    data = read_bytes(path, LARGEST_NOTEBOOK if is_notebook else _LARGEST_SCRIPT, ClueError)
    if not data.strip():
        raise ClueError(f"{file} is empty. Hand in a file with {EXAMPLE} in it.")
    try:
        text = decode(data, ClueError)
        cells = code_cells(text) if is_notebook else {}
    except ClueError as error:
        raise ClueError(f"{file} cannot be read. {error}") from None
    if is_notebook:
        return "\n\0".join(cells.values()), needed(statements_of(cells, file))
    if text.lstrip().startswith("{") and '"cells"' in text:
        raise ClueError(f"{file} is a notebook. End its name with .ipynb.")
    statements = Splitter().split(text, file)
    if _EXPORTED.search(text):
        return text, needed(statements)
    return text, [each for each in statements if not each.starts_contest]


def _module(path: Path, statements: list[Statement]) -> Module:
    steps = []
    for each in statements:
        if isinstance(each.code, ClueError):
            raise each.code
        steps.append(Step(each.file, each.line, marshal.dumps(each.code)))
    return Module(str(path), tuple(steps))


def _is_neighbour(path: Path) -> bool:
    """An installed library comes first, so a classmate's random.py is never imported."""
    if not path.is_file():
        return False
    try:
        library = find_spec(path.stem)
    except ValueError:  # Such as __main__.
        return False
    return not (library and library.origin) or Path(library.origin).resolve() == path.resolve()


def _data_files(path: Path, code: str) -> Iterator[tuple[str, int, int]]:
    for other in sorted(path.parent.iterdir()):
        if other.suffix.lower() not in SUFFIXES and other.name in code and other.is_file():
            yield other.name, other.stat().st_size, other.stat().st_mtime_ns
