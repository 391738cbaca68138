"""Writes an assignment's folder: a notebook for each student, and the key."""

import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import count
from pathlib import Path

from ...files.text import make_folder, write_text
from ...model.errors import ClueError
from ...model.names import listed, quoted
from ..roster import Enrolment
from .drawing import Topic, spelling
from .handout import notebook, stamp_of
from .key import KEY_FILE, Handout, Key, load_key
from .variety import check_alike

STUDENTS = "students"
MOST_STUDENTS = 5000


def assign(
    topic: Topic, students: Sequence[Enrolment], known_by: list[str], secret: str, folder: Path
) -> tuple[Key, int]:
    """The key, and how many notebooks are new. Those that are there stay, as do their students."""
    _check_class(students)
    sample = stamp_of("", topic.variant(0, secret))
    key = _key_in(folder, Key.empty(topic.title, sample, known_by))
    handouts = {spelling(each.student.id): each for each in key.handouts}
    taken = {_on_disk(each.file) for each in key.handouts}
    for student in students:
        if known := handouts.get(spelling(student.id)):
            known.student = student
            continue
        problem, file = topic.for_student(student.id, secret), _file(topic, student, taken)
        taken.add(_on_disk(file))
        key.handouts.append(Handout.of(student, file, stamp_of(student.id, problem), problem))
    check_alike([each.problem for each in key.handouts])

    make_folder(folder)
    key.save(folder)
    make_folder(folder / STUDENTS)
    new = [each for each in key.handouts if not (folder / STUDENTS / each.file).exists()]
    for each in new:
        text = notebook(key.title, each.student, each.problem, each.stamp)
        write_text(folder / STUDENTS / each.file, text, ClueError)
    return key, len(new)


def _check_class(students: Sequence[Enrolment]) -> None:
    if len(students) > MOST_STUDENTS:
        raise ClueError(f"The limit is {MOST_STUDENTS:,} students. Split the class.")
    seen = set()
    for student in students:
        if (who := spelling(student.id)) in seen:
            raise ClueError(
                f"{quoted(student.id)} is on the list twice. If they are two students, pick a "
                "column of student numbers with --column. If not, delete one line."
            )
        seen.add(who)


def _key_in(folder: Path, fresh: Key) -> Key:
    """The folder's key, if more students may join it."""
    if not (folder / KEY_FILE).exists():
        if folder.is_dir() and any(folder.iterdir()):
            raise ClueError(f"{folder} has other files in it. Name a new folder with --out.")
        return fresh
    key = load_key(folder)
    if (key.title, key.sample) != (fresh.title, fresh.sample):
        raise ClueError(
            f"{folder} was made with another problem or another secret, and its key may be the "
            "only one. Name a new folder with --out."
        )
    if key.known_by and key.known_by != fresh.known_by:
        raise ClueError(
            f"{folder} knows its students by {listed(map(quoted, key.known_by))}. Fill in that "
            "column for everyone, and name it with --column."
        )
    return key


def _file(topic: Topic, student: Enrolment, taken: Container[str]) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", student.id))
    stem = f"{topic.name}-{'-'.join(words)[:40] or 'student'}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.ipynb" for number in count(1))
    return next(name for name in names if _on_disk(name) not in taken)


def _on_disk(name: str) -> str:
    """Windows and macOS take two names that differ in case for one file."""
    return name.casefold()
