"""The clues that a written puzzle could do without."""

from ..deduce import Notes
from ..model.names import listed
from .levels import CASE_SPLIT, level_of, solves
from .solver import Solver, evidence_of
from .wording import level_name


def spare_clues(notes: Notes) -> tuple[int, ...]:
    """Clues that can all be dropped at once, after which no other can. The later ones go first."""
    kept, is_asked_later = [entry.number for entry in notes.entries], False
    for entry in reversed(notes.entries):
        others = [number for number in kept if number != entry.number]
        # Without the line that reveals a hand, later suggestions would have its player pass.
        if not (entry.verb == "reveals" and is_asked_later):
            kept = others if solves(evidence_of(notes, others), CASE_SPLIT) else kept
        is_asked_later |= entry.verb == "suggests" and entry.number in kept
    return tuple(entry.number for entry in notes.entries if entry.number not in kept)


def report_on(solver: Solver) -> str:
    """What the writer of a puzzle with one solution wants to know."""
    notes, verdict = solver.notes, f"It has one solution. {level_name(solver.level)}."
    if not (spare := spare_clues(notes)):
        return f"{verdict} Every clue is needed."
    level = level_of(evidence_of(notes, (e.number for e in notes.entries if e.number not in spare)))
    which, it = (
        (f"Clues {listed(spare)} are", "them") if spare[1:] else (f"Clue {spare[0]} is", "it")
    )
    harder = f", though without {it} the level is {level}" * (level != solver.level)
    return f"{verdict} {which} not needed{harder}."
