"""One class in the server's memory: who is there, what they ask of it, and who must be told."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from msgspec.structs import replace

from ....model.errors import ClueError, MatchError
from ....session.classroom import requests
from ....session.classroom.changes import changed, check_teacher, showing
from ....session.classroom.record import ClassRecord
from ..matches.live import LiveMatch
from ..presence import Presence
from ..workers import Workers
from .store import ClassStore, KeptClass
from .tables import Matches, Tables
from .writer import DELETED, ClassWriter

log = logging.getLogger("clue_widgets")

HERE_SECONDS = 3600
"""Most phones in a class are asleep, so a student counts as here for so long after any sign."""
_RETRY_SECONDS = 5


class LiveClass:
    """Its record is replaced and never changed, so a worker can read it at leisure."""

    def __init__(
        self, kept: KeptClass, store: ClassStore, workers: Workers, matches: Matches
    ) -> None:
        self.workers, self.presence, self.touched = workers, Presence(), time.monotonic()
        self._writer = ClassWriter(kept, store, workers)
        self.tables = Tables(self._writer, matches, workers, self._on_move)
        self._watchers: dict[Callable[[], None], str | None] = {}
        self._settling: asyncio.Task[None] | None = None
        self._has_news = False
        self._recall_who_is_here()

    @property
    def record(self) -> ClassRecord:
        """The class as it is stored."""
        return self._writer.record

    @property
    def is_deleted(self) -> bool:
        """Whether the class is gone from the store."""
        return self._writer.is_deleted

    @property
    def is_idle(self) -> bool:
        """Whether nothing is using it."""
        return not (self._watchers or self._writer.is_busy or self.tables.are_in_use)

    def has_member(self, device: str) -> bool:
        """Whether a device is a student's or a teacher's."""
        return device in self.record.students or device in self.record.teachers

    def here(self) -> list[str]:
        """The devices of the students who are here."""
        return [device for device in self.record.students if device in self.presence]

    def watch(self, student: str | None, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after each change that a student may see or, with None, a teacher."""
        self._watchers[callback] = student
        return partial(self._watchers.__delitem__, callback)

    async def ask(
        self, device: str, request: requests.ClassRequest, ticket: str = ""
    ) -> ClassRecord:
        """The class once it has done as a device asks. If it refuses, a ClueError."""
        if self.is_deleted:
            raise MatchError(DELETED)
        if isinstance(request, requests.OwnChange):
            room = await self._writer.change(partial(_changed, device, request, ""))
            self._tell(device)
            return room
        check_teacher(self.record, device)
        if isinstance(request, requests.Rename | requests.RemoveStudent):
            async with self._holding_tables():
                await self._writer.change(partial(_changed, device, request, ticket))
                await self.tables.settle()
        elif isinstance(request, requests.Change):
            change = partial(_changed, device, request, ticket)
            try:
                return await self._writer.change(change, _may_be_slow(self.record, request))
            finally:
                self._tell_all()
        else:
            async with self._holding_tables():
                await self._at_tables(request, ticket)
        return self.record

    async def table_of(self, device: str) -> LiveMatch | None:
        """A student's match in the latest round. While that is under way, they are given one."""
        if self.record.under_way and device in self.record.students and not self.tables.of(device):
            async with self.tables.lock:
                await self.tables.seat(device)
            self._tell(device)
        return self.tables.of(device)

    async def settle(self) -> None:
        """Take up the class's tables, and end their round if it is over."""
        async with self._holding_tables():
            await self.tables.settle()

    def note_arrival(self) -> None:
        """A student may have come back."""
        self._has_news = True

    def check(self) -> None:
        """Show teachers any moves and arrivals. Once a second is enough for those."""
        if self._has_news:
            self._has_news = False
            self._tell(None)

    def close(self) -> None:
        """Stop all work."""
        if self._settling:
            self._settling.cancel()
        self._writer.close()
        self.tables.close()

    async def _at_tables(
        self,
        request: requests.SeatClass | requests.StandIn | requests.EndTables | requests.Delete,
        ticket: str,
    ) -> None:
        if isinstance(request, requests.SeatClass):
            if not (ticket and ticket == self.record.ticket):
                await self.tables.begin(request, self.here(), ticket)
        elif isinstance(request, requests.StandIn):
            await self.tables.stand_in(request)
        elif isinstance(request, requests.EndTables):
            if not self.record.tables:
                raise MatchError("This class has not been seated at tables yet.")
            await self.tables.end()
            await self._writer.change(partial(showing, what="tables"))
        else:
            await self._writer.delete()

    @asynccontextmanager
    async def _holding_tables(self) -> AsyncIterator[None]:
        try:
            async with self.tables.lock:
                yield
        finally:
            self._tell_all()

    def _on_move(self) -> None:
        self._has_news, self.touched = True, time.monotonic()
        if not self._settling and self.tables.have_finished:
            self._settling = asyncio.create_task(self._end_round())

    async def _end_round(self) -> None:
        while self.tables.have_finished and not self.is_deleted:
            try:
                await self.settle()
            except Exception as error:
                log.error(
                    "A round could not end: %s", error, exc_info=not isinstance(error, ClueError)
                )
                await asyncio.sleep(_RETRY_SECONDS)
        self._settling = None

    def _tell(self, student: str | None) -> None:
        """Tell the teachers, and one student. An answer must not redraw a whole hall's phones."""
        self.touched = time.monotonic()
        for callback, device in list(self._watchers.items()):
            if device is None or device == student:
                callback()

    def _tell_all(self) -> None:
        self.touched = time.monotonic()
        for callback in list(self._watchers):
            callback()

    def _recall_who_is_here(self) -> None:
        room = self.record
        answered = {s: poll.asked for poll in room.polls for each in poll.rounds for s in each}
        for each in room.attempts:
            worked = room.puzzles[each.puzzle - 1].given + each.seconds
            answered[each.student] = max(worked, answered.get(each.student, 0))
        for device, student in room.students.items():
            left = max(student.joined, answered.get(student.number, 0)) + HERE_SECONDS - time.time()
            if left > 0:
                self.presence.linger(device, left)


def _changed(device: str, request: requests.Change, ticket: str, room: ClassRecord) -> ClassRecord:
    if ticket and ticket == room.ticket:
        return room
    after = changed(room, device, request, time.time())
    return replace(after, ticket=ticket) if ticket else after


def _may_be_slow(room: ClassRecord, request: requests.Change) -> bool:
    """Revealing a vote plays its winner, and a puzzle must be generated."""
    may_play = isinstance(request, requests.SetStage) and room.game is not None
    return may_play or isinstance(request, requests.GameChange | requests.GivePuzzle)
