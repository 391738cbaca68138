"""Writes an assignment's folder: a notebook for each student, and the key."""

import re
from collections.abc import Container, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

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


class Assigned(NamedTuple):
    """The key, how many notebooks are new, and how many students' answers or working changed."""

    key: Key
    new: int
    corrected: int


def columns_of(folder: Path) -> list[str]:
    """The headings by which an assignment knows its students, if it is there already."""
    return load_key(folder).known_by if (folder / KEY_FILE).exists() else []


def assign(
    topic: Topic, students: Sequence[Enrolment], known_by: list[str], secret: str, folder: Path
) -> Assigned:
    """A student who has been given a notebook keeps it, and stays in the key."""
    _check_class(students)
    key = _key_in(folder, topic.title, known_by)
    before = {spelling(each.student.id): each for each in key.handouts}
    everyone = {who: each.student for who, each in before.items()}
    everyone |= {spelling(student.id): student for student in students}
    taken = {_on_disk(each.file) for each in key.handouts}
    key.handouts, corrected = [], 0
    for who, student in everyone.items():
        problem, old = topic.for_student(student.id, secret), before.get(who)
        file = old.file if old else _file(topic, student, taken)
        handout = Handout.of(student, file, stamp_of(who, problem), problem)
        if old and old.stamp != handout.stamp:
            raise ClueError(_other_work(folder))
        corrected += bool(old and old.parts != handout.parts)
        taken.add(_on_disk(file))
        key.handouts.append(handout)
    check_alike([each.problem for each in key.handouts])

    make_folder(folder)
    key.save(folder)
    make_folder(folder / STUDENTS)
    new = [each for each in key.handouts if not (folder / STUDENTS / each.file).exists()]
    for each in new:
        text = notebook(key.title, each.student, each.problem, each.stamp)
        write_text(folder / STUDENTS / each.file, text, ClueError)
    return Assigned(key, len(new), corrected)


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


def _key_in(folder: Path, title: str, known_by: list[str]) -> Key:
    """The folder's key, or an empty one if the folder is new."""
    if not (folder / KEY_FILE).exists():
        if folder.is_dir() and any(folder.iterdir()):
            raise ClueError(f"{folder} has other files in it. Name a new folder with --out.")
        return Key.empty(title, known_by)
    key = load_key(folder)
    if key.title != title:
        raise ClueError(_other_work(folder))
    if key.known_by and key.known_by != known_by:
        headings = listed(map(quoted, key.known_by))
        raise ClueError(f"{folder} knows its students by {headings}. Leave out --column.")
    return key


def _other_work(folder: Path) -> str:
    return (
        f"{folder} was made with another problem or another secret, and its key may be the only "
        "one. Name a new folder with --out."
    )


def _file(topic: Topic, student: Enrolment, taken: Container[str]) -> str:
    words = re.findall(r"[^\W_]+", student.id)
    stem = f"{topic.name}-{'-'.join(words)[:40] or 'student'}"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.ipynb" for number in count(1))
    return next(name for name in names if _on_disk(name) not in taken)


def _on_disk(name: str) -> str:
    """Windows and macOS take two names that differ in case for one file."""
    return name.casefold()
