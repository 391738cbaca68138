"""All of one server's matches: opening them, finding them, and the limits on both."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Callable
from pathlib import Path

from ...model.errors import MatchError
from ...session.match.changes import started_if_full
from ...session.match.names import spaced
from ...session.match.protocol import Busy
from ...session.match.record import MatchRecord
from .limits import Allowance, Limits
from .live import LiveMatch, secret_seed
from .reach import Reach
from .runner import MatchRunner, Page
from .store import Store
from .workers import Workers

log = logging.getLogger("clue_widgets")

_IDLE_SECONDS = 600
"""After this, a match that nothing is using is only in the store."""
_HOUR = 3600
_FULL = "This server has as many devices as it can take. Try again in a moment."


class Registry:
    """What the request handlers share. `permit` must be shown to open a match, if there is one."""

    def __init__(
        self,
        folder: Path,
        reach: Reach,
        limits: Limits,
        permit: str = "",
        on_use: Callable[[], None] = lambda: None,
    ) -> None:
        self.store, self.workers = Store(folder), Workers()
        self.reach, self.limits, self.permit, self.on_use = reach, limits, permit, on_use
        self.connections: set[object] = set()
        self.greeting: dict[Page, None] = {}
        """The pages that have yet to say who they are, oldest first."""
        self._runners: dict[tuple[str, str, bool], MatchRunner] = {}
        self.messages = Allowance(limits.messages)
        self._arrivals = Allowance(limits.arrivals)
        self._wrong_codes = Allowance(limits.wrong_codes)
        self._live: dict[str, LiveMatch] = {}
        self._expired_at = -float(_HOUR)

    async def open(self, record: MatchRecord, permit: str, address: str) -> LiveMatch:
        """Store a new match."""
        if self.permit and not secrets.compare_digest(permit.encode(), self.permit.encode()):
            raise MatchError("Only this server’s owner can open a table. If that is you, reload.")
        self._count_arrival(address)
        most, seconds = self.limits.open_matches, self.limits.open_hours * _HOUR
        record = started_if_full(record, secret_seed())
        if not (kept := await self.workers.run("store", self.store.add, record, most, seconds)):
            raise Busy(
                f"This server has {most:,} open tables, which is its limit. Try again later."
            )
        live = self._live[kept.record.code] = LiveMatch(kept, self.store, self.workers)
        live.check()
        return live

    async def find(self, code: str, device: str, address: str) -> LiveMatch:
        """The match with a code. Those who are at it already get in whatever others have tried."""
        live = self._live.get(code) or await self._loaded(code)
        if not (live and (live.has_member(device) or live.presence.knows(device))):
            # A right code is refused too, or the refusal would tell a guesser which ones are wrong.
            if not self._wrong_codes.allows(address):
                raise Busy("Too many wrong codes have come from your network. Wait a minute.")
            self._count_arrival(address)
        if not live:
            self._wrong_codes.spend(address)
            raise MatchError(
                f"There is no table with the code {spaced(code)}. Check the digits. A table is "
                f"deleted {self.limits.kept_days:g} days after it was last played."
            )
        live.touched = time.monotonic()
        live.check()
        return live

    def greet(self, page: Page) -> None:
        """A page may have a seat, so it is never turned away unheard. The longest silent one is."""
        self.greeting[page] = None
        if len(self.greeting) > max(self.limits.connections // 5, 1):
            next(iter(self.greeting)).refuse(_FULL)

    def admit(self, connection: object, is_member: bool) -> None:
        """Count a connection, which is to be discarded from `connections` when it ends."""
        most = self.limits.connections if is_member else self.limits.connections * 4 // 5
        if len(self.connections) - (connection in self.connections) >= most:
            raise Busy(_FULL)
        self.connections.add(connection)

    def runner(self, live: LiveMatch, device: str, table_view: bool, server: str) -> MatchRunner:
        """A device's screen at a match, for one more of its pages."""
        key = live.record.code, device, table_view
        if not (runner := self._runners.get(key)) or runner.task.done():
            invite = self.reach.invite(server, live.record.code)
            runner = self._runners[key] = MatchRunner(live, device, table_view, invite)
        if len(runner.pages) >= (most := self.limits.pages_per_device):
            raise Busy(f"This browser has the table open {most} times. Close one of those tabs.")
        return runner

    async def tidy(self) -> None:
        """To be called every second or so."""
        now = time.monotonic()
        for code, live in list(self._live.items()):
            if live.is_idle and now - live.touched > _IDLE_SECONDS:
                del self._live[code]
            else:
                live.check()
        self._runners = {key: each for key, each in self._runners.items() if not each.task.done()}
        for allowance in (self.messages, self._arrivals, self._wrong_codes):
            allowance.tidy()
        if now - self._expired_at >= _HOUR and os.path.exists(self.store.path):
            self._expired_at = now
            try:
                await self.workers.run("store", self.expire)
            except MatchError as error:
                log.error("%s", error)

    def expire(self) -> None:
        """Delete the old matches."""
        self.store.expire(self.limits.kept_days * 24 * _HOUR)

    async def close(self) -> None:
        """Stop all work. Whatever was acknowledged is in the store already."""
        for runner in self._runners.values():
            runner.task.cancel()
        for live in self._live.values():
            live.close()
        await asyncio.sleep(0)
        self.workers.close()
        self.store.close()

    async def _loaded(self, code: str) -> LiveMatch | None:
        if not (kept := await self.workers.run("store", self.store.load, code)):
            return None
        live = await self.workers.run("screens", LiveMatch, kept, self.store, self.workers)
        # Several devices may have asked at once.
        return self._live.setdefault(code, live)

    def _count_arrival(self, address: str) -> None:
        if not self._arrivals.spend(address):
            raise Busy("Too many are arriving from your network at once. Try again in a moment.")
