"""The libraries that only some commands need."""

from importlib.util import find_spec

from ..model.errors import ClueError


def is_installed(module: str) -> bool:
    """Whether a library is there, without loading it."""
    return find_spec(module) is not None


def require(module: str, extra: str, need: str) -> None:
    """Refuse before any work is done, if a library is missing."""
    if not is_installed(module):
        raise ClueError(f'{need}. In your clone, run: pip install ".[{extra}]"')
