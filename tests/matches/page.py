"""The light page without a browser, and a program's calls without the client."""

import json
import time
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import websocket

from clue_widgets.screens.picture import Intent
from clue_widgets.session.match.names import new_token
from clue_widgets.web.patches import Assembler
from tests.screens.tab import Tab


class Refused(Exception):
    pass


def dial(url, **options):
    return websocket.create_connection(f"ws{url.removeprefix('http')}join/socket", 30, **options)


def post(url, body, **headers):
    """The status and the text of the answer."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{url}join/api", data, headers), timeout=30) as response:
            return response.status, response.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def call(url, code, token, kind, **fields):
    return post(url, {"token": token, "code": code, "request": {"type": kind, **fields}})


class Page(Tab):
    """Give it another's `token` to put it in the same browser."""

    def __init__(self, url, path="new", token=None, **hello):
        self.url, self.path, self.token = url, path, token or new_token()
        self.runner, self.socket, self.heard = self, dial(url), []
        self._assembler, self._sent, self._answered, self.revision = Assembler(), 0, -1, None
        self.say(**{"type": "Hello", "token": self.token, "server": url, "path": path} | hello)
        self.until(lambda: self._answered == 0)

    @property
    def link(self):
        return f"{self.url}join/{self.path}"

    def say(self, **message):
        self.socket.send(json.dumps(message))

    def send(self, intent, times=1):
        for _ in range(times):
            self.say(type="Click", do=intent.do, value=intent.value)
        self._sent += times
        return self.until(lambda: self._answered == self._sent)

    def settle(self):
        """Catch up with all that the server has done so far."""
        return self.send(Intent("nothing"))

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            kind, data = self.socket.recv_data(control_frame=True)
            if kind == websocket.ABNF.OPCODE_PING:
                assert time.monotonic() < deadline, "The page never showed that."
                continue
            is_text = kind == websocket.ABNF.OPCODE_TEXT
            message = json.loads(data) if is_text else {"refused": "Closed."}
            self.heard.append(message)
            if "refused" in message:
                raise Refused(message["refused"])
            if "parts" in message:
                self.picture, self.title = self._assembler.apply(message), message["title"]
                self._answered, self.revision = message["answered"], message.get("revision")
            self.path = message.get("path", self.path)
            self.gift = message if message.keys() & {"download", "copy"} else vars(self).get("gift")
        return self

    def sit(self, name, character=""):
        return self.send(Intent("sit", urlencode({"name": name, "character": character})))

    def friend(self, name=None, character=""):
        page = Page(self.url, self.path)
        return page.sit(name, character) if name else page

    def reloaded(self):
        self.socket.close()
        return Page(self.url, self.path, self.token)
