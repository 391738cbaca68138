"""Reads a .py file or a notebook into a Program, and runs none of it."""

import marshal
import re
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
_PART_OF_PATH = re.compile(r"""(?<=["'/\\])[^"'/\\\n]+(?=["'/\\])""")
"""What lies between quotes or slashes."""


class Reading(NamedTuple):
    """A file's program, and what else was learnt in reading it."""

    program: Program
    digest: str
    """Changes with its code, that of its neighbours, and its data."""
    has_subclass: bool
    data: list[Path]
    """The files and folders beside it that its code names."""


class _Source(NamedTuple):
    text: str
    statements: list[Statement]
    """Those that are to be run."""
    results: frozenset[str]
    """The names that only its contests would have made."""


def read_program(path: Path, chosen: str | None = None) -> Reading:
    """Any failure is a ClueError for the file's author."""
    path = path.absolute()
    main = _read(path)
    texts, waiting = [main.text], [*main.statements]
    neighbours: dict[str, Module] = {}
    while waiting:
        for name in sorted(waiting.pop().imports - neighbours.keys()):
            if (beside := path.with_name(f"{name}.py")) != path and _is_neighbour(beside):
                source = _read(beside)
                neighbours[name] = _module(beside, source)
                texts.append(source.text)
                waiting += source.statements
    program = Program(printable(path.name), _module(path, main), neighbours, chosen)
    data = _data_beside(path, "\n".join(texts))
    versions = [(each.name, each.stat().st_size, each.stat().st_mtime_ns) for each in data]
    digest = blake2b(ascii([chosen, texts, versions]).encode()).hexdigest()
    return Reading(program, digest, any(each.is_subclass for each in main.statements), data)


def _read(path: Path) -> _Source:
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
        text, statements = "\n\0".join(cells.values()), statements_of(cells, file)
    elif text.lstrip().startswith("{") and '"cells"' in text:
        raise ClueError(f"{file} is a notebook. End its name with .ipynb.")
    else:
        statements = Splitter().split(text, file)
    results = frozenset(name for each in statements if each.starts_contest for name in each.binds)
    kept = [each for each in statements if not each.starts_contest]
    return _Source(text, needed(kept) if is_notebook or _EXPORTED.search(text) else kept, results)


def _module(path: Path, source: _Source) -> Module:
    steps = []
    for each in source.statements:
        if isinstance(each.code, ClueError):
            raise each.code
        steps.append(Step(each.file, each.line, marshal.dumps(each.code)))
    return Module(str(path), tuple(steps), source.results)


def _is_neighbour(path: Path) -> bool:
    """An installed library comes first, so a classmate's random.py is never imported."""
    if not path.is_file():
        return False
    try:
        library = find_spec(path.stem)
    except ValueError:  # Such as __main__.
        return False
    return not (library and library.origin) or Path(library.origin).resolve() == path.resolve()


def _data_beside(path: Path, code: str) -> list[Path]:
    named = set(_PART_OF_PATH.findall(code))
    beside = (each for each in path.parent.iterdir() if each.suffix.lower() not in SUFFIXES)
    return sorted(each for each in beside if each.name in named and each.exists())
