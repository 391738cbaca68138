"""Runs a user's own Python file."""

import sys
import traceback
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from types import ModuleType

from ..model.errors import ClueError
from ..model.names import listed, quoted


def load_module(path: Path, error: type[ClueError]) -> ModuleType:
    """The file as a module, which may import its neighbours. Any failure is raised as `error`."""
    path = path.resolve()
    label = f"clue_file_{blake2b(bytes(path), digest_size=6).hexdigest()}"
    module = sys.modules[label] = ModuleType(label)
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        # Compiled here, since cached bytecode can miss an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as failure:
        raise error(failure_in(path, failure)) from None
    return module


def picked(
    path: Path, name: str | None, own: Sequence[str], noun: str, error: type[ClueError]
) -> str:
    """Which of the things that a file defines is meant. If there is only one, it needs no name."""
    if name in own or (name is None and len(own) == 1):
        return name or own[0]
    choices = listed((f"{path.name}:{each}" for each in own), "or")
    cause = f"has no {noun} {quoted(name)}" if name else f"has several {noun}s"
    raise error(f"{path.name} {cause}. Use {choices}.")


def failure_in(path: Path, failure: BaseException) -> str:
    """What went wrong in a user's file, and at which line."""
    frames = traceback.extract_tb(failure.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path.resolve())]
    where = f" at line {lines[-1]}" if lines else ""
    return f"{path.name} failed{where}: {type(failure).__name__}: {failure}"
