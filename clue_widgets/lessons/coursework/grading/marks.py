"""The marks that a student's answers earn, and all that a lecturer should know about them."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ....render.verdict import Verdict
from ..handout import variable
from ..parts import GradedProblem, Part, lettered
from .recorder import Recording

Status: TypeAlias = Literal[
    "missing",
    "doubled",
    "renamed",
    "damaged",
    "crashed",
    "timed out",
    "wrong notebook",
    "another's notebook",
    "disputed",
    "unmatched",
    "not run",
]


class Remark(NamedTuple):
    """Something out of the ordinary: a word for the gradebook, if it has one, and a sentence."""

    status: Status | None
    note: str


class Outcome(NamedTuple):
    """The answers that a notebook gave, or None if it was not run."""

    answers: Mapping[str, str] | None
    remarks: Sequence[Remark]


class MarkedPart(NamedTuple):
    """One part of one student's work."""

    part: Part
    given: str
    verdict: Verdict

    @property
    def points(self) -> int:
        """All of the part's points, or none."""
        return self.part.points if self.verdict else 0


def outcome_of(recording: Recording, ending: Remark | None = None) -> Outcome:
    """`ending` says what the last cell did, if we had to end the notebook."""
    remarks = [Remark("crashed", note) for note in recording.errors]
    remarks += [Remark("timed out", note) for note in recording.overruns]
    if not recording.finished:
        ending = ending or Remark("crashed", "ended Python")
        note = f"{recording.cell} {ending.note}. The answers before it count."
        remarks.append(Remark(ending.status, note))
    if not (recording.answers or remarks):
        remarks.append(Remark(None, "It has no answers. Was it saved before it was handed in?"))
    return Outcome(recording.answers, remarks)


def marked(problem: GradedProblem, answers: Mapping[str, str]) -> dict[str, MarkedPart]:
    """A mark for each part, by its letter."""
    given = {letter: answers.get(variable(letter), "") for letter in lettered(problem.parts)}
    return {
        letter: MarkedPart(part, given[letter], part.check(given[letter]))
        for letter, part in lettered(problem.parts).items()
    }
