"""The clues that a written puzzle could do without."""

from collections.abc import Iterable
from contextlib import suppress

from ..deduce import Entry, Notes
from ..model.errors import Contradiction
from ..model.names import listed
from .levels import CASE_SPLIT, level_of, solves
from .solver import Solver, evidence_of, first_solutions
from .wording import level_name


def spare_clues(notes: Notes) -> tuple[int, ...]:
    """Clues that can all be dropped at once, after which no other can. The later ones go first."""
    kept = list(notes.entries)
    while True:
        left, numbers = _with_just(notes, kept), list(range(1, len(kept) + 1))
        for entry in reversed(left.entries):
            others = [number for number in numbers if number != entry.number]
            if entry.verb != "reveals" and solves(evidence_of(left, others), CASE_SPLIT):
                numbers = others
        kept = [kept[number - 1] for number in numbers]
        # Without the line that reveals a hand, later suggestions say that its player passed.
        shorter = ([e for e in kept if e is not each] for each in kept if each.verb == "reveals")
        if (fewer := next((each for each in shorter if _solves_alike(notes, each)), None)) is None:
            return tuple(entry.number for entry in notes.entries if entry not in kept)
        kept = fewer


def report_on(solver: Solver) -> str:
    """What the writer of a puzzle with one solution wants to know."""
    notes, verdict = solver.notes, f"It has one solution. {level_name(solver.level)}."
    if not (spare := spare_clues(notes)):
        return f"{verdict} Every clue is needed."
    kept = (entry for entry in notes.entries if entry.number not in spare)
    level = level_of(evidence_of(_with_just(notes, kept)))
    which, it = ("Clues {} are", "them") if spare[1:] else ("Clue {} is", "it")
    harder = f", though without {it} the level is {level}" * (level != solver.level)
    return f"{verdict} {which.format(listed(spare))} not needed{harder}."


def _with_just(notes: Notes, entries: Iterable[Entry]) -> Notes:
    return notes.with_entries(entry.text for entry in entries)


def _solves_alike(notes: Notes, entries: list[Entry]) -> bool:
    with suppress(Contradiction):
        return first_solutions(_with_just(notes, entries), 2) == first_solutions(notes, 1)
    return False
