"""Answers programs' calls."""

import asyncio
from typing import Any, ClassVar

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from msgspec.structs import replace
from tornado import web

from ...model.errors import ClueError, MatchError
from ...session.classroom import changes, protocol
from ...session.match.names import device_of, read_code, read_server
from ...session.match.protocol import LARGEST_CALL, Answer, Busy, Call, Look, Open, Refusal, TooFast
from ...session.match.requests import Claim, Sit
from .classes.calls import StudentCall, answer_student, answer_teacher
from .classes.live import LiveClass
from .handler import JoinHandler, decoded
from .matches import calls
from .matches.live import LiveMatch

_MOST_READ = 8 * LARGEST_CALL
"""A body that is too large is still read this far, or its sender would miss the refusal."""
_TOO_LARGE = f"That message is too large: the limit is {LARGEST_CALL:,} bytes."


@web.stream_request_body
class _CallHandler(JoinHandler):
    """One call, of the type `kind`."""

    kind: ClassVar[type]

    def prepare(self) -> None:
        """Called by Tornado before the body is read."""
        self._body, self._done = bytearray(), asyncio.Event()
        self.request.connection.set_max_body_size(_MOST_READ)  # type: ignore[union-attr]
        length, origin = (
            self.request.headers.get("Content-Length", ""),
            self.request.headers.get("Origin"),
        )
        if length.isdecimal() and float(length) > _MOST_READ:
            self._refuse(MatchError(_TOO_LARGE), 413)
        elif origin and not self.check_origin(origin):
            self._refuse(MatchError("Another site’s page may not call this server."), 403)

    def data_received(self, chunk: bytes) -> None:
        """Keep just enough to know that a body is too large."""
        self._body += chunk[: LARGEST_CALL + 1 - len(self._body)]

    def on_connection_close(self) -> None:
        """Stop waiting for someone who has gone."""
        super().on_connection_close()
        self._done.set()

    @allow_unauthenticated
    async def post(self) -> None:
        """Send a reply or a Refusal."""
        if len(self._body) > LARGEST_CALL:
            return self._refuse(MatchError(_TOO_LARGE), 413)
        try:
            call = decoded(self._body, self.kind)
        except MatchError as error:
            return self._refuse(error, 400)
        try:
            if not self.registry.messages.spend(device := device_of(call.token)):
                raise TooFast("This token is sending too fast. Slow down.")
            return self._finish_with(await self._answer(call, device))
        except ClueError as error:
            return self._refuse(error, 429 if isinstance(error, Busy) else 409)
        finally:
            self.registry.connections.discard(self)

    async def _answer(self, call: Any, device: str) -> msgspec.Struct:
        raise NotImplementedError

    def _link(self, server: str, code: str) -> str:
        return self.registry.reach.invite(read_server(server)[0], code).link

    def _refuse(self, error: ClueError, status: int) -> None:
        self.set_status(status)
        self._finish_with(Refusal(type(error).__name__, str(error)))

    def _finish_with(self, body: msgspec.Struct) -> None:
        self.set_header("Content-Type", "application/json")
        self.finish(msgspec.json.encode(body, enc_hook=str))


class MatchCallHandler(_CallHandler):
    """A call to a match."""

    kind = Call

    async def _answer(self, call: Call, device: str) -> Answer:
        registry, request = self.registry, call.request
        if isinstance(request, Open):
            record = calls.asked_for(device, request)
            new = await registry.open_match(record, request.permit, self.address)
            return replace(
                calls.standing(new, device), link=self._link(request.server, new.record.code)
            )
        live = await registry.find(read_code(call.code), device, self.address)
        if not isinstance(live, LiveMatch):
            raise MatchError("That link is a class’s, not a match’s. Join it with clue.attend.")
        if not isinstance(request, Sit | Claim):
            calls.check_member(live, device)
        registry.admit(self, live.has_member(device))
        if not isinstance(request, Look):
            registry.on_use()
        return await calls.answer(live, device, request, self._done)


class ClassCallHandler(_CallHandler):
    """A call to a class."""

    kind = protocol.ClassCall

    async def _answer(
        self, call: protocol.ClassCall, device: str
    ) -> protocol.StudentReply | protocol.TeacherReply:
        registry, request = self.registry, call.request
        read_server(call.server)
        if isinstance(request, protocol.OpenClass):
            record = changes.opened(call.token, None)
            room = (await registry.open_class(record, request.permit, self.address)).record
        else:
            live = await registry.find(read_code(call.code), device, self.address)
            if not isinstance(live, LiveClass):
                raise MatchError("That link is a match’s, not a class’s. Join it with clue.join.")
            registry.admit(self, live.has_member(device))
            registry.on_use()
            if isinstance(request, StudentCall):
                return await answer_student(live, device, request)
            room = await answer_teacher(live, device, request, call.ticket)
        return protocol.TeacherReply(room, self._link(call.server, room.code))
