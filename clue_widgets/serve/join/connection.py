"""A page's websocket: it finds the page's screen, and then carries clicks in and patches out."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ...model.errors import ClueError, MatchError
from ...screens.gifts import LONGEST_JOIN_PATH
from ...screens.picture import Box, Intent
from ...session.match.names import device_of, read_server
from ...session.match.protocol import TooFast
from ...web.messages import LARGEST_MESSAGE, Click, Hello, Message
from ...web.patches import Patcher
from .handler import JoinHandler, decoded
from .paths import Arrival, Destination
from .registry import Registry
from .runner import PageRunner

_HELLO_SECONDS = 10
_MOST_UNSENT = 200
"""A page that is this many messages behind is dropped, and catches up when it returns."""


class SocketHandler(JoinHandler, WebSocketHandler):
    """Any refusal here ends this connection alone, and the page tries again."""

    # A phone that has gone to sleep is noticed when it misses a ping.
    ping_interval = ping_timeout = 8
    max_message_size = 16 * LARGEST_MESSAGE

    def initialize(self, registry: Registry) -> None:
        """Called by Tornado for each request."""
        super().initialize(registry)
        self.patcher, self.answered = Patcher(), 0
        self._hello: Hello | None = None
        self._runner: PageRunner | None = None
        self._unsent, self._is_open = 0, True

    @allow_unauthenticated
    async def get(self) -> None:
        """Shake hands."""
        await super().get()

    def get_compression_options(self) -> dict[str, Any]:
        """A log or a sheet is much like the last one."""
        return {"compression_level": 3, "mem_level": 5}

    def open(self) -> None:
        """Wait for the page's first word."""
        self.set_nodelay(True)
        asyncio.get_running_loop().call_later(_HELLO_SECONDS, self._close_if_silent)
        self.registry.greet(self)

    def on_close(self) -> None:
        """Let go of the screen."""
        self._is_open = False
        self.registry.connections.discard(self)
        self.registry.greeting.pop(self, None)
        if self._runner:
            self._runner.detach(self)
        self._runner = None

    async def on_message(self, text: str | bytes) -> None:
        """Tornado passes on one message at a time."""
        try:
            if self._is_open:
                await self._receive(self._read(text))
        except ClueError as error:
            self.refuse(str(error))

    def send(self, message: bytes) -> None:
        """Pass JSON on to the page."""
        if self._unsent > _MOST_UNSENT:
            self.close()
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(self._sent)
            self._unsent += 1

    def refuse(self, reason: str) -> None:
        """Say why, and hang up."""
        self.send(msgspec.json.encode({"refused": reason}))
        self.close()
        self.on_close()

    def _close_if_silent(self) -> None:
        if not self._hello:
            self.close()

    def _sent(self, sending: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        _ = sending.cancelled() or sending.exception()  # A page that has gone is no error.

    def _read(self, text: str | bytes) -> Message:
        if not self.registry.messages.spend(self):
            raise TooFast("This page is sending too fast. It will go on in a moment.")
        _check_length(text, LARGEST_MESSAGE + (0 if self._hello else LONGEST_JOIN_PATH))
        message: Message = decoded(text, Message)
        # Only the way to a new match or class may be long, since it can bring an edition.
        if not (isinstance(message, Hello) and message.path.startswith(("new#", "class#"))):
            _check_length(text, LARGEST_MESSAGE)
        if isinstance(message, Hello) == bool(self._hello):
            raise MatchError("That message is malformed: Hello comes first, and only once.")
        return message

    async def _receive(self, message: Message) -> None:
        if isinstance(message, Hello):
            self._hello = message
            device, server = device_of(message.token), read_server(message.server)[0]
            self._arrival = Arrival(self.registry, self, device, server, self.address)
            self._enter(await self._arrival.at_path(message.path, message.permit))
            self.registry.greeting.pop(self, None)
        elif not isinstance(message, Click):
            self.send(b"{}")
        elif self._runner:
            self._runner.receive(self, Intent(message.do, message.value))
            self.registry.on_use()
        else:
            self.answered += 1
            self._enter(await self._arrival.at_code(dict(parse_qsl(message.value)).get("code", "")))

    def _enter(self, found: Destination | Box) -> None:
        if not self._is_open:
            self.registry.connections.discard(self)
        elif isinstance(found, Destination):
            self.registry.admit(self, found.is_member)
            self._runner = found.runner()
            self.send(msgspec.json.encode({"path": found.path}))
            self._runner.attach(self)
        else:
            self.registry.admit(self, is_member=False)
            patch = self.patcher.patch(found) | {"title": "Clue", "answered": self.answered}
            self.send(msgspec.json.encode(patch, enc_hook=str))


def _check_length(text: str | bytes, limit: int) -> None:
    if len(text) > limit:
        raise MatchError(f"That message is too large: the limit is {limit:,} characters.")
