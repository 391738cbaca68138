"""Writes a derivation out as steps, each a rule and a few plain sentences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...model.cards import Card
from ..logic.evidence import bits
from .inference import GIVEN, Fact, How, Literal, Reason
from .phrases import Wording, stated
from .sentences import Conclusions, sentences

_RULES = {
    "the notes": GIVEN,
    "one holder per card": (How.HELD_ELSEWHERE, How.ONLY_HOLDER),
    "one of each kind in the envelope": (How.KIND_TAKEN, How.LAST_OF_KIND),
    "a full hand": (How.HAND_FULL, How.HAND_NEEDS_ALL, How.HAND_SPOKEN_FOR),
    "the last option": (How.LAST_OPTION,),
    "a wrong accusation": (How.WRONG_ACCUSATION,),
    "counting across hands": (How.CARDS_USED_UP, How.VACANCIES_USED_UP),
    "contradiction": (How.CLASH,),
    "case split": (How.SUPPOSED, How.REFUTED),
}
_RULE_OF = {how: rule for rule, ways in _RULES.items() for how in ways}

Mark = tuple[Card, str, bool]
"""A card, a holder, and whether the holder has the card."""


class Step(NamedTuple):
    """One step of a proof."""

    rule: str
    """The name of the rule, such as "the last option"."""
    text: str
    depth: int = 0
    """How many suppositions are in force."""
    lines: tuple[int, ...] = ()
    """The numbers of the event lines that it cites."""
    uses: tuple[Mark, ...] = ()
    """The marks from earlier steps that it builds on."""
    marks: tuple[Mark, ...] = ()
    """What it concludes or supposes. A step that reaches a contradiction has none."""

    def __str__(self) -> str:
        return self.text


def steps_for(goal: Fact, wording: Wording) -> tuple[Step, ...]:
    """The steps that lead to a fact or a contradiction."""
    return steps_for_all([goal], wording)


def steps_for_all(goals: Sequence[Fact], wording: Wording) -> tuple[Step, ...]:
    """The steps that lead to each of these in turn. None is written twice."""
    writer, done = _Writer(wording), set[Reason]()
    for goal in goals:
        writer.collect(goal)
    for goal in goals:
        writer.write(goal.reason, [], done)
    return tuple(writer.steps)


def support(fact: Fact) -> dict[Reason, None]:
    """Every reason that a fact depends on, its own included."""
    seen, waiting = {fact.reason: None}, [fact.reason]
    while waiting:
        for _, reason in waiting.pop().premises:
            if reason not in seen:
                seen[reason] = None
                waiting.append(reason)
    return seen


def _needs_step(fact: Fact) -> bool:
    return fact.reason.how not in GIVEN


class _Writer:
    """Puts each step at the shallowest depth that its suppositions allow."""

    def __init__(self, wording: Wording) -> None:
        self.words = wording
        self.steps: list[Step] = []
        self.latest: list[Literal] = []
        self.wanted: dict[Reason, Conclusions] = {}
        """For each reason, those of its conclusions that are used."""

    def collect(self, goal: Fact) -> None:
        used = [stated(premise) for reason in support(goal) for premise in reason.premises]
        for cell, reason in (goal, *used):
            wanted = self.wanted.setdefault(reason, {})
            if cell:
                wanted[cell[1:]] = wanted.get(cell[1:], 0) | cell[0]

    def write(self, reason: Reason, open_: list[Reason], done: set[Reason]) -> None:
        if reason in done:
            return
        if reason.how is How.REFUTED:
            supposed, clash = (premise.reason for premise in reason.premises)
            self._hoist(clash, open_, done, set())
            self._emit(supposed, len(open_) + 1)
            self.write(clash, [*open_, supposed], done | {supposed})
        else:
            for premise in filter(_needs_step, map(stated, reason.premises)):
                self.write(premise.reason, open_, done)
        self._emit(reason, len(open_))
        done.add(reason)

    def _hoist(self, of: Reason, open_: list[Reason], done: set[Reason], seen: set[Reason]) -> None:
        """Before a supposition, write whatever its case uses that does not depend on it."""
        for _, reason in filter(_needs_step, map(stated, of.premises)):
            if reason not in seen and reason not in done:
                seen.add(reason)
                if reason.rests_on.issubset(open_):
                    self.write(reason, open_, done)
                else:
                    self._hoist(reason, open_, done, seen)

    def _emit(self, reason: Reason, depth: int) -> None:
        header = self.words.header
        premises = [] if reason.how is How.REFUTED else list(map(stated, reason.premises))
        cited = [reason, *(fact.reason for fact in premises if not _needs_step(fact))]
        lines = sorted({entry.number for source in cited for entry in source.entries})
        used = [fact.cell for fact in premises if fact.cell and _needs_step(fact)]
        found = [(card, *at) for at, cards in self.wanted[reason].items() for card in bits(cards)]

        def marks(cells: Iterable[Literal]) -> tuple[Mark, ...]:
            unique = dict.fromkeys(cells)
            return tuple((header.cards(c)[0], header.holders[h], held) for c, h, held in unique)

        text = sentences(self.words, reason, self.wanted[reason], self.latest)
        self.latest = found
        step = Step(_RULE_OF[reason.how], text, depth, tuple(lines), marks(used), marks(found))
        self.steps.append(step)
