"""Grades a whole download: a grade for every student, and for every file that has no owner."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ....model.names import listed, quoted
from ..key import Handout, Key
from .marks import MarkedPart, Outcome, Remark, marked
from .owners import Owners
from .submissions import Sender, Submission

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
        """Who handed in the file that counts."""
        return self.files[0].sender if self.files else None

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
    owners, strays = Owners(key.handouts), []
    files: dict[str, list[Submission]] = defaultdict(list)
    # A file from a student's own account comes before one that only holds their stamp.
    for each in sorted(submissions, key=lambda each: not owners.of_sender(each.sender)):
        if owner := owners.of(each, owners.of_sender(each.sender)):
            files[owner.stamp].append(each)
        else:
            note = f"No one student on the list fits this file. {each.fault}".strip()
            strays.append(Grade(None, [each], {}, [Remark("unmatched", note)]))

    tries = [
        (handout, each)
        for handout in key.handouts
        for each in [f for f in files[handout.stamp] if not refusal(f, owners)][:_MOST_TRIES]
    ]
    tried: dict[str, list[Grade]] = defaultdict(list)
    for number, outcome in sorted(run([each.code for _, each in tries])):
        handout, each = tries[number]
        marks = {} if outcome.answers is None else marked(handout.problem, outcome.answers)
        remarks = [*origin(each, handout, owners), *outcome.remarks]
        tried[handout.stamp].append(Grade(handout, [each], marks, remarks))
    rows = (_best(each, files[each.stamp], tried[each.stamp], owners) for each in key.handouts)
    return [*rows, *strays]


def refusal(submission: Submission, owners: Owners) -> Remark | None:
    """Why a file is not run, if it is not."""
    name = quoted(submission.name)
    if submission.fault:
        return Remark("damaged", f"{name} cannot be marked. {submission.fault}")
    if submission.stamps and not owners.stamped(submission):
        return Remark("wrong notebook", f"{name} was handed out for another assignment or class.")
    return None


def origin(submission: Submission, handout: Handout, owners: Owners) -> list[Remark]:
    """How a file differs from the one that the student was given."""
    remarks, stamped = [], owners.stamped(submission)
    # Canvas adds "-1" to the name of a second attempt.
    given = re.escape(handout.file.removesuffix(".ipynb")) + r"(-\d+)?\.ipynb"
    if stamped and handout not in stamped:
        whose = quoted(stamped[0].student.id)
        note = f"This notebook was handed out to {whose}. The sender's own problem counts."
        remarks.append(Remark("another's notebook", note))
    elif not re.fullmatch(given, submission.name):
        note = f"{quoted(handout.file)} was handed in as {quoted(submission.name)}."
        remarks.append(Remark("renamed", note))
    if not stamped:
        remarks.append(Remark(None, "It lacks the stamp of the notebook that was handed out."))
    if submission.sender and submission.sender.is_late:
        remarks.append(Remark(None, "Canvas says that it was late."))
    return remarks


def _best(handout: Handout, files: list[Submission], tried: list[Grade], owners: Owners) -> Grade:
    if not files:
        return Grade(handout, [], {}, [Remark("missing", "Nothing was handed in.")])
    refusals = list(filter(None, (refusal(each, owners) for each in files)))
    if not tried:
        return Grade(handout, files, {}, refusals)
    best = max(tried, key=lambda grade: -1 if grade.score is None else grade.score)
    remarks = [*best.remarks, *(Remark(None, each.note) for each in refusals)]
    if (count := len(files) - len(refusals)) > 1:
        scores = listed(f"{r.score or 0} for {quoted(r.files[0].name)}" for r in tried)
        first = f" of the first {_MOST_TRIES}" if count > _MOST_TRIES else ""
        note = f"{count} notebooks were handed in, and the best{first} counts: {scores}."
        remarks.insert(0, Remark("doubled", note))
    others = [each for each in files if each is not best.files[0]]
    return Grade(handout, [*best.files, *others], best.marks, remarks)
