"""Run by each kernel as it starts, so that the slow part is over before its visitor arrives."""

import gc

from ..render import art
from ..render.board import floor
from ..session.game import Game
from ..ui import app  # noqa: F401


def warm_up() -> None:
    """Draw the pictures that every game needs, into their caches."""
    view = Game().view()
    art.sprites(view.deck)
    floor(view)
    # What is loaded now stays for good, so later collections need not look through it.
    gc.freeze()
