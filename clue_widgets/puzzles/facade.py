"""`clue.puzzle` and `clue.Puzzle`."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Self

from ..deduce import Notes
from ..deduce.notation.header import names_in
from ..model.cards import Deck, Triple
from ..model.edition import Edition, stored
from ..model.errors import ClueError, SetupError
from ..model.names import counted, quoted
from ..model.numbers import is_whole
from ..model.options import STANDARD
from ..model.seeds import checked_seed, fresh_seed
from ..render.cards import captioned
from ..render.markup import tag
from ..render.notebook import still
from ..render.verdict import Verdict
from . import wording
from .asking import HintsAsked, PuzzleHint
from .dealing import checked_level, dealt_notes, seated
from .pictures import WorkedSolution, clue_list, puzzle_sheet, rule_list, setting
from .recipe import Recipe, recipe_for
from .refuting import why_not
from .solver import Solver, check_length, first_solutions, no_one_solution
from .spare import report_on, spare_clues

if TYPE_CHECKING:
    from ipywidgets import Widget

USUAL_SERVER = "http://127.0.0.1:8866"


class Puzzle:
    """Notes that leave one envelope. `clue.puzzle` and `Puzzle.from_notes` give one."""

    _notes: Notes
    _recipe: Recipe
    _seed: int | None

    def __init__(self) -> None:
        raise ClueError("Make a puzzle with clue.puzzle(level=2), or Puzzle.from_notes(notes).")

    @classmethod
    def _of(cls, notes: Notes, recipe: Recipe, seed: int | None) -> Self:
        made = object.__new__(cls)
        made._notes, made._recipe, made._seed = notes, recipe, seed
        return made

    @classmethod
    def from_notes(cls, notes: Notes | str, edition: Edition | None = None) -> Self:
        """A puzzle of your own. Its `report` says if it has one solution, and which level it is."""
        if not (isinstance(notes, Notes | str) and isinstance(edition, Edition | None)):
            raise SetupError("Give case notes, as Notes or as text, and perhaps an Edition.")
        notes = Notes.parse(notes, edition) if isinstance(notes, str) else notes
        check_length(notes)
        return cls._of(notes, Recipe(edition=stored(edition or STANDARD), notes=str(notes)), None)

    @staticmethod
    def of_the_day(day: date | None = None) -> "Puzzle":
        """Today's, or another day's. They go from level 1 on Monday to level 4 on Sunday."""
        if not isinstance(day, date | None):
            raise SetupError(f"Give the day as a datetime.date, not {quoted(day)}.")
        return puzzle_of(Recipe.of_day(day or date.today()))

    @property
    def notes(self) -> Notes:
        """The evidence. Each event line is a clue."""
        return self._notes

    @property
    def seed(self) -> int | None:
        """What it was generated from. None if it was written."""
        return self._seed

    @cached_property
    def _solutions(self) -> list[Triple]:
        return first_solutions(self._notes, 2)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._notes)

    @cached_property
    def _hints(self) -> HintsAsked:
        return HintsAsked(self._solver)

    @property
    def is_unique(self) -> bool:
        """Whether just one envelope fits. Only written notes can leave more."""
        return len(self._solutions) == 1

    @property
    def solution(self) -> Triple | None:
        """The three cards in the envelope. None if more than one envelope fits."""
        return self._solutions[0] if self.is_unique else None

    @property
    def level(self) -> int | None:
        """From 1 to 4, by the hardest reasoning needed. None if more than one envelope fits."""
        return self._solver.level if self.is_unique else None

    @cached_property
    def unneeded(self) -> tuple[int, ...]:
        """The numbers of clues that can all be dropped, counting the first event line as 1."""
        return spare_clues(self._notes) if self.is_unique else ()

    @property
    def report(self) -> str:
        """Whether the solution is unique, the level, and the clues that are not needed."""
        return report_on(self._solver) if self.is_unique else no_one_solution(*self._solutions)

    @property
    def proof(self) -> WorkedSolution:
        """The answer with the steps to it, by the rules of this level."""
        return WorkedSolution(self._solver.solution, self._solver.proof)

    def check(self, *cards: str | Iterable[str]) -> Verdict:
        """True if these three cards are the answer. If not, its message says why they cannot be."""
        solver, named = self._solver, named_triple(self._notes.deck, cards)
        if named == solver.solution:
            return Verdict("right", f"It was {named.phrase}.")
        why = wording.step_lines(why_not(solver, named))
        return Verdict("wrong", f"It cannot be {named.phrase}.\n{why}")

    def hint(self, marks: Mapping[tuple[str, str], bool] | None = None) -> PuzzleHint:
        """Each call says more: where to look, which rule, the deduction, and then the next hint.

        It starts from earlier hints, from any marks on the widget, and from these `marks`, such
        as {("Rope", "Bo"): True}.
        """
        return self._hints.next(marks)

    def link(self, server: str = USUAL_SERVER) -> str:
        """The address of this puzzle on a running `clue-widgets`, or on a static site."""
        from ..screens.openings import puzzle_link

        return puzzle_link(server, self._recipe)

    def widget(self) -> "Widget":
        """The Puzzles screen, at this puzzle."""
        from ..ui.app import puzzle_widget

        app = puzzle_widget(self._recipe)
        self._hints.widget_marks = lambda: app.runner.screen.puzzles.marks_of(self._recipe)
        return app

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._notes == other._notes

    def __hash__(self) -> int:
        return hash(self._notes)

    def __reduce__(self) -> tuple[object, ...]:
        return self._of, (self._notes, self._recipe, self._seed)

    def __str__(self) -> str:
        notes = self._notes
        cards = (f"{caption}: {names}." for caption, names in wording.in_sight(notes).items())
        clues = (f"{entry.number}. {wording.clue_text(notes, entry)}" for entry in notes.entries)
        return "\n".join([self._heading, wording.table(notes), *cards, *clues, wording.task(notes)])

    def __repr__(self) -> str:
        if self._seed is None:
            return f"<Puzzle of {counted(len(self._notes.entries), 'clue')}. {self.report}>"
        return f"<Puzzle of level {self.level}, seed {self._seed}>"

    @property
    def _heading(self) -> str:
        return self.report if self._seed is None else f"{wording.level_name(self._solver.level)}."

    def _repr_html_(self) -> str:
        notes = self._notes
        grid = puzzle_sheet(notes, {})
        heading = tag("p.headline", wording.task(notes)), tag("p.minor", self._heading)
        rules = captioned("The rules", tag("div.minor", rule_list(notes)))
        return still((tag("div.beside", heading, setting(notes), clue_list(notes), rules), grid))


def puzzle(
    level: int = 1,
    seed: int | None = None,
    *,
    players: int | Iterable[str] | None = None,
    edition: Edition | None = None,
    deck: Deck | None = None,
) -> Puzzle:
    """A puzzle with one solution and no clue to spare. One level and seed always give the same.

    Its level is the hardest reasoning needed: 1 crossing off and last options, 2 full hands,
    3 counting across hands, 4 a case split.
    """
    level, seed = checked_level(level), fresh_seed() if seed is None else checked_seed(seed)
    if edition is not None and not (isinstance(edition, Edition) and deck is None):
        raise SetupError('Give a deck, or else an edition such as Edition.named("manor").')
    cards = (edition or STANDARD).deck if deck is None else deck
    names = seated(players, cards)
    notes, text = dealt_notes(level, seed, names, cards), stored(edition or STANDARD)
    sizes = _small_deck(cards) if deck is not None and deck != STANDARD.deck else ()
    if sizes is None or not (players is None or is_whole(players)):
        return Puzzle._of(notes, Recipe(edition=text, notes=str(notes)), seed)
    return Puzzle._of(notes, recipe_for(level, seed, len(names), text, sizes or None), seed)


def puzzle_of(recipe: Recipe) -> Puzzle:
    """The puzzle that a link or a class has stored."""
    made = Puzzle._of(recipe.solver.notes, recipe, None if recipe.notes else recipe.seed)
    made._solver = recipe.solver
    return made


def named_triple(deck: Deck, cards: Iterable[str | Iterable[str]]) -> Triple:
    """One card of each kind, whether they are given one by one or together."""
    return deck.triple(*(name for each in cards for name in names_in(each, "cards")))


def _small_deck(deck: Deck) -> tuple[int, int, int] | None:
    """The numbers that give this deck, if it is the first few standard cards of each kind."""
    sizes = len(deck.suspects), len(deck.weapons), len(deck.rooms)
    with suppress(SetupError):
        return sizes if deck == Deck(*sizes) else None
    return None
