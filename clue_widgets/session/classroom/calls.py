"""A program's calls to a class."""

from typing import TypeVar

from ..match import remote
from ..match.calls import Caller
from ..match.names import new_token
from .protocol import PATH, ClassCall, OpenClass
from .requests import Attend, EndTables, SeatClass

T = TypeVar("T")

_COMPARING_SECONDS = 120
"""The end of a round works out the odds of every seat in the hall."""


def call_class(caller: Caller, request: object, kind: type[T]) -> T:
    """The reply to a request. It is sent again while the server restarts, and acts once."""
    call = ClassCall(caller.token, caller.code, request, caller.server, new_token())  # type: ignore[arg-type]
    patience = 0 if isinstance(request, OpenClass) else remote.PATIENCE_SECONDS
    seconds = _COMPARING_SECONDS if isinstance(request, SeatClass | EndTables) else 0
    return caller.post(PATH, call, kind, patience, isinstance(request, Attend), seconds)
