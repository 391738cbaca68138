"""The ways in which people and programs play. The sleuth learns in a game which each rival has.

A liking is how readily a player picks a card, compared with one that is open.
"""

from typing import NamedTuple

Likings = tuple[float, float, float, float, float, float]
"""One for each `Role`: own, aside, shown, deduced, open, unheld."""


_NEVER = 1e-9
_UNSEEN: Likings = _NEVER, _NEVER, _NEVER, 1, 1, 1
_IN_DOUBT: Likings = _NEVER, _NEVER, _NEVER, _NEVER, 1, 0.3
_UNSHOWABLE: Likings = 1, 1, _NEVER, _NEVER, 1, 1
_ANY: Likings = 1, 1, 0.5, 0.7, 1, 1


class Style(NamedTuple):
    """How one kind of player chooses. The defaults are a logician's."""

    share: float
    """How common it is."""
    many: Likings = _IN_DOUBT
    """What they name while five or more cards of the kind are open,"""
    few: Likings = _IN_DOUBT
    """while two or three are,"""
    solved: Likings = _UNSHOWABLE
    """and once one is left. That goes for the rooms that they visit too."""
    visits: Likings = _IN_DOUBT
    """The rooms that they visit until then."""
    haste: float = 0.8
    """How much each step to a room puts them off it."""
    deduces: bool = True
    daring: float = 0.02
    """Their chance of accusing before they are sure, as a share of their chance of being right."""


STYLES = {
    "crosses off": Style(0.28, _UNSEEN, _UNSEEN, _UNSEEN, _UNSEEN, deduces=False),
    "deduces": Style(0.3),
    "bluffs": Style(
        0.12,
        many=(2.5, 0.005, 0.005, 0.01, 1, 0.3),
        few=(2.5, 0.005, 0.005, 0.01, 1, 0.3),
        solved=(3, 1, _NEVER, _NEVER, 1, 1),
        visits=(0.01, _NEVER, _NEVER, _NEVER, 1, 0.3),
    ),
    # Naming a card that nobody can show narrows a question, which pays while much is open.
    "weighs questions": Style(
        0.22,
        many=(5, 8, 0.06, 0.1, 1, 0.3),
        few=(0.06, 0.06, 0.005, 0.01, 1, 0.1),
        solved=(0.75, 0.75, 0.01, 0.01, 1, 1),
    ),
    "does anything": Style(0.08, _ANY, _ANY, _ANY, _ANY, haste=0.1, daring=0.7),
}

SLIPS = 0.02
"""The share of any player's choices that are made at random."""
ALL_ALIKE = 0.5
"""The chance that the whole table has one style."""
