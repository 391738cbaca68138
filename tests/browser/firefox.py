"""Drives an installed Firefox by WebDriver BiDi. Playwright drives only its own builds."""

import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from itertools import count

import websocket

from tests.browser.servers import eventually, free_port, require

_FIND = """(selector, text) => [...document.querySelectorAll(selector)].find((each) =>
  each.checkVisibility({ visibilityProperty: true }) && !each.disabled && !each.closest("[inert]")
  && each.innerText.includes(text))"""


@contextmanager
def firefox(folder):
    path = require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox", "firefox-esr")
    # Whatever is not for this machine goes to a proxy that is not there.
    proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False}
    proxy |= {"allow_bypass": False, **dict.fromkeys(["http_port", "ssl_port"], free_port())}
    lines = (f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in proxy.items())
    (folder / "user.js").write_text("".join(lines))
    log = folder / "firefox.log"
    with log.open("w") as output:
        command = [path, "--headless", "--no-remote", "--profile", folder]
        process = subprocess.Popen(
            [*command, "--remote-debugging-port=0"], stdout=output, stderr=output
        )
    try:
        address = eventually(lambda: re.search(r"listening on (ws:\S+)\n", log.read_text()))[1]
        socket = websocket.create_connection(f"{address}/session", 60, suppress_origin=True)
        with closing(socket):
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(30)


class Firefox:
    """One tab, used with a real pointer and real keys."""

    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(1), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]
        self.resize(1366, 768)

    def _call(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            if reply["params"]["type"] == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._call("browsingContext.reload", context=self._tab, wait="complete")

    def _evaluate(self, expression):
        target = {"context": self._tab}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def value(self, expression):
        return self._evaluate(expression).get("value")

    def find(self, selector, text=""):
        """Waits for an element that is shown, can be used, and has this text."""
        expression = f"({_FIND})({json.dumps(selector)}, {json.dumps(text)})"
        return {"sharedId": eventually(lambda: self._evaluate(expression).get("sharedId"))}

    def click(self, selector, text=""):
        element, target = self.find(selector, text), {"context": self._tab}
        scroll = {"functionDeclaration": "(it) => it.scrollIntoView({ block: 'nearest' })"}
        self._call(
            "script.callFunction", **scroll, arguments=[element], target=target, awaitPromise=False
        )
        self.click_at(0, 0, {"type": "element", "element": element})

    def click_at(self, x, y, origin="viewport"):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "origin": origin}
        steps = [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        self._act({"type": "pointer", "id": "mouse", "actions": steps})

    def press(self, *labels):
        for label in labels:
            self.click(".clue-app button", label)

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "keys", "actions": steps})

    def _act(self, source):
        self._call("input.performActions", context=self._tab, actions=[source])
        # Otherwise a click soon after another, at the same place, would be a double click.
        self._call("input.releaseActions", context=self._tab)
