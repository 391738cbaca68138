"""Keeps one device's screen at a match going: intents in, requests to the match, patches out."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

import msgspec
from msgspec.structs import replace

from ...model.errors import ClueError
from ...model.memo import own_caches
from ...screens.gifts import Copy, Download
from ...screens.match.draw import draw_match, page_title
from ...screens.match.invite import Invite
from ...screens.match.state import (
    MatchScreen,
    decode_screen,
    encode_screen,
    followed,
    is_slow,
    marks_only,
)
from ...screens.match.update import update_match
from ...screens.picture import Box, Intent, offers
from ...session.match.names import name_key
from ...session.match.protocol import AlreadyPlayed, TooFast
from ...session.match.view import MatchView
from ...web.patches import Patcher
from .live import LiveMatch
from .workers import Queue

T = TypeVar("T")
A = TypeVarTuple("A")

log = logging.getLogger("clue_widgets")

_MOST_WAITING = 100


class Page(Protocol):
    """One connection that shows the screen."""

    patcher: Patcher
    answered: int
    """How many of its intents have been dealt with."""

    def send(self, message: bytes) -> None:
        """Pass JSON on."""

    def refuse(self, reason: str) -> None:
        """Say why the connection ends."""


class _Drawn(NamedTuple):
    match: MatchView
    picture: Box


class MatchRunner:
    """The tabs of one browser share a runner, so that none overwrites another's marks."""

    def __init__(self, live: LiveMatch, device: str, table_view: bool, invite: Invite) -> None:
        self.pages: list[Page] = []
        self._live, self._device, self._table_view, self._invite = live, device, table_view, invite
        self._screen, self._owner = MatchScreen(), ""
        self._intents: deque[tuple[Page, Intent]] = deque()
        self._caches = own_caches()
        self._stale = asyncio.Event()
        self._unwatch = live.watch(self._stale.set)
        self.task = asyncio.create_task(self._run())
        """It ends when the last page has left, and all that it asked for is done."""

    def attach(self, page: Page) -> None:
        """Show the screen on another page."""
        self.pages.append(page)
        self._live.pages += 1
        # The table view may be open in a player's own browser, and says nothing of where they are.
        if not self._table_view:
            self._live.presence.enter(self._device)
        self._live.check()
        self._stale.set()

    def detach(self, page: Page) -> None:
        """A page has gone."""
        self.pages.remove(page)
        self._live.pages -= 1
        if self._table_view:
            self._live.presence.linger(self._device, 0)
        else:
            self._live.presence.leave(self._device)
        self._stale.set()

    def receive(self, page: Page, intent: Intent) -> None:
        """Queue an intent. Of a slider's many positions, only the last is wanted."""
        if self._intents and self._intents[-1][1].do == intent.do == "moment":
            self._intents.pop()[0].answered += 1
        if len(self._intents) >= _MOST_WAITING:
            raise TooFast("This page is sending faster than the server can answer.")
        self._intents.append((page, intent))
        self._stale.set()

    async def _run(self) -> None:
        drawn = None
        try:
            while self.pages or self._intents:
                if not self._intents:
                    await self._stale.wait()
                self._stale.clear()
                if drawn and self._intents:
                    page, intent = self._intents.popleft()
                    # A second tap finds that its control has gone.
                    if offers(drawn.picture, intent):
                        await self._carry_out(page, intent, drawn.match)
                    page.answered += 1
                drawn = await self._draw()
        except Exception as error:
            log.error("A match could not be shown", exc_info=not isinstance(error, ClueError))
            unexpected = "Something went wrong on the server, but the game is kept."
            for page in list(self.pages):
                page.refuse(str(error) if isinstance(error, ClueError) else unexpected)
        finally:
            self._unwatch()

    async def _draw(self) -> _Drawn:
        live, pages = self._live, list(self.pages)
        match = live.view(None if self._table_view else self._device)
        # Marks are a person's, whichever device they use.
        watcher = f"{'table' if self._table_view else 'device'} {self._device}"
        if self._owner != (owner := f"name {name_key(match.mine.name)}" if match.mine else watcher):
            stored = None
            if match.mine or not self._owner:
                stored = await live.workers.run("store", live.store.screen, match.code, owner)
            self._screen, self._owner = decode_screen(stored) if stored else self._screen, owner
        self._screen = followed(self._screen, match)
        try:
            picture, messages = await self._work(match, self._messages, match, pages)
        except Exception:
            # The screen is stored, so a fault in drawing it would lock its player out for good.
            log.exception("A screen could not be drawn")
            self._screen = followed(marks_only(self._screen), match)
            picture, messages = await self._work(match, self._messages, match, pages)
        for page, message in zip(pages, messages, strict=True):
            page.send(message)
        return _Drawn(match, picture)

    def _messages(self, match: MatchView, pages: Sequence[Page]) -> tuple[Box, list[bytes]]:
        picture = draw_match(self._screen, match, self._invite, self._table_view)
        about = {"title": page_title(match), "revision": match.revision}
        patches = (p.patcher.patch(picture) | about | {"answered": p.answered} for p in pages)
        return picture, [msgspec.json.encode(patch, enc_hook=str) for patch in patches]

    async def _carry_out(self, page: Page, intent: Intent, match: MatchView) -> None:
        live, before = self._live, self._screen
        screen, effect = await self._work(match, update_match, before, intent, match, self._invite)
        try:
            if (stored := encode_screen(screen)) != encode_screen(before):
                row = match.code, self._owner, bool(match.mine), stored
                await live.workers.run("store", live.store.keep_screen, *row)
            self._screen = screen
            if isinstance(effect, Copy):
                page.send(msgspec.json.encode({"copy": effect.link}))
            elif isinstance(effect, Download):
                page.send(msgspec.json.encode({"download": effect.name, "text": effect.text}))
            elif effect:
                await live.ask(self._device, effect)
        except AlreadyPlayed:
            pass
        except ClueError as error:
            self._screen = replace(self._screen, refusal=str(error))

    async def _work(self, match: MatchView, work: Callable[[*A], T], *arguments: *A) -> T:
        usual: Queue = "screens" if match.mine or not match.view else "watchers"
        queue: Queue = "slow screens" if is_slow(self._screen, match) else usual
        return await self._live.workers.run(queue, lambda: self._caches.run(work, *arguments))
