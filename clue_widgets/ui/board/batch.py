"""The one safe way to draw on an ipycanvas."""

from collections.abc import Iterator
from contextlib import contextmanager

from ipycanvas import canvas, hold_canvas


@contextmanager
def batch() -> Iterator[None]:
    """Send all drawing in the block as one message."""
    # ipycanvas omits the command that selects a canvas if it believes that one is selected
    # already, but a page that has just loaded has none.
    canvas._CANVAS_MANAGER._current_canvas = None
    failure = None
    # hold_canvas stays on hold for ever if an exception passes through it.
    with hold_canvas():
        try:
            yield
        except Exception as error:
            failure = error
    if failure:
        raise failure
