"""What an intent does to the Puzzles screen."""

from datetime import date

from msgspec.structs import replace

from ...puzzles.attempt import Attempt, closed
from ...puzzles.recipe import Recipe, recipe_for
from ..gifts import Download, Gift, JoinPage, join_path
from ..picture import Intent
from .link import puzzle_query
from .solving import update_attempt
from .state import Puzzles


def update_puzzles(
    puzzles: Puzzles, intent: Intent, edition: str, seed: int
) -> tuple[Puzzles, Gift | None]:
    """The screen after an intent. A new puzzle takes the `edition` and the `seed`."""
    match intent.do.split(":"):
        case ["level", level]:
            return puzzles.at(recipe_for(int(level), seed, puzzles.players, edition)), None
        case ["daily"]:
            return puzzles.at(Recipe.of_day(date.today())), None
        case ["resume", place]:
            return puzzles.at(puzzles.opened[int(place)].recipe), None
        case ["players"]:
            return replace(puzzles, players=int(intent.value)), None
        case ["choose"]:
            return replace(puzzles, choosing=True), None
    if not (first := puzzles.on_screen):
        return puzzles, None
    recipe, attempt = first.recipe, first.attempt
    match intent.do:
        case "next":
            return puzzles.at(replace(recipe, seed=seed)), None
        case "class":
            return puzzles, JoinPage(join_path("class", puzzle_query(recipe)))
        case "download":
            return puzzles, Download("puzzle.txt", str(recipe.solver.notes))
        case "give up":
            return puzzles.with_attempt(replace(closed(attempt), ending="given up")), None
        case "start again":
            return puzzles.with_attempt(Attempt()), None
    return puzzles.with_attempt(update_attempt(recipe.solver, attempt, intent)), None
