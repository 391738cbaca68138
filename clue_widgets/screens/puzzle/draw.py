"""The picture of the Puzzles screen: the choice of a puzzle, or the one that is open."""

from ...deduce.notation.naming import MOST_PLAYERS
from ...model.edition import from_stored
from ...model.names import counted
from ...puzzles.dealing import usual_players
from ...puzzles.recipe import Recipe
from ...puzzles.wording import level_name
from ...render.markup import Html, tag
from ..parts import bar, menu, overlay, refusal_panel
from ..picture import Box, Button, Field, box, panel
from ..start import StartForm
from .solving import solving_picture
from .state import OpenPuzzle, Puzzles

_ABOUT = {
    1: "Rule out all you can, and see what is left.",
    2: "A hand holds only so many cards.",
    3: "Two players may need the same two cards.",
    4: "Suppose something, and see where it leads.",
}


def puzzles_picture(puzzles: Puzzles, start: StartForm, menu_open: bool, refusal: str) -> Box:
    """A new puzzle takes its edition from the `start` screen."""
    if not (first := puzzles.on_screen):
        return _choice(puzzles, start, refusal)
    recipe, attempt = first.recipe, first.attempt
    commands = {"Share this puzzle": "share", "Give it to a live class": "class"}
    commands |= (
        {"Start it again": "start again"} if attempt.ending else {"Show the solution": "give up"}
    )
    commands |= {"Download case notes": "download", "Leave the puzzles": "go:start"}
    top = bar("Puzzles", Button("Choose another", "choose"), Button("Menu", "overlay:menu"))
    over = overlay("Menu", menu(commands)) if menu_open else overlay()
    over = overlay("No puzzle", tag("p.refusal", refusal)) if refusal else over
    following = ("Another puzzle", "choose") if recipe.notes else ("Next puzzle", "next")
    onward = [Button("Share", "share"), Button(*following, "primary")]
    return solving_picture(recipe.solver, attempt, top, _title(recipe), onward, over=over)


def _title(recipe: Recipe) -> str:
    name = level_name(recipe.solver.level)
    return f"{day.day} {day:%B %Y}. {name}" if (day := recipe.day) else name


def _choice(puzzles: Puzzles, start: StartForm, refusal: str) -> Box:
    deck = from_stored(start.edition).deck
    usual = usual_players(deck)
    counts = {str(0 if n == usual else n): str(n) for n in range(2, MOST_PLAYERS + 1)}
    players = str(puzzles.players) if str(puzzles.players) in counts else "0"
    levels = (
        _option(f"level:{level}", level_name(level), about) for level, about in _ABOUT.items()
    )
    daily = "The same for everyone. It is easiest on Monday, and hardest on Sunday."
    begun = [_resume(n, each) for n, each in enumerate(puzzles.opened) if not each.attempt.ending]
    about = "Work out what is in the envelope from a few clues. Each puzzle has just one answer."
    return box(
        "puzzle-choice",
        bar("Puzzles", Button("Leave", "go:start")),
        panel("offer", tag("p", about), _option("daily", "Puzzle of the day", daily, "daily")),
        panel("begun", begun and (tag("h2.caption", "Go back to"), tag("div.menu", begun))),
        panel("new-puzzle", tag("h2.caption", "A new puzzle")),
        box(
            "basics row",
            start.rules_form.edition_field(start.put_aside),
            Field("list", "Players", "players", players, counts),
        ),
        panel("levels", tag("div.menu", levels)),
        refusal_panel(refusal),
        panel("extras", menu({"Open your own case notes as a puzzle": "open:puzzle"})),
        panel("note", "For an example, use Download case notes in any puzzle’s menu."),
    )


def _option(do: str, label: str, about: str, kind: str = "") -> Html:
    return tag(f"button.item.{kind}", tag("b", label), tag("small", about), data_do=do)


def _resume(place: int, puzzle: OpenPuzzle) -> Html:
    recipe = puzzle.recipe
    name = "A written puzzle" if recipe.notes else f"Level {recipe.level}, seed {recipe.seed}"
    name = f"The puzzle of {day.day} {day:%B}" if (day := recipe.day) else name
    marks = counted(len(puzzle.attempt.sheet.replace(" ", "")), "mark")
    return _option(f"resume:{place}", name, marks)
