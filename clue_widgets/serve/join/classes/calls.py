"""Answers programs' calls to a class."""

from typing import TypeAlias

from ....model.errors import MatchError
from ....session.classroom import requests
from ....session.classroom.changes import check_teacher
from ....session.classroom.protocol import (
    FindSeat,
    Glance,
    Read,
    StudentReply,
)
from ....session.classroom.record import ClassRecord
from ....session.classroom.roster import student_at
from ....session.classroom.view import student_view
from .live import HERE_SECONDS, LiveClass

StudentCall: TypeAlias = (
    requests.Attend | requests.GiveAnswer | requests.TryAnswer | Glance | FindSeat
)


async def answer_student(live: LiveClass, device: str, request: StudentCall) -> StudentReply:
    """A student is told of nothing but their own view."""
    if not isinstance(request, Glance | FindSeat):
        await live.ask(device, request)
    student_at(live.record, device)
    live.presence.linger(device, HERE_SECONDS)
    live.note_arrival()
    if not isinstance(request, FindSeat):
        return StudentReply(student_view(live.record, device))
    if not (match := await live.table_of(device)):
        raise MatchError("You have no seat: no round of tables is under way. Wait for the teacher.")
    return StudentReply(student_view(live.record, device), match.record.code)


async def answer_teacher(
    live: LiveClass, device: str, request: Read | requests.ClassRequest, ticket: str
) -> ClassRecord:
    """A teacher's program is given the whole class."""
    check_teacher(live.record, device)
    return live.record if isinstance(request, Read) else await live.ask(device, request, ticket)
