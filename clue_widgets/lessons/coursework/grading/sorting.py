"""Which of the files in a download count for each student, and what is odd about them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ....model.names import quoted
from ..key import Handout
from .marks import Remark
from .owners import Owners
from .submissions import Submission


def sorted_out(
    submissions: Sequence[Submission], owners: Owners
) -> tuple[dict[str, list[Submission]], list[tuple[Submission, Remark]]]:
    """Each student's files, by their handout's stamp, and then the files that are nobody's."""
    files: dict[str, list[Submission]] = defaultdict(list)
    strays = []
    # Those from an account on the list come first.
    for each in sorted(submissions, key=lambda each: not owners.of_sender(each.sender)):
        senders = owners.of_sender(each.sender)
        if not (owner := owners.of(each, senders)):
            note = f"No one student on the list fits this file. {each.fault}".strip()
            strays.append((each, Remark("unmatched", note)))
        elif each.sender and not senders and _has_sent(files[owner.stamp], owners):
            note = f"An unlisted account sent the notebook of {quoted(owner.student.id)}."
            strays.append((each, Remark("unmatched", note)))
        else:
            files[owner.stamp].append(each)
    return files, strays


def _has_sent(files: Sequence[Submission], owners: Owners) -> bool:
    return any(owners.of_sender(each.sender) for each in files)


def candidates(handout: Handout, files: Sequence[Submission], owners: Owners) -> list[Submission]:
    """The notebooks to run. A classmate's is one only if there is nothing else."""
    notebooks = [each for each in files if not refusal(each, owners)]
    own = [each for each in notebooks if handout.stamp in each.stamps]
    return own + [each for each in notebooks if not each.stamps] or notebooks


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
    sender = submission.sender
    if sender and handout.student.name and not owners.of_sender(sender):
        remarks.append(Remark(None, f"Its sender, {quoted(sender.name)}, is not on the list."))
    if sender and sender.is_late:
        remarks.append(Remark(None, "Canvas says that it was late."))
    return remarks
