"""How much a real page loads."""


class Scales:
    """Counts bytes from now on: files as they travel, and websocket messages unpacked."""

    def __init__(self, page):
        self.bytes = 0
        session = page.context.new_cdp_session(page)
        session.on("Network.loadingFinished", lambda file: self._add(file["encodedDataLength"]))
        session.on(
            "Network.webSocketFrameReceived",
            lambda frame: self._add(len(frame["response"]["payloadData"].encode())),
        )
        session.send("Network.enable")

    def _add(self, count):
        self.bytes += count
