"""A page without a browser: it speaks the widget protocol to the real server, as a page does."""

import asyncio
import json
import re
import uuid
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient, HTTPRequest, HTTPResponse
from tornado.websocket import WebSocketClientConnection, websocket_connect

PATIENCE_SECONDS = 60
PROTOCOL = "v1.kernel.websocket.jupyter.org"


def enact(scene: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine on a thread of its own, since Playwright may hold this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, asyncio.wait_for(scene, 3 * PATIENCE_SECONDS)).result()


class Visitor:
    """One tab. Give it another's `cookie` to put it in the same browser."""

    def __init__(self, url: str, cookie: str = "") -> None:
        self.url, self.cookie = url, cookie
        self.kernel = self.address = ""
        self.models: dict[str, dict[str, Any]] = {}
        self.kinds_heard: set[str] = set()
        self.socket: WebSocketClientConnection | None = None
        self.closed = False
        self._root = ""
        self._session = uuid.uuid4().hex
        self._answers: dict[str, asyncio.Future[None]] = {}
        self._news = asyncio.Event()

    async def fetch(self, path: str, **options: Any) -> HTTPResponse:
        """One request, with this browser's cookie."""
        headers = {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        options |= {"request_timeout": PATIENCE_SECONDS, "decompress_response": False}
        client = AsyncHTTPClient(force_instance=True)
        try:
            response = await client.fetch(self.url + path, False, headers=headers, **options)
        finally:
            client.close()
        if given := response.headers.get_list("Set-Cookie"):
            self.cookie = "; ".join(cookie.partition(";")[0] for cookie in given)
        return response

    async def load(self, query: str = "") -> HTTPResponse:
        """Fetch the page, and note which kernel and widget it names."""
        response = await self.fetch(f"?{query}")
        if response.code == 200:
            text = response.body.decode()
            self.kernel = re.findall(r'"kernelId": "(.+?)"', text)[0]
            self._root = re.findall(r'"model_id": "(.+?)"', text)[0]
        return response

    async def dial(self) -> None:
        """Open the websocket."""
        address = f"{self.url}api/kernels/{self.kernel}/channels?session_id={self._session}"
        request = HTTPRequest(address.replace("http", "ws", 1), headers={"Cookie": self.cookie})
        self.socket = await websocket_connect(
            request, on_message_callback=self._hear, subprotocols=[PROTOCOL]
        )

    async def connect(self) -> None:
        """Connect, take every widget's state, and report ready to draw."""
        (await self.fetch(f"api/kernels/{self.kernel}")).rethrow()
        await self.dial()
        await self.ask("kernel_info_request", {})
        await self.refresh()
        for model, state in list(self.models.items()):
            if state["_model_name"] == "CanvasModel":
                await self.tell(model, {"event": "client_ready"})
        await self.ping("hello")

    async def refresh(self) -> None:
        """Take every widget's state."""
        control = {"comm_id": uuid.uuid4().hex, "data": {}}
        await self.ask("comm_open", control | {"target_name": "jupyter.widget.control"}, "1.0.0")
        await self.ask("comm_msg", control | {"data": {"method": "request_states"}})
        await self.ask("comm_close", control)

    async def open(self, query: str = "") -> "Visitor":
        """Load the page and connect."""
        (await self.load(query)).rethrow()
        await self.connect()
        return self

    async def leave(self) -> None:
        """Say goodbye, as a closing tab does."""
        await self.fetch(f"voila/api/shutdown/{self.kernel}", method="POST", body="")
        self.vanish()

    def vanish(self) -> None:
        """Drop the connection without a word."""
        if self.socket:
            self.socket.close()

    def send(
        self, kind: str, content: dict[str, Any], version: str = "", channel: str = "shell"
    ) -> str:
        """Send any kernel message, and return its id."""
        assert self.socket
        name = uuid.uuid4().hex
        header = {"msg_id": name, "msg_type": kind, "session": self._session, "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": version}, content)]
        self.socket.write_message(serialize_msg_to_ws_v1(parts, channel), binary=True)
        return name

    async def ask(self, kind: str, content: dict[str, Any], version: str = "") -> None:
        """Send a message, and wait until everything that it caused has arrived."""
        answer = asyncio.get_running_loop().create_future()
        self._answers[self.send(kind, content, version)] = answer
        await asyncio.wait_for(answer, PATIENCE_SECONDS)

    async def tell(self, model: str, content: object) -> None:
        """Send a widget a custom message."""
        data = {"method": "custom", "content": content}
        await self.ask("comm_msg", {"comm_id": model, "data": data})

    async def update(self, model: str, **state: object) -> None:
        """Set a widget's synced traits."""
        data = {"method": "update", "state": state, "buffer_paths": []}
        await self.ask("comm_msg", {"comm_id": model, "data": data})

    async def ping(self, word: str = "ping") -> None:
        """What the page's script sends every few seconds."""
        await self.tell(next(m for m, state in self.models.items() if "hosting" in state), word)

    def shown(self, model: str = "") -> dict[str, dict[str, Any]]:
        """The widgets on screen."""
        state = self.models.get(model := model or self._root)
        if not state or "clue-hidden" in state["_dom_classes"]:
            return {}
        found = {model: state}
        for child in state.get("children", ()):
            found |= self.shown(child.removeprefix("IPY_MODEL_"))
        return found

    def buttons(self) -> dict[str, str]:
        """The buttons that can be pressed, by label."""
        return {
            state["description"]: model
            for model, state in self.shown().items()
            if state["_model_name"] == "ButtonModel" and not state["disabled"]
        }

    def panel(self, name: str) -> tuple[str, str]:
        """A panel's id and HTML."""
        shown = self.shown().items()
        return next((m, s["html"]) for m, s in shown if f"clue-{name}" in s["_dom_classes"])

    async def press(self, label: str) -> None:
        """Click a button."""
        await self.tell(self.buttons()[label], {"event": "click"})

    def destinations(self) -> tuple[str, list[str]]:
        """The id and the labels of the list that follows a roll."""
        lists = ((m, s) for m, s in self.shown().items() if s.get("description") == "Destination")
        return next(((model, state["_options_labels"]) for model, state in lists), ("", []))

    async def choose(self, destination: str) -> None:
        """Choose where "Go" is to lead."""
        model, labels = self.destinations()
        await self.update(model, index=labels.index(destination))

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for the page to come to some state."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._news.clear()
                await self._news.wait()

    def _hear(self, message: str | bytes | None) -> None:
        self._news.set()
        if message is None:
            self.closed = True
            return
        parts = deserialize_msg_from_ws_v1(message)[1]
        header, parent, _, content = map(json.loads, parts[:4])
        self.kinds_heard.add(kind := header["msg_type"])
        data = content.get("data", {})
        if content.get("execution_state") == "idle":
            with suppress(KeyError, asyncio.InvalidStateError):
                self._answers.pop(parent["msg_id"]).set_result(None)
        elif kind == "comm_close":
            self.models.pop(content["comm_id"], None)
        elif "states" in data:
            self.models |= {model: whole["state"] for model, whole in data["states"].items()}
        elif kind == "comm_open" or ("state" in data and content["comm_id"] in self.models):
            self.models.setdefault(content["comm_id"], {}).update(data["state"])
        elif isinstance(data.get("content"), dict):
            self.address = data["content"].get("address", self.address)
