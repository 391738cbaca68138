"""Grades a whole download: a grade for every student, and for every file that has no owner."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ....files.downloads import Sender
from ....model.names import listed, quoted
from ..key import Handout, Key
from .marks import MarkedPart, Outcome, Remark, marked
from .owners import Owners
from .sorting import candidates, origin, refusal, sorted_out
from .submissions import Submission

RunAll: TypeAlias = Callable[[list[list[str]]], Iterable[tuple[int, Outcome]]]
"""Given some notebooks' code cells, it gives each one's place in that list and its outcome."""

_MOST_TRIES = 3


class Grade(NamedTuple):
    """A row of the gradebook. It has no marks if nothing could be marked."""

    handout: Handout | None
    files: list[Submission]
    """The one that counts is first."""
    marks: dict[str, MarkedPart]
    remarks: list[Remark]

    @property
    def sender(self) -> Sender | None:
        """The account that handed the files in, unless several did."""
        senders = _accounts(self.files)
        return senders[0] if len(senders) == 1 else None

    @property
    def score(self) -> int | None:
        """The points earned."""
        return sum(mark.points for mark in self.marks.values()) if self.marks else None

    @property
    def status(self) -> str:
        """A word for each thing that was out of the ordinary."""
        return ", ".join(dict.fromkeys(r.status for r in self.remarks if r.status)) or "graded"

    @property
    def notes(self) -> str:
        """The same, in sentences."""
        return " ".join(remark.note for remark in self.remarks)


def grade_all(key: Key, submissions: Sequence[Submission], run: RunAll) -> list[Grade]:
    """The students in the order of their list, and then the files that are nobody's."""
    owners = Owners(key.handouts)
    files, strays = sorted_out(submissions, owners)
    tries = [
        (handout, each)
        for handout in key.handouts
        for each in candidates(handout, files[handout.stamp], owners)[:_MOST_TRIES]
    ]
    tried: dict[str, list[Grade]] = defaultdict(list)
    for number, outcome in sorted(run([each.code for _, each in tries])):
        handout, each = tries[number]
        marks = {} if outcome.answers is None else marked(handout.problem, outcome.answers)
        remarks = [*origin(each, handout, owners), *outcome.remarks]
        tried[handout.stamp].append(Grade(handout, [each], marks, remarks))
    rows = (_best(each, files[each.stamp], tried[each.stamp], owners) for each in key.handouts)
    return [*rows, *(Grade(None, [each], {}, [why]) for each, why in strays)]


def _accounts(files: Sequence[Submission]) -> list[Sender]:
    return list({each.sender.id: each.sender for each in files[::-1] if each.sender}.values())


def _best(handout: Handout, files: list[Submission], tried: list[Grade], owners: Owners) -> Grade:
    if not files:
        return Grade(handout, [], {}, [Remark("missing", "Nothing was handed in.")])
    refusals = list(filter(None, (refusal(each, owners) for each in files)))
    if not tried:
        return Grade(handout, files, {}, refusals)
    best = max(tried, key=lambda grade: -1 if grade.score is None else grade.score)
    remarks = [*best.remarks, *(Remark(None, each.note) for each in refusals)]
    if (count := len(candidates(handout, files, owners))) > 1:
        scores = listed(f"{r.score or 0} for {quoted(r.files[0].name)}" for r in tried)
        first = f" of the first {_MOST_TRIES}" if count > _MOST_TRIES else ""
        note = f"{count} notebooks were handed in, and the best{first} counts: {scores}."
        remarks.insert(0, Remark("doubled", note))
    if (count := len(_accounts(files))) > 1:
        note = f"{count} accounts handed in this work, and the list does not say which owns it."
        remarks.insert(0, Remark("disputed", note))
    others = [each for each in files if each is not best.files[0]]
    return Grade(handout, [*best.files, *others], best.marks, remarks)
