"""The puzzles that someone has open."""

from msgspec.structs import replace

from ...puzzles.attempt import Attempt, marks_on
from ...puzzles.hints import Marks
from ...puzzles.recipe import Recipe
from ..parts import Value

_EARLIER_PUZZLES = 4


class OpenPuzzle(Value, frozen=True):
    """A puzzle, and the work done on it."""

    recipe: Recipe
    attempt: Attempt = Attempt()


class Puzzles(Value, frozen=True):
    """A puzzle, or else the choice of one."""

    opened: tuple[OpenPuzzle, ...] = ()
    """The one that was on screen last, then earlier ones that were begun."""
    choosing: bool = False
    players: int = 0
    """For the next puzzle. 0 is the usual number."""

    @property
    def on_screen(self) -> OpenPuzzle | None:
        """None while one is being chosen."""
        return self.opened[0] if self.opened and not self.choosing else None

    def at(self, recipe: Recipe) -> "Puzzles":
        """With a puzzle on screen, as it was left. A ClueError if there is no such puzzle."""
        recipe.solver  # noqa: B018
        first = next((each for each in self.opened if each.recipe == recipe), OpenPuzzle(recipe))
        begun = [
            e for e in self.opened if e is not first and e.attempt.sheet and not e.attempt.ending
        ]
        return replace(self, opened=(first, *begun[:_EARLIER_PUZZLES]), choosing=False)

    def with_attempt(self, attempt: Attempt) -> "Puzzles":
        """With the work on the first puzzle changed."""
        return replace(self, opened=(replace(self.opened[0], attempt=attempt), *self.opened[1:]))

    def marks_of(self, recipe: Recipe) -> Marks:
        """Those on one puzzle's sheet."""
        sheets = (each.attempt.sheet for each in self.opened if each.recipe == recipe)
        return marks_on(recipe.solver, next(sheets, ""))
