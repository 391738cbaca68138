"""The next thing to do on a puzzle's sheet: where to look, which rule, and then the deduction."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from ..deduce import Entry, Notes, Step
from ..deduce.logic.evidence import bits
from ..deduce.proving.inference import GIVEN, Deductions, Fact, How, Literal, Reason
from ..deduce.proving.phrases import joined
from ..deduce.proving.steps import steps_for_all, support
from ..model.names import listed
from ..render.sheet import Spot
from .solver import Solver

Marks: TypeAlias = Mapping[Spot, str]
"""Each is "yes", "no" or "maybe". In a change to a sheet, an empty one rubs a mark out."""

STAGES = 3
_STEPS_AGAINST_A_MARK = 4

_FULL = "A full hand. "
_RULES = {
    How.WRITTEN: "Crossing off. Mark what a clue says outright. Whoever passes holds none of the "
    "three cards. If the clue names a card that someone holds or shows, tick it.",
    How.ONLY_HOLDER: "One holder per card. Every card is somewhere, so look for one that has only "
    "one place left.",
    How.KIND_TAKEN: "One of each kind in the envelope. Once that one is known, the rest are out.",
    How.LAST_OF_KIND: "One of each kind in the envelope. When all the others are out, the last "
    "one is in.",
    How.LAST_OPTION: "The last option. Whoever showed a card holds at least one of the three.",
    How.WRONG_ACCUSATION: "A wrong accusation. At least one of its cards is not in the envelope.",
    How.HAND_FULL: f"{_FULL}Once all of a player’s cards are known, they hold no others.",
    How.HAND_NEEDS_ALL: f"{_FULL}If just enough cards are left to fill a hand, it has them all.",
    How.HAND_SPOKEN_FOR: f"{_FULL}Cards that were shown to others take up places in a hand, even "
    "when you cannot tell which cards they were.",
    How.CARDS_USED_UP: "Counting across hands. If some places need as many cards as they have to "
    "choose from, nobody else can have those cards.",
    How.VACANCIES_USED_UP: "Counting across hands. If some cards have only as many places as "
    "there are cards, no other card can go in those places.",
    How.REFUTED: "A case split. Suppose one answer for that cell, and follow it until something "
    "is impossible. Then the other answer is true.",
}


class Hint(NamedTuple):
    """One deduction, in its three stages."""

    where: str
    rule: str
    steps: tuple[Step, ...]
    marks: Marks
    """What the deduction puts on the sheet."""
    clues: tuple[int, ...] = ()
    cells: frozenset[Spot] = frozenset()
    """With `clues`, what `where` points at."""


def next_hint(solver: Solver, marks: Marks) -> Hint | None:
    """A mark to rub out, or else the easiest step that the solution needs. None if none is left."""
    claims = {spot: sign == "yes" for spot, sign in marks.items() if sign in ("yes", "no")}
    certain = {
        spot: solver.facts.get((solver.notes.deck.card(spot[0]), spot[1])) for spot in claims
    }
    faulty = sorted(
        (s for s in claims if certain[s] != claims[s]), key=lambda s: certain[s] is None
    )
    if faulty:
        return _against_mark(solver, faulty[0], claims[faulty[0]], certain[faulty[0]] is not None)
    so_far = solver.solved_from([solver.cell(*spot, held) for spot, held in claims.items()])
    needed = {reason: None for goal in solver.goals for reason in support(so_far.facts[goal])}
    steps = [r for r in needed if r.how in _RULES and r.how not in GIVEN and not r.rests_on]
    reason = min(steps, key=lambda reason: reason.cost, default=None)
    sources = needed if reason is None else support(Fact(None, reason))
    if uncopied := [source.entries[0] for source in sources if source.how is How.WRITTEN]:
        return _copying(solver, min(uncopied, key=lambda entry: entry.number))
    return _deducing(solver, so_far, reason) if reason else None


def is_printed(notes: Notes, card: str, holder: str) -> bool:
    """Whether a cell is filled in from the start."""
    return holder == notes.me or card in notes.hand or card in notes.face_up


def said_outright(solver: Solver, entries: Iterable[Entry]) -> Marks:
    """The marks that some clues give with no reasoning."""
    return _marks(solver, _written(solver, entries))


def _written(solver: Solver, entries: Iterable[Entry]) -> list[Fact]:
    """Less those that are printed on the sheet from the start."""
    return [
        fact
        for fact in Deductions(solver.header, list(entries)).waiting
        if fact.reason.how is How.WRITTEN and fact.cell
        if not is_printed(solver.notes, *_spot(solver, fact.cell))
    ]


def _spot(solver: Solver, cell: Literal) -> Spot:
    return str(solver.header.cards(cell[0])[0]), solver.header.holders[cell[1]]


def _marks(solver: Solver, facts: Iterable[Fact]) -> Marks:
    return {_spot(solver, cell): "yes" if cell[2] else "no" for cell, _ in facts if cell}


def _copying(solver: Solver, entry: Entry) -> Hint:
    facts = _written(solver, [entry])
    step = Step("the notes", joined(solver.words.clauses(facts)), lines=(entry.number,))
    where = f"Look at clue {entry.number}."
    return Hint(where, _RULES[How.WRITTEN], (step,), _marks(solver, facts), step.lines)


def _deducing(solver: Solver, so_far: Deductions, reason: Reason) -> Hint:
    facts = [fact for fact in so_far.facts.values() if fact.reason is reason]
    header, words, marks = solver.header, solver.words, _marks(solver, facts)
    assert facts[0].cell
    card, holder, _ = facts[0].cell
    holders = list(dict.fromkeys(each.holder for each in reason.vacancies)) or [holder]
    cards, place = sum(header.kinds), f"the column{'s' * bool(holders[1:])} for "
    place += listed(map(words.name, holders))
    if reason.how is How.ONLY_HOLDER:
        cards, holders = card, list(range(len(header.holders)))
        place = f"the row for {words.cards(card)}"
    elif reason.how is How.REFUTED:
        cards, place = card, f"{words.cards(card)} in {place}"
    elif reason.how in (How.KIND_TAKEN, How.LAST_OF_KIND):
        cards = next(kind for kind in header.kinds if kind & card)
        place = f"the {words.kind(card).plural} in {place}"
    clues = tuple(sorted({entry.number for entry in reason.entries}))
    cited = f"clue{'s' * bool(clues[1:])} {listed(clues)}, and at " * bool(clues)
    cells = frozenset(_spot(solver, (each, at, True)) for each in bits(cards) for at in holders)
    steps = steps_for_all(facts, words)
    return Hint(f"Look at {cited}{place}.", _RULES[reason.how], steps, marks, clues, cells)


def _against_mark(solver: Solver, spot: Spot, held: bool, is_wrong: bool) -> Hint:
    cell, words = solver.cell(*spot, held), solver.words
    where = f"Look again at your mark for {words.cards(cell[0])} in the column for "
    where += f"{words.name(cell[1])}."
    rule = "A tick or a cross needs a reason, from a clue or from other marks. For a guess, use ?."
    steps = solver.against([cell], may_split=False) if is_wrong else ()
    if not 0 < len(steps) <= _STEPS_AGAINST_A_MARK:
        fault = "does not follow: the clues allow it either way"
        fault = "turns out to be false, several steps from here" if is_wrong else fault
        steps = (Step("the notes", f"Your mark says that {words.says(*cell)}. That {fault}."),)
    return Hint(where, rule, steps, {spot: ""}, cells=frozenset([spot]))
