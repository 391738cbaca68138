"""Whose work a file is.

The account that handed it in counts first, so a copy of a friend's notebook is marked against the
copier's own problem. Then comes the stamp inside it, and last the name of the file.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from ....files.downloads import Sender
from ..key import Handout
from .submissions import Submission


class Owners:
    """Finds the handout that goes with a submission."""

    def __init__(self, handouts: Sequence[Handout]) -> None:
        self._by_stamp = {each.stamp: each for each in handouts}
        self._by_clue: dict[tuple[str, str], list[Handout]] = defaultdict(list)
        for each in handouts:
            student = each.student
            clues = {("canvas", student.canvas_id), ("moodle", student.moodle_id)}
            clues |= {("name", name) for name in _rotations(student.name)}
            own = (student.id, student.number, student.login, student.email, _stem(each.file))
            clues |= {("own", "".join(_words(text))) for text in own}
            for kind, clue in clues:
                if clue:
                    self._by_clue[kind, clue].append(each)

    def stamped(self, submission: Submission) -> list[Handout]:
        """Those whose stamps it holds."""
        stamps = dict.fromkeys(submission.stamps)
        return [self._by_stamp[stamp] for stamp in stamps if stamp in self._by_stamp]

    def of_sender(self, sender: Sender | None) -> list[Handout]:
        """The students whom an account may belong to. There are several if they share a name."""
        if sender is None:
            return []
        return self._find(sender.system, [sender.id]) or self.named(sender.name)

    def named(self, name: str) -> list[Handout]:
        """The students with this name, in either order of its words."""
        return self._find("name", ["".join(_words(name))])

    def numbered(self, *texts: str) -> list[Handout]:
        """The students with one of these as their number, login or e-mail address."""
        return self._find("own", ["".join(_words(text)) for text in texts])

    def of(self, submission: Submission, senders: Sequence[Handout]) -> Handout | None:
        """The one student whom it fits, among the `senders` if there are any."""
        stem = _stem(submission.name)
        folders = [] if submission.sender else PurePosixPath(submission.path).parts[:-1]
        evidence = (
            senders,
            self.stamped(submission),
            self.numbered(stem),
            self.numbered(*folders, re.split(r"[-_ ()]+", stem)[-1]) + self.named(stem),
        )
        for found in evidence:
            fitting = [each for each in found if not senders or each in senders]
            if len({each.stamp for each in fitting}) == 1:
                return fitting[0]
        return None

    def _find(self, kind: str, clues: Iterable[str]) -> list[Handout]:
        return [each for clue in clues for each in self._by_clue.get((kind, clue), [])]


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


def _words(text: str) -> list[str]:
    """Each system drops some accents and punctuation from a name, so we drop them all."""
    letters = (
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    return re.findall(r"[^\W_]+", "".join(letters))


def _rotations(name: str) -> set[str]:
    """The list may have the family name first and the file have it last, or the reverse."""
    words = _words(name)
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
