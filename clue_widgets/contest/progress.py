"""Shows how far a contest has got."""

import sys
from typing import TYPE_CHECKING, NoReturn, TextIO

from ..model.browser import in_browser

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_stream() -> TextIO:
    """Plain text works in every notebook, where it is the error stream that would show in red."""
    return sys.stdout if "ipykernel" in sys.modules or in_browser() else sys.stderr


def progress_bar(total: int, unit: str, shown: bool, done: int = 0) -> "tqdm[NoReturn]":
    """A bar that goes away when it is closed."""
    from tqdm import tqdm

    stream = progress_stream()
    if in_browser():
        tqdm.monitor_interval = 0  # It would warn that it cannot start a thread.
    return tqdm(total=total, initial=done, unit=unit, leave=False, disable=not shown, file=stream)
