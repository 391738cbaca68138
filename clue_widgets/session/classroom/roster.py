"""Who is in a class: joining it, and being renamed or removed."""

from itertools import count

from msgspec.structs import replace

from ...model.errors import MatchError
from ..match.names import LONGEST_NAME, checked_name, name_key
from .record import ClassRecord, StudentRecord

MOST_STUDENTS = 1000
LOCKED = "The teacher has locked this class. Ask them to unlock it."


def student_at(room: ClassRecord, device: str) -> StudentRecord:
    """The student who has a device."""
    if device not in room.students:
        raise MatchError("This token is no student’s in this class. Join again with a name.")
    return room.students[device]


def joined(room: ClassRecord, device: str, typed: str, now: float) -> ClassRecord:
    """With one more student. A name that is taken gets a number, so that nobody is held up."""
    name = checked_name(typed)
    if device in room.students:
        return room
    if room.is_locked:
        raise MatchError(LOCKED)
    if len(room.students) >= MOST_STUDENTS:
        raise MatchError(f"This class has {MOST_STUDENTS:,} students, which is the limit.")
    taken, own, numbers = set(map(name_key, room.names.values())), name, count(2)
    while name_key(own) in taken:
        number = f" ({next(numbers)})"
        own = name[: LONGEST_NAME - len(number)].rstrip() + number
    student = StudentRecord(room.joins + 1, own, now, is_namesake=own != name)
    return replace(room, students=room.students | {device: student}, joins=student.number)


def renamed(room: ClassRecord, number: int, typed: str) -> ClassRecord:
    """With a student's name changed."""
    device, name = _device_of(room, number), checked_name(typed)
    for other, theirs in room.names.items():
        if other != number and name_key(theirs) == name_key(name):
            raise MatchError(f"Another student is called {theirs}. Add an initial or a surname.")
    student = replace(room.students[device], name=name, is_namesake=False)
    return replace(room, students=room.students | {device: student})


def removed(room: ClassRecord, number: int) -> ClassRecord:
    """Without a student, or any answer of theirs."""
    device = _device_of(room, number)
    polls = (
        replace(
            p, rounds=tuple({s: a for s, a in each.items() if s != number} for each in p.rounds)
        )
        for p in room.polls
    )
    students = {other: student for other, student in room.students.items() if other != device}
    attempts = tuple(each for each in room.attempts if each.student != number)
    return replace(room, students=students, polls=tuple(polls), attempts=attempts)


def _device_of(room: ClassRecord, number: int) -> str:
    for device, student in room.students.items():
        if student.number == number:
            return device
    raise MatchError("That student is no longer in this class.")
