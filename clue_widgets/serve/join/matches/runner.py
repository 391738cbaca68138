"""One device's screen at a match."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ....model.errors import ClueError
from ....model.memo import own_caches
from ....screens.gifts import Copy, Download
from ....screens.match.draw import draw_match, page_title
from ....screens.match.invite import Invite
from ....screens.match.state import (
    MatchScreen,
    decode_screen,
    encode_screen,
    followed,
    is_slow,
    marks_only,
)
from ....screens.match.update import update_match
from ....screens.picture import Intent
from ....session.match.names import name_key
from ....session.match.protocol import AlreadyPlayed
from ....session.match.view import MatchView
from ..runner import Page, PageRunner, hand_over
from ..workers import Queue
from .live import LiveMatch

T = TypeVar("T")

log = logging.getLogger("clue_widgets")


class MatchRunner(PageRunner):
    """It turns intents into requests to the match, and stores the screen."""

    _match: MatchView
    """As it was last drawn."""

    def __init__(self, live: LiveMatch, device: str, table_view: bool, invite: Invite) -> None:
        super().__init__(live.watch)
        self.live, self._device, self._table_view, self._invite = live, device, table_view, invite
        self._screen, self._owner, self._told = MatchScreen(), "", ""
        self._caches = own_caches()

    def attach(self, page: Page) -> None:
        """Show the screen on another page."""
        super().attach(page)
        self.live.pages += 1
        # The table view may be open in a player's own browser, and says nothing of where they are.
        if not self._table_view:
            self.live.presence.enter(self._device)
        self.live.check()

    def detach(self, page: Page) -> None:
        """A page has gone."""
        super().detach(page)
        self.live.pages -= 1
        if self._table_view:
            self.live.presence.linger(self._device, 0)
        else:
            self.live.presence.leave(self._device)

    def tell(self, refusal: str) -> None:
        """Show a refusal that comes from outside the match."""
        self._told = refusal
        self._stale.set()

    async def _draw(self) -> None:
        live = self.live
        match = self._match = live.view(None if self._table_view else self._device)
        # Marks are a person's, whichever device they use.
        owner = f"{'table' if self._table_view else 'device'} {self._device}"
        if match.mine and not match.table:  # A student can change name, but not device.
            owner = f"name {name_key(match.mine.name)}"
        if self._owner != owner:
            stored = None
            if match.mine or not self._owner:
                stored = await live.workers.run("store", live.store.screen, match.code, owner)
            self._screen, self._owner = decode_screen(stored) if stored else self._screen, owner
        try:
            await self._show_screen(self._screen)
        except Exception:
            # The screen is stored, so a fault in drawing it would lock its player out for good.
            log.exception("A screen could not be drawn")
            await self._show_screen(marks_only(self._screen))

    async def _show_screen(self, screen: MatchScreen) -> None:
        match = self._match
        self._screen = followed(screen, match)
        if self._told:
            self._screen, self._told = replace(self._screen, refusal=self._told), ""
        draw = partial(draw_match, self._screen, match, self._invite, self._table_view)
        await self._show(draw, {"title": page_title(match), "revision": match.revision}, self._work)

    async def _carry_out(self, page: Page, intent: Intent) -> None:
        live, before, match = self.live, self._screen, self._match
        update = partial(update_match, before, intent, match, self._invite)
        screen, effect = await self._work(update)
        try:
            if (stored := encode_screen(screen)) != encode_screen(before):
                row = match.code, self._owner, bool(match.mine), stored
                await live.workers.run("store", live.store.keep_screen, *row)
            self._screen = screen
            if isinstance(effect, Copy | Download):
                hand_over(page, effect)
            elif effect:
                await live.ask(self._device, effect)
        except AlreadyPlayed:
            pass
        except ClueError as error:
            self._screen = replace(self._screen, refusal=str(error))

    async def _work(self, work: Callable[[], T]) -> T:
        match = self._match
        usual: Queue = "screens" if match.mine or not match.view else "watchers"
        queue: Queue = "slow screens" if is_slow(self._screen, match) else usual
        return await self.live.workers.run(queue, self._caches.run, work)
