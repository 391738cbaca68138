"""What a puzzle is made from: all that a link or a class stores of it."""

from datetime import date
from functools import lru_cache

from msgspec import Struct

from ..deduce import Notes
from ..model.cards import Deck
from ..model.edition import from_stored
from ..model.seeds import checked_seed
from .dealing import checked_level, dealt_notes, seated, usual_players
from .solver import Solver

_WEEK = (1, 1, 2, 2, 3, 3, 4)
"""The level of the puzzle of the day, from Monday."""


class Recipe(Struct, frozen=True, omit_defaults=True):
    """Either a level and a seed, or written `notes`. A field keeps its name and its default."""

    level: int = 0
    seed: int = 0
    players: int = 0
    """0 for the usual number."""
    edition: str = ""
    """As `stored` writes it."""
    deck: tuple[int, int, int] | None = None
    """The size of each kind in a small deck."""
    notes: str = ""

    @classmethod
    def of_day(cls, day: date) -> "Recipe":
        """The puzzle of a day. Its seed is the date, as in 20270131."""
        return cls(_WEEK[day.weekday()], day.year * 10_000 + day.month * 100 + day.day)

    @property
    def day(self) -> date | None:
        """The day whose puzzle this is, if any."""
        try:
            day = date.fromisoformat(str(self.seed))
        except ValueError:
            return None
        return day if self == self.of_day(day) else None

    @property
    def solver(self) -> Solver:
        """The puzzle itself, or a ClueError that says why there is none."""
        return _solver(self)


def recipe_for(
    level: int, seed: int, players: int, edition: str, deck: tuple[int, int, int] | None = None
) -> Recipe:
    """The one recipe of a puzzle, whether or not its usual number of players was named."""
    usual = usual_players(Deck(*deck) if deck else from_stored(edition).deck)
    return Recipe(level, seed, 0 if players == usual else players, edition, deck)


@lru_cache(maxsize=64)
def _solver(recipe: Recipe) -> Solver:
    edition = from_stored(recipe.edition)
    if recipe.notes:
        return Solver(Notes.parse(recipe.notes, edition if recipe.edition else None))
    deck = Deck(*recipe.deck) if recipe.deck else edition.deck
    level, seed = checked_level(recipe.level), checked_seed(recipe.seed)
    return Solver(dealt_notes(level, seed, seated(recipe.players or None, deck), deck))
