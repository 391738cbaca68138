"""Hints for a notebook, where each call says a little more."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from ..model.errors import ClueError
from ..model.names import quoted
from ..render.markup import tag
from ..render.notebook import still
from .attempt import Attempt, hinted, marked, open_hint
from .hints import STAGES, Marks, is_printed
from .solver import Solver
from .wording import step_lines


class PuzzleHint(str):
    """What a hint says so far. Its `stage` is 1 for where, 2 for the rule, 3 for the deduction."""

    stage: int

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return still(tag("div.beside", (tag("p", line) for line in self.splitlines())))


class HintsAsked:
    """A sheet that nobody sees. It has each hint's marks, and follows those of any widget."""

    def __init__(self, solver: Solver) -> None:
        self.widget_marks: Callable[[], Marks] = dict
        self._solver, self._attempt = solver, Attempt()
        self._followed: Marks = {}

    def next(self, given: Mapping[tuple[str, str], bool] | None) -> PuzzleHint:
        """The next stage, or the next hint, with these marks made too."""
        solver, attempt = self._solver, self._attempt
        if (last := open_hint(solver, attempt)) and attempt.stage == STAGES:
            attempt = marked(solver, attempt, last.marks)
        before, now = self._followed, self.widget_marks()
        news = {at: now.get(at, "") for at in {**before, **now} if before.get(at) != now.get(at)}
        attempt = hinted(solver, marked(solver, attempt, {**news, **self._read(given)}))
        self._followed, self._attempt = now, attempt
        parts = ["Your marks have the answer. Try it with check."]
        if due := open_hint(solver, attempt):
            parts = [due.where, due.rule, step_lines(due.steps)][: attempt.stage]
        said = PuzzleHint("\n".join(parts))
        said.stage = attempt.stage if due else STAGES
        return said

    def _read(self, given: Mapping[tuple[str, str], bool] | None) -> Marks:
        header, signs = self._solver.header, {True: "yes", False: "no"}
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            read = {
                (str(header.deck.card(card)), header.holder(holder)): signs[held]
                for (card, holder), held in ({} if given is None else given).items()
            }
            return {
                at: sign for at, sign in read.items() if not is_printed(self._solver.notes, *at)
            }
        raise ClueError(f'Give marks as in {{("Rope", "Bo"): True}}, not {quoted(given)}.')
