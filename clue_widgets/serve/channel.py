"""A page's only way to its kernel, which carries widget messages and nothing else."""

import json
import struct
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_binary_message,
    deserialize_msg_from_ws_v1,
)
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado import web
from tornado.websocket import WebSocketClosedError

from . import visits
from .admission import COOKIE, Admission

_TO_KERNEL = {"comm_msg", "comm_close", "comm_info_request", "kernel_info_request"}
# Anything else, such as a traceback or a warning, could tell of the server's files.
_TO_PAGE = {"comm_msg", "comm_open", "comm_close", "comm_info_reply", "kernel_info_reply", "status"}
_MOST_PARTS = 32
_UNREADABLE = (ValueError, LookupError, TypeError, RecursionError, struct.error)


def _visit(admission: Admission, handler: web.RequestHandler, kernel: str) -> visits.Visit:
    if visit := admission.visits.find(kernel, handler.get_cookie(COOKIE)):
        return visit
    raise web.HTTPError(404)


def _whole(message: str | bytes) -> Any:
    """A message in Jupyter's older encoding, which a page falls back on behind some proxies."""
    return json.loads(message) if isinstance(message, str) else deserialize_binary_message(message)


class KernelHandler(web.RequestHandler):
    """What a page asks about its kernel before it connects."""

    def initialize(self, admission: Admission) -> None:
        """Called by Tornado for each request."""
        self._admission = admission

    def get(self, kernel_id: str) -> None:
        """The kernel's id, name and state."""
        _visit(self._admission, self, kernel_id)
        self.finish(self._admission.kernels.kernel_model(kernel_id))


class GoodbyeHandler(web.RequestHandler):
    """Hears from a page that is closing or reloading."""

    def initialize(self, admission: Admission) -> None:
        """Called by Tornado for each request."""
        self._admission = admission

    def post(self, kernel_id: str) -> None:
        """Stop the page's kernel."""
        self._admission.visits.vacate(
            _visit(self._admission, self, kernel_id), visits.RELOAD_SECONDS
        )
        self.set_status(204)


class ChannelHandler(KernelWebsocketHandler):
    """Jupyter's websocket, with a filter each way."""

    def initialize(self, admission: Admission) -> None:
        """Called by Tornado for each request."""
        self._admission = admission
        self._opened = False

    def check_origin(self, origin: str | None = None) -> bool:
        """Another website cannot know the kernel's id, and a proxy may have changed `Host`."""
        return True

    def write_error(self, status_code: int, **_details: Any) -> None:
        """No person reads a websocket's error page."""
        self.finish()

    async def pre_get(self) -> None:
        """Refuse anyone but the kernel's own page."""
        self._visit = _visit(self._admission, self, self.kernel_id)
        await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        """Count the page as present."""
        self._opened = True
        # A click is answered by several small messages, and TCP would hold them back for 40 ms.
        self.set_nodelay(True)
        self._admission.visits.connect(self._visit)
        await super().open(kernel_id)

    def on_close(self) -> None:
        """Count the page as absent."""
        if self._opened:
            self._admission.visits.disconnect(self._visit)
        super().on_close()

    def on_message(self, ws_message: str | bytes) -> None:
        """Pass a message on to the kernel, if it is one that the app's page sends."""
        if not self._visit.kernel:
            return self.close()
        try:
            channel, kind, content = self._read(ws_message)
            # The control comm asks for the widgets' states. Any other would make new widgets.
            opening = kind == "comm_open" and content["target_name"] == "jupyter.widget.control"
            if channel == "shell" and (opening or kind in _TO_KERNEL):
                super().on_message(ws_message)
        except _UNREADABLE:
            self.close()
        return None

    def write_message(self, message: Any, binary: bool = False) -> Any:
        """Pass a message on to the page, if it is one that widgets need."""
        if self.selected_subprotocol:
            kind = json.loads(deserialize_msg_from_ws_v1(message)[1][0])["msg_type"]
        else:
            kind = _whole(message)["header"]["msg_type"]
        if kind in _TO_PAGE:
            try:
                super().write_message(message, binary).add_done_callback(lambda f: f.exception())
            except WebSocketClosedError:
                self.close()

    def _read(self, message: str | bytes) -> tuple[str, str, Any]:
        """The channel, type and content of a message, in either of Jupyter's two encodings."""
        if isinstance(message, bytes):
            # Jupyter's decoders trust this count, and a huge one would hang the whole server.
            count = struct.unpack_from("<Q" if self.selected_subprotocol else "!I", message)[0]
            if count > _MOST_PARTS:
                raise ValueError("Too many parts.")
        if self.selected_subprotocol:
            if isinstance(message, str):
                raise TypeError("This encoding is binary.")
            channel, parts = deserialize_msg_from_ws_v1(message)
            return channel, json.loads(parts[0])["msg_type"], json.loads(parts[3])
        whole = _whole(message)
        return whole["channel"], whole["header"]["msg_type"], whole["content"]
