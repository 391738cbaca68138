"""Answers programs' calls."""

import asyncio
from contextlib import suppress

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from msgspec.structs import replace
from tornado import web

from ...model.errors import ClueError, MatchError, SetupError
from ...session.game import LARGEST_SEED
from ...session.match.changes import opened
from ...session.match.names import device_of, read_code, read_server
from ...session.match.protocol import (
    LARGEST_CALL,
    Answer,
    Busy,
    Call,
    Fetch,
    Look,
    Open,
    Refusal,
    TooFast,
)
from ...session.match.requests import Claim, Sit
from ...session.wire import encode_view
from .handler import MatchHandler, decoded
from .live import LiveMatch
from .presence import THINKING_SECONDS

_MOST_READ = 8 * LARGEST_CALL
"""A body that is too large is still read this far, or its sender would miss the refusal."""
_TOO_LARGE = f"That message is too large: the limit is {LARGEST_CALL:,} bytes."


@web.stream_request_body
class ApiHandler(MatchHandler):
    """One call."""

    def prepare(self) -> None:
        """Called by Tornado before the body is read."""
        self._body, self._changed, self._gone = bytearray(), asyncio.Event(), False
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
        self._gone = True
        self._changed.set()

    @allow_unauthenticated
    async def post(self) -> None:
        """Send an Answer or a Refusal."""
        if len(self._body) > LARGEST_CALL:
            return self._refuse(MatchError(_TOO_LARGE), 413)
        try:
            call = decoded(self._body, Call)
        except MatchError as error:
            return self._refuse(error, 400)
        try:
            return self._finish_with(await self._answer(call))
        except ClueError as error:
            return self._refuse(error, 429 if isinstance(error, Busy) else 409)
        finally:
            self.registry.connections.discard(self)

    async def _answer(self, call: Call) -> Answer:
        registry, device, request = self.registry, device_of(call.token), call.request
        if not registry.messages.spend(device):
            raise TooFast("This token is sending too fast. Slow down.")
        if isinstance(request, Open):
            return await self._open(device, request)
        live = await registry.find(read_code(call.code), device, self.address)
        if not isinstance(request, Sit | Claim):
            _check_member(live, device)
        registry.admit(self, live.has_member(device))
        game = ""
        if isinstance(request, Look):
            await self._wait(live, device, request.seconds)
        elif isinstance(request, Fetch):
            game = await live.game_code()
        else:
            await live.ask(device, request)
            registry.on_use()
        _mark_present(live, device)
        return replace(_standing(live, device), game=game)

    async def _open(self, device: str, request: Open) -> Answer:
        if (request.seed or 0) > LARGEST_SEED:
            raise SetupError("A seed is a whole number from 0 to 2**64 - 1.")
        server = read_server(request.server)[0]
        record = opened(device, request.rules, request.players, request.bots, request.settings)
        record = replace(record, starts_when_full=True, chosen_seed=request.seed)
        live = await self.registry.open(record, request.permit, self.address)
        link = self.registry.reach.invite(server, live.record.code).link
        return replace(_standing(live, device), link=link)

    async def _wait(self, live: LiveMatch, device: str, seconds: float) -> None:
        _mark_present(live, device)
        unwatch = live.watch(self._changed.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not (self._gone or _has_news(live, device)):
                        await self._changed.wait()
                        self._changed.clear()
                        _check_member(live, device)
        finally:
            unwatch()

    def _refuse(self, error: ClueError, status: int) -> None:
        self.set_status(status)
        self._finish_with(Refusal(type(error).__name__, str(error)))

    def _finish_with(self, body: Answer | Refusal) -> None:
        self.set_header("Content-Type", "application/json")
        self.finish(msgspec.json.encode(body, enc_hook=str))


def _check_member(live: LiveMatch, device: str) -> None:
    if not live.has_member(device):
        raise MatchError(
            "This token holds no seat at this table. It may have been moved, or removed."
        )


def _mark_present(live: LiveMatch, device: str) -> None:
    live.presence.linger(device, THINKING_SECONDS)
    live.check()


def _has_news(live: LiveMatch, device: str) -> bool:
    match = live.view(device)
    return bool(match.must_act or match.finished or live.is_exhausted)


def _standing(live: LiveMatch, device: str) -> Answer:
    match = live.view(device)
    view = msgspec.Raw(encode_view(match.view) if match.view else b"null")
    stopped = match.trouble if live.is_exhausted else ""
    return Answer(match.seats, match.mine, match.revision, view, stopped)
