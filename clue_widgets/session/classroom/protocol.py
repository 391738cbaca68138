"""What a program and a class say to each other: one POST of JSON for each call."""

from msgspec import Struct

from ..match.requests import Request, Text
from .record import ClassRecord
from .requests import ClassRequest
from .view import StudentView

PATH = "join/class/api"


class OpenClass(Request, frozen=True):
    """Open a class, with the caller's token for its teacher's link."""

    permit: Text


class Read(Request, frozen=True):
    """Ask for the whole class. For teachers alone."""


class Glance(Request, frozen=True):
    """Ask for one's own view, as a student."""


class FindSeat(Request, frozen=True):
    """Ask for the code of one's table, and take a seat first if need be."""


class ClassCall(Struct, frozen=True, forbid_unknown_fields=True):
    """`server` is the address that the caller uses. A call that is resent keeps its `ticket`."""

    token: Text
    code: Text
    request: OpenClass | Read | Glance | FindSeat | ClassRequest
    server: Text = ""
    ticket: Text = ""


class StudentReply(Struct, frozen=True):
    """The reply to Attend, GiveAnswer, TryAnswer, Glance and FindSeat."""

    view: StudentView
    match: str = ""


class TeacherReply(Struct, frozen=True):
    """The reply to all other calls."""

    room: ClassRecord
    link: str
