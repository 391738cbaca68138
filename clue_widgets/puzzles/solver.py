"""A puzzle's notes, and the prover held to the rules of their level."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from ..deduce import ENVELOPE, Facts, Notes, Step
from ..deduce.logic.evidence import Claim, Evidence, cell_claim
from ..deduce.proving.inference import Deductions, Fact, How, Literal, Reason
from ..deduce.proving.phrases import Wording
from ..deduce.proving.prover import refute, rule_out
from ..deduce.proving.steps import steps_for_all, support
from ..deduce.proving.tallies import across_hands, count_cards, unmet_by
from ..model.cards import Triple
from ..model.errors import NotesError
from .levels import (
    CASE_SPLIT,
    COUNTING,
    FULL_HANDS,
    envelopes,
    level_of,
    selections,
    selections_across,
    splits,
)

MOST_CLUES = 200

_LEVEL_OF_RULE = {
    **dict.fromkeys([How.HAND_FULL, How.HAND_NEEDS_ALL, How.HAND_SPOKEN_FOR], FULL_HANDS),
    **dict.fromkeys([How.CARDS_USED_UP, How.VACANCIES_USED_UP], COUNTING),
}
_SPLITS_COMPARED = 8


def evidence_of(notes: Notes, numbers: Iterable[int] | None = None) -> Evidence:
    """What the notes say outright, with all their clues or with just these."""
    header, claims = notes._header, list(notes._premises.claims)
    for place, entry in enumerate(notes.entries):
        if entry.verb == "reveals":
            rest = [card for card in notes.deck.cards if card not in entry.cards]
            lacks = cell_claim(header, rest, entry.player, False)
            claims[place] = Claim(lacks.none_of, claims[place].one_of)
    return Evidence.of(header).plus(claims if numbers is None else (claims[n - 1] for n in numbers))


def check_length(notes: Notes) -> None:
    """Refuse notes that are too long to be a puzzle."""
    if (count := len(notes.entries)) > MOST_CLUES:
        raise NotesError(f"A puzzle has up to {MOST_CLUES} clues, not {count:,}.")


def first_solutions(notes: Notes, most: int) -> list[Triple]:
    """Some of the envelopes that fit."""
    found = islice(envelopes(evidence_of(notes)), most)
    return [Triple(*notes._header.cards(cards)) for cards in found]


def no_one_solution(one: Triple, other: Triple) -> str:
    """What to tell the writer of notes that both of these fit."""
    return (
        f"These notes have more than one solution: it could be {one.phrase}, or {other.phrase}. "
        "Add a clue that tells them apart."
    )


class Solver:
    """It never changes, so any number of screens can share it."""

    def __init__(self, notes: Notes) -> None:
        check_length(notes)
        self.solution, *others = first_solutions(notes, 2)
        if others:
            raise NotesError(no_one_solution(self.solution, others[0]))
        self.notes, self.header = notes, notes._header
        self.level = level_of(evidence_of(notes))
        self.words = Wording(self.header, "clue")
        self.goals = [self.cell(card, ENVELOPE, True) for card in self.solution]

    def cell(self, card: str, holder: str, held: bool) -> Literal:
        """A mark as the prover knows it."""
        return self.header.bit[self.notes.deck.card(card)], self.header.seat[holder], held

    @cached_property
    def facts(self) -> Facts:
        """Every cell that is certain, by any reasoning."""
        return self.notes.facts()

    @cached_property
    def proof(self) -> tuple[Step, ...]:
        """The steps to the solution, the easiest card first."""
        found = self.solved_from([]).facts
        goals = sorted((found[goal] for goal in self.goals), key=lambda fact: fact.reason.cost)
        return steps_for_all(goals, self.words)

    def solved_from(self, marks: Sequence[Literal]) -> Deductions:
        """The deductions from some certain marks, as far as the solution."""
        for level in (self.level, CASE_SPLIT):
            so_far, marked = self._start(level), Reason(How.MARKED)
            for mark in marks:
                so_far.queue(Fact(mark, marked))
            if self._saturate(so_far):
                return so_far
        return self._after_one_split(so_far) or self._after_many_splits(so_far)

    def against(self, cells: Sequence[Literal], may_split: bool = True) -> tuple[Step, ...]:
        """The steps from supposing some cells, which cannot all be so, to a contradiction."""
        supposed = Reason(How.SUPPOSED)
        for level in (self.level, CASE_SPLIT):
            so_far = self._start(level)
            for cell in cells:
                so_far.queue(Fact(cell, supposed))
            self._saturate(so_far, stop_if_solved=False)
            if so_far.contradiction:
                break
        if not (so_far.contradiction or may_split):
            return ()
        clash = refute(so_far)
        premises = (premise for reason in support(clash) for premise in reason.premises)
        used = [premise for premise in premises if premise.reason is supposed]
        first, *rest = steps_for_all([*used, clash], self.words)
        return first._replace(rule="a supposition"), *rest

    def _start(self, level: int) -> Deductions:
        barred = {how for how, needs in _LEVEL_OF_RULE.items() if needs > level}
        return Deductions(self.header, self.notes.entries, barred)

    def _saturate(self, so_far: Deductions, stop_if_solved: bool = True) -> bool:
        """Apply every rule but the case split. True if that finds the solution."""
        while True:
            so_far.advance()
            is_solved = all(goal in so_far.facts for goal in self.goals)
            if so_far.contradiction or (is_solved and stop_if_solved):
                return is_solved
            count_cards(so_far)
            if not so_far.is_waiting:
                _count_every_way(so_far)
            if not so_far.is_waiting:
                return is_solved

    def _after_one_split(self, so_far: Deductions) -> Deductions | None:
        """By the supposition that leaves least to read, if one is enough."""
        cells = self.header.cards
        known = (
            cell_claim(self.header, cells(card), self.header.holders[holder], held)
            for card, holder, held in so_far.facts
        )
        ways = []
        options = splits(evidence_of(self.notes).plus(known))
        for card, slot, held in sorted(options, key=lambda s: (-s[1], not s[2]))[:_SPLITS_COMPARED]:
            holder, branch, after = min(slot, so_far.envelope), so_far.fork(), so_far.fork()
            branch.queue(supposed := Fact((card, holder, held), Reason(How.SUPPOSED)))
            self._saturate(branch, stop_if_solved=False)
            if clash := branch.contradiction:
                after.queue(Fact((card, holder, not held), Reason(How.REFUTED, (supposed, clash))))
                ways += [after] * self._saturate(after)
        return min(ways, key=self._reading, default=None)

    def _after_many_splits(self, so_far: Deductions) -> Deductions:
        for card, holder, _ in self.goals:
            if (card, holder, True) not in so_far.facts:
                so_far.queue(rule_out(so_far, (card, holder, False)))
                self._saturate(so_far)
        return so_far

    def _reading(self, so_far: Deductions) -> int:
        steps = steps_for_all([so_far.facts[goal] for goal in self.goals], self.words)
        return sum(len(step.text) + 40 * step.depth for step in steps)


def _count_every_way(so_far: Deductions) -> None:
    """The prover counts one selection of each hand's unseen cards. A level promises all of them."""
    unmet = [{each.cards: each for each in unmet_by(so_far, n)} for n in range(so_far.envelope)]
    for selected in selections_across([selections(list(own)) for own in unmet]):
        if not so_far.is_waiting:
            pairs = zip(unmet, selected, strict=True)
            across_hands(so_far, [[own[cards] for cards in chosen] for own, chosen in pairs])
