"""All of one server's matches and classes: opening them, finding them, and the limits on both."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from ...model.errors import MatchError
from ...session.classroom.record import ClassRecord
from ...session.match.changes import started_if_full
from ...session.match.names import spaced
from ...session.match.protocol import Busy
from ...session.match.record import MatchRecord
from .classes.live import LiveClass
from .classes.store import ClassStore
from .database import Database
from .limits import Allowance, Limits
from .matches.live import LiveMatch, secret_seed
from .matches.store import MatchStore
from .reach import Reach
from .runner import Page
from .screens import Screens
from .workers import Workers

Live: TypeAlias = LiveMatch | LiveClass

log = logging.getLogger("clue_widgets")

_IDLE_SECONDS = 600
"""After this, a match or a class that nothing is using is only in the store."""
_HOUR = 3600
_FULL = "This server has as many devices as it can take. Try again in a moment."


class Registry:
    """What the request handlers share. Any `permit` must be shown to open a match or a class."""

    def __init__(
        self,
        folder: Path,
        reach: Reach,
        limits: Limits,
        permit: str = "",
        on_use: Callable[[], None] = lambda: None,
    ) -> None:
        self.database, self.workers = Database(folder), Workers()
        self._match_store, self.class_store = MatchStore(self.database), ClassStore(self.database)
        self.reach, self.limits, self.permit, self.on_use = reach, limits, permit, on_use
        self.connections: set[object] = set()
        self.greeting: dict[Page, None] = {}
        """The pages that have yet to say who they are, oldest first."""
        self.screens = Screens(reach, limits.pages_per_device)
        self.messages = Allowance(limits.messages)
        self._arrivals = Allowance(limits.arrivals)
        self._wrong_codes = Allowance(limits.wrong_codes)
        self._live: dict[str, Live] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._expired_at = -float(_HOUR)

    async def open_match(self, record: MatchRecord, permit: str, address: str) -> LiveMatch:
        """Store a new match for a device."""
        self._check_opening(permit, address)
        return await self.add_match(started_if_full(record, secret_seed()))

    async def add_match(self, record: MatchRecord) -> LiveMatch:
        """Store a new match."""
        kept = await self.workers.run("store", self._match_store.add, record, *self._open_limits)
        if not kept:
            raise self._too_many("tables")
        live = self._live[kept.record.code] = LiveMatch(kept, self._match_store, self.workers)
        live.check()
        return live

    async def open_class(self, record: ClassRecord, permit: str, address: str) -> LiveClass:
        """Store a new class for a device."""
        self._check_opening(permit, address)
        kept = await self.workers.run("store", self.class_store.add, record, *self._open_limits)
        if not kept:
            raise self._too_many("classes")
        live = self._live[kept.record.code] = LiveClass(kept, self.class_store, self.workers, self)
        return live

    async def match(self, code: str) -> LiveMatch | None:
        """The match with a code, from memory or else from the store."""
        store = self._match_store
        if code not in self._live and (kept := await self.workers.run("store", store.load, code)):
            live = await self.workers.run("screens", LiveMatch, kept, store, self.workers)
            self._live.setdefault(code, live)  # Several devices may have asked at once.
        return found if isinstance(found := self._live.get(code), LiveMatch) else None

    async def find(self, code: str, device: str, address: str) -> Live:
        """What has a code. Those who are at it already get in whatever others have tried."""
        live = await self._class(code) or await self.match(code)
        # A class must be watching its tables, to know when the last has finished.
        if isinstance(live, LiveMatch) and (owner := live.record.classroom):
            live = live if await self._class(owner) else None
        if not (live and (live.has_member(device) or live.presence.knows(device))):
            # A right code is refused too, or the refusal would tell a guesser which ones are wrong.
            if not self._wrong_codes.allows(address):
                raise Busy("Too many wrong codes have come from your network. Wait a minute.")
            self._count_arrival(address)
        if not live:
            self._wrong_codes.spend(address)
            raise MatchError(
                f"There is no table or class with the code {spaced(code)}. Check the digits. A "
                f"table is deleted {self.limits.kept_days:g} days after it was last played, and a "
                f"class by its teacher or after {self.limits.class_kept_days:g} days."
            )
        live.touched = time.monotonic()
        if isinstance(live, LiveMatch):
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

    async def tidy(self) -> None:
        """To be called every second or so."""
        now = time.monotonic()
        deleted = set(filter(self._is_deleted, self._live.values()))
        for code, live in list(self._live.items()):
            if live in deleted or (live.is_idle and now - live.touched > _IDLE_SECONDS):
                self._live.pop(code).close()
            else:
                live.check()
        self.screens.tidy()
        for allowance in (self.messages, self._arrivals, self._wrong_codes):
            allowance.tidy()
        if now - self._expired_at >= _HOUR and os.path.exists(self.database.path):
            self._expired_at = now
            try:
                await self.workers.run("store", self.expire)
            except MatchError as error:
                log.error("%s", error)

    def expire(self) -> None:
        """Delete the old matches and classes."""
        limits = self.limits
        self.database.expire(limits.kept_days * 24 * _HOUR, limits.class_kept_days * 24 * _HOUR)

    async def close(self) -> None:
        """Stop all work. Whatever was acknowledged is in the store already."""
        self.screens.close()
        for live in self._live.values():
            live.close()
        await asyncio.sleep(0)
        self.workers.close()
        self.database.close()

    def _is_deleted(self, live: Live) -> bool:
        room = live if isinstance(live, LiveClass) else self._live.get(live.record.classroom)
        return isinstance(room, LiveClass) and room.is_deleted

    async def _class(self, code: str) -> LiveClass | None:
        """After a restart a whole hall asks at once, and all wait for the one load."""
        if code not in self._live and code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load_class(code))
        if code in self._loading:
            await asyncio.shield(self._loading[code])
        found = self._live.get(code)
        return found if isinstance(found, LiveClass) and not found.is_deleted else None

    async def _load_class(self, code: str) -> None:
        try:
            if kept := await self.workers.run("store", self.class_store.load, code):
                live = LiveClass(kept, self.class_store, self.workers, self)
                try:
                    await live.settle()
                except BaseException:
                    live.close()
                    raise
                self._live[code] = live
        finally:
            del self._loading[code]

    @property
    def _open_limits(self) -> tuple[int, float]:
        return self.limits.open_matches, self.limits.open_hours * _HOUR

    def _too_many(self, things: str) -> Busy:
        most = self.limits.open_matches
        return Busy(f"This server has {most:,} open {things}, which is its limit. Try again later.")

    def _check_opening(self, permit: str, address: str) -> None:
        if self.permit and not secrets.compare_digest(permit.encode(), self.permit.encode()):
            raise MatchError(
                "Only this server’s owner can open a table or a class. If that is you, reload."
            )
        self._count_arrival(address)

    def _count_arrival(self, address: str) -> None:
        if not self._arrivals.spend(address):
            raise Busy("Too many are arriving from your network at once. Try again in a moment.")
