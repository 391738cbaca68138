"""Keeps one device's screen going: intents in, and patches out to each of its pages."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, TypeAlias

import msgspec

from ...model.errors import ClueError
from ...screens.gifts import Copy, Download
from ...screens.picture import Box, Intent, offers
from ...session.match.protocol import TooFast
from ...web.messages import gift_message
from ...web.patches import Patcher

log = logging.getLogger("clue_widgets")

_MOST_WAITING = 100

Drawn: TypeAlias = tuple[Box, list[bytes]]
"""A picture, and the message for each page."""


class Page(Protocol):
    """One connection that shows the screen."""

    patcher: Patcher
    answered: int
    """How many of its intents have been dealt with."""

    def send(self, message: bytes) -> None:
        """Pass JSON on."""

    def refuse(self, reason: str) -> None:
        """Say why the connection ends."""


class PageRunner:
    """The tabs of one browser share a runner, so that none overwrites another's marks."""

    def __init__(self, watch: Callable[[Callable[[], None]], Callable[[], None]]) -> None:
        """`watch` takes what to call when the picture may have changed."""
        self.pages: list[Page] = []
        self._picture: Box | None = None
        self._intents: deque[tuple[Page, Intent]] = deque()
        self._stale = asyncio.Event()
        self._unwatch = watch(self._stale.set)
        self.task = asyncio.create_task(self._run())
        """It ends when the last page has left, and all that it asked for is done."""

    def attach(self, page: Page) -> None:
        """Show the screen on another page."""
        self.pages.append(page)
        self._stale.set()

    def detach(self, page: Page) -> None:
        """A page has gone."""
        self.pages.remove(page)
        self._stale.set()

    def receive(self, page: Page, intent: Intent) -> None:
        """Queue an intent. Of a slider's many positions, only the last is wanted."""
        if self._intents and self._intents[-1][1].do == intent.do == "moment":
            self._intents.pop()[0].answered += 1
        if len(self._intents) >= _MOST_WAITING:
            raise TooFast("This page is sending faster than the server can answer.")
        self._intents.append((page, intent))
        self._stale.set()

    async def _draw(self) -> None:
        raise NotImplementedError

    async def _carry_out(self, page: Page, intent: Intent) -> None:
        raise NotImplementedError

    def _accepts(self, intent: Intent) -> bool:
        """A second tap finds that its control has gone."""
        return bool(self._picture and offers(self._picture, intent))

    async def _run(self) -> None:
        try:
            self._stale.clear()
            await self._draw()
            while self.pages or self._intents:
                if not self._intents:
                    await self._stale.wait()
                self._stale.clear()
                if self._intents:
                    page, intent = self._intents.popleft()
                    if self._accepts(intent):
                        await self._carry_out(page, intent)
                    page.answered += 1
                await self._draw()
        except Exception as error:
            log.error("A screen could not be shown", exc_info=not isinstance(error, ClueError))
            unexpected = "Something went wrong on the server, but nothing is lost."
            for page in list(self.pages):
                page.refuse(str(error) if isinstance(error, ClueError) else unexpected)
        finally:
            self._unwatch()

    async def _show(
        self,
        draw: Callable[[], Box],
        about: Mapping[str, object],
        run: Callable[[Callable[[], Drawn]], Awaitable[Drawn]] | None = None,
    ) -> None:
        """Send each page what has changed. `run` takes that work off the event loop."""
        pages = [(page, page.patcher, page.answered) for page in self.pages]

        def work() -> Drawn:
            picture = draw()
            patches = (
                {**patcher.patch(picture), **about, "answered": n} for _, patcher, n in pages
            )
            return picture, [msgspec.json.encode(patch, enc_hook=str) for patch in patches]

        self._picture, messages = await run(work) if run else work()
        for (page, patcher, _), message in zip(pages, messages, strict=True):
            # A page that has gone to another screen meanwhile has a new patcher.
            if page.patcher is patcher:
                page.send(message)


def hand_over(page: Page, gift: Copy | Download) -> None:
    """Give one page a link or a file."""
    page.send(msgspec.json.encode(gift_message(gift)))
