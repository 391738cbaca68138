"""The site's front end. It runs under Pyodide, in the page's worker."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from ..model.errors import MatchError
from ..model.seeds import fresh_seed
from ..screens.address.query import to_address
from ..screens.gifts import Copy, Gift, JoinPage, Share
from ..screens.picture import Box, Intent
from ..screens.returning import on_return
from ..screens.runner import Runner
from ..web.messages import gift_message
from ..web.patches import Patcher

_NO_SERVER = (
    "{} needs a server, and this site has none. To be the server, install Clue Widgets on a "
    "computer and run: clue-widgets --host 0.0.0.0"
)
_NO_CLASS = _NO_SERVER.format("A live class")
_NO_MATCH = (
    "Friends can share this screen: under More options, make their seats Human. "
    + _NO_SERVER.format("Playing on several devices")
)


class WorkerFrontEnd:
    """Posts a runner's pictures to the page as patches, and passes it what people do."""

    def __init__(self, post: Callable[[str], None], link: str) -> None:
        """`link` is the site's own, up to the question mark."""
        self.runner = Runner(self)
        self._post, self._link = post, link
        self._patcher, self._answered = Patcher(), 0

    def open(self, address: str, kept: Sequence[str]) -> None:
        """Start at the page's address, with the addresses that this browser has kept."""
        self.guard(lambda: self.runner.open(on_return(address, kept, fresh_seed())))()

    def receive(self, do: str, value: str, file: bytes | memoryview) -> None:
        """Carry out an intent, and answer it."""
        self._answered += 1
        self.guard(self.runner.send)(Intent(do, value, bytes(file)))

    def show(self, picture: Box) -> None:
        """The address follows the picture, so that the page need not wait for it."""
        self._send(self._patcher.patch(picture) | {"answered": self._answered})
        screen = self.runner.screen
        # A link that was refused stays in the address bar, since a newer build may read it.
        if self._answered or not screen.refusal:
            self._send({"address": to_address(screen), "showing": screen.showing})

    def hand_over(self, gift: Gift) -> None:
        """Give the visitor a link or a file."""
        if isinstance(gift, JoinPage):
            raise MatchError(_NO_CLASS if gift.path.startswith("class") else _NO_MATCH)
        given = Copy(f"{self._link}?{gift.address}") if isinstance(gift, Share) else gift
        self._send(gift_message(given))

    def guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback so that its errors are shown. A worker has only one thread."""

        def run(*arguments: object) -> None:
            try:
                callback(*arguments)
            except Exception as error:
                self.runner.fail(error)

        return run

    def _send(self, message: Mapping[str, object]) -> None:
        self._post(msgspec.json.encode(message, enc_hook=str).decode())
