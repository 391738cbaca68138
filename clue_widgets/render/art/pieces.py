"""Tokens, weapons and dice."""

from collections.abc import Mapping

from ...model.cards import WEAPONS
from .palette import CHARACTERS, colour, initial, ink
from .svg import lettered, tag, text

SPRITE = 48


def sprites() -> Mapping[str, str]:
    """An SVG fragment around (0, 0) for each suspect, weapon and face of a die."""
    return {
        name: tag("circle", r=18, fill=colour(name))
        + lettered(text(initial(name), 0, 0, 20, fill=ink(name)))
        for name in (*CHARACTERS, *WEAPONS, *"123456")
    }
