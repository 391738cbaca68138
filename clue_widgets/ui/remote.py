"""A match or a class in a notebook. The server draws it as for a phone, and the kernel shows it."""

import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import msgspec
import websocket

from ..model.errors import MatchError
from ..render.markup import tag
from ..screens.picture import Box, Intent, box, panel
from ..web.files import LOST
from ..web.messages import Click, Hello
from ..web.patches import Assembler
from .frame import Frame

log = logging.getLogger("clue_widgets")

_RETRY_SECONDS = 1.5
_SILENCE_SECONDS = 25
"""The server pings more often than this."""


class RemoteWidget(Frame):
    """One token's screen on a server. A thread listens, and connects again whenever it must."""

    def __init__(self, server: str, path: str, token: str) -> None:
        self._url = f"ws{server.removeprefix('http')}join/socket"
        self._hello = Hello(token, server, path)
        self.on_click: Callable[[], None] = lambda: None
        self._socket = websocket.WebSocket()
        self._closed, self._heard = threading.Event(), threading.Event()
        self._picture: Box | None = None
        self._notice = ""
        self._drawing = threading.Lock()
        super().__init__(self._pass_on, self._fail, {})
        threading.Thread(target=self._listen, daemon=True).start()
        self._heard.wait(_SILENCE_SECONDS)
        if not self._picture:
            self.close()
            cause = self._notice if self._notice not in ("", LOST) else f"No answer from {server}."
            raise MatchError(cause)
        self._redraw()

    def close(self) -> None:
        """Disconnect, and close every widget. The seat is kept."""
        self._closed.set()
        with suppress(OSError):
            self._socket.abort()
        with self._drawing:
            super().close()

    def _pass_on(self, intent: Intent) -> None:
        self.on_click()
        with suppress(websocket.WebSocketException, OSError):  # The listener says that it is lost.
            self._socket.send(msgspec.json.encode(Click(intent.do, intent.value)).decode())

    def _listen(self) -> None:
        while not self._closed.is_set():
            notice = LOST
            try:
                self._socket = websocket.create_connection(self._url, _SILENCE_SECONDS)
                self._socket.send(msgspec.json.encode(self._hello).decode())
                assembler = Assembler()
                while not self._closed.is_set() and (text := self._socket.recv()):
                    message = json.loads(text)
                    notice = message.get("refused", notice)
                    self._receive(message, assembler)
            except (websocket.WebSocketException, OSError):
                pass
            self._socket.shutdown()
            self._changed(self._picture, notice)
            self._closed.wait(_RETRY_SECONDS)

    def _receive(self, message: dict[str, Any], assembler: Assembler) -> None:
        if "parts" in message:
            self._changed(assembler.apply(message), "")
        elif message.keys() & {"copy", "download"}:
            self.guard(self.page.send)(message)

    def _changed(self, picture: Box | None, notice: str) -> None:
        self._picture, self._notice = picture, notice
        if self._heard.is_set():
            self.guard(self._redraw)()
        self._heard.set()

    def _redraw(self) -> None:
        """Pictures that came while a cell was running are skipped: only the last is drawn."""
        with self._drawing:
            if self._picture and not self._closed.is_set():
                notice = panel("error", self._notice and tag("p", self._notice), role="alert")
                self.show(box("app", notice, *self._picture.children))

    def _fail(self, error: Exception) -> None:
        log.error("Unexpected error in Clue Widgets", exc_info=error)


_widgets: WeakValueDictionary[tuple[str, str, str], RemoteWidget] = WeakValueDictionary()


def remote_widget(
    server: str, path: str, token: str, on_click: Callable[[], None] = lambda: None
) -> RemoteWidget:
    """A token's one widget, so that running a cell again opens no second connection."""
    if not ((widget := _widgets.get((server, path, token))) and widget.comm):
        widget = _widgets[server, path, token] = RemoteWidget(server, path, token)
    widget.on_click = on_click
    return widget
