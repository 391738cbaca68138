"""A class's latest round of tables: it opens their matches, keeps them in step, and ends them."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from ....model.errors import MatchError
from ....model.memo import own_caches
from ....model.seeds import checked_seed
from ....session.classroom import tables
from ....session.classroom.changes import begun
from ....session.classroom.record import ClassRecord, TableResult, TablesRecord
from ....session.classroom.requests import SeatClass, StandIn
from ....session.classroom.view import Progress
from ....session.match.record import MatchRecord
from ....session.match.requests import SetBot
from ..matches import live
from ..matches.live import LiveMatch
from ..workers import Workers
from .writer import DELETED, ClassWriter


class Matches(Protocol):
    """Where a server's matches are."""

    async def add_match(self, record: MatchRecord) -> LiveMatch:
        """Store a new one."""

    async def match(self, code: str) -> LiveMatch | None:
        """The one with a code, unless it has expired."""


class Tables:
    """A class and its matches are stored apart, so `settle` mends what a crash left half done."""

    def __init__(
        self, writer: ClassWriter, matches: Matches, workers: Workers, on_move: Callable[[], None]
    ) -> None:
        self._writer, self._matches, self._workers, self._on_move = (
            writer,
            matches,
            workers,
            on_move,
        )
        self.lock = asyncio.Lock()
        """Whoever calls a coroutine of this class must hold it."""
        self._held: dict[str, LiveMatch] = {}
        self._unwatch: list[Callable[[], None]] = []
        self._places: dict[str, LiveMatch] = {}

    def of(self, device: str) -> LiveMatch | None:
        """The match at which a student sits."""
        return self._places.get(device)

    @property
    def are_in_use(self) -> bool:
        """Whether a page is open at one of them, or they are being changed."""
        return self.lock.locked() or any(match.pages for match in self._held.values())

    @property
    def have_finished(self) -> bool:
        """Whether the round has yet to end, though no table is playing or one has been ended."""
        playing = (m.game and not (m.game.is_over or m.stopped) for m in self._held.values())
        ended = (match.record.has_ended for match in self._held.values())
        return bool(self._writer.record.under_way) and (any(ended) or not any(playing))

    def progress(self) -> list[Progress]:
        """Where each table has got to."""

        def of(match: LiveMatch) -> Progress:
            game = match.game
            assert game
            seats = dict(zip(game.players, match.record.seats, strict=True))
            away = game.to_act or ""
            if away and (seats[away].bot or seats[away].device in match.presence):
                away = ""
            return Progress(match.record.table, game.turn, game.is_over, away)

        return list(map(of, self._held.values()))

    async def settle(self) -> None:
        """Bring the matches into step with the class's students, and end a round that is over."""
        for last in (room := self._writer.record).tables[-1:]:
            if list(self._held) != list(last.matches):
                self._hold(filter(None, [await self._matches.match(c) for c in last.matches]))
            follow = partial(tables.following, students=room.students, bot=last.seating.bot)
            for match in self._held.values():
                await match.impose(follow)
            self._index()
        if self.have_finished:
            await self.end()

    async def begin(self, request: SeatClass, devices: Sequence[str], ticket: str) -> None:
        """Seat these students for a new round."""
        seating, room = request.seating, self._writer.record
        if len(room.tables) >= tables.MOST_ROUNDS:
            raise MatchError(f"This class has had {len(room.tables)} rounds of tables, the limit.")
        groups = tables.groups(devices, seating, secrets.SystemRandom())
        seed = live.secret_seed() if request.seed is None else checked_seed(request.seed)
        new = TablesRecord(seating, (), seed if seating.same_deal else None, deal=request.deal)
        opened = [await self._open(new, number, group) for number, group in enumerate(groups, 1)]
        await self.end()
        new = replace(new, matches=tuple(match.record.code for match in opened))
        await self._writer.change(
            lambda now: begun(replace(now, tables=(*now.tables, new), ticket=ticket), "tables")
        )
        self._hold(opened)

    async def seat(self, device: str) -> None:
        """Give a latecomer a bot's seat at the table that has played least, or else a new table."""
        room = self._writer.record
        if self.of(device) or not (current := room.under_way) or device not in room.students:
            return
        if gaps := [(m, place) for m in self._held.values() for place in _gaps(m)]:
            match, place = min(gaps, key=lambda gap: gap[0].game.turn if gap[0].game else 0)
            await match.impose(lambda record: tables.with_student(record, place, device, room))
            self._index()
        else:
            match = await self._open(current, len(current.matches) + 1, [device])
            await self._change_last(matches=(*current.matches, match.record.code))
            self._hold([*self._held.values(), match])

    async def stand_in(self, request: StandIn) -> None:
        """Let a bot play a student's seat, until the student takes it back."""
        current = self._writer.record.under_way
        for match in self._held.values():
            if current and match.record.table == request.table:
                return await match.ask(
                    match.record.opener, SetBot(request.seat, current.seating.bot)
                )
        raise MatchError(f"Table {request.table} is not being played.")

    async def end(self) -> None:
        """Stop the games, let everyone see the solution, and store how each table did."""
        if not (current := self._writer.record.under_way):
            return
        for match in self._held.values():
            await match.impose(tables.ended)
        results: list[TableResult] = []
        solution, students = "", self._writer.record.students
        for match in self._held.values():
            game = match.game
            assert game
            work = partial(tables.result_of, match.record, game, students)
            results.append(await self._workers.run("slow screens", own_caches().run, work))
            solution = game.reveal().envelope.phrase if current.seating.same_deal else ""
        await self._change_last(results=tuple(results), solution=solution)

    def close(self) -> None:
        """Let go of the matches."""
        self._hold([])

    async def _open(self, current: TablesRecord, number: int, group: Sequence[str]) -> LiveMatch:
        if self._writer.is_deleted:
            raise MatchError(DELETED)
        seed = live.secret_seed() if current.seed is None else current.seed
        record = tables.table_for(self._writer.record, current, number, group, seed)
        return await self._matches.add_match(record)

    async def _change_last(self, **fields: object) -> None:
        def change(room: ClassRecord) -> ClassRecord:
            return replace(room, tables=(*room.tables[:-1], replace(room.tables[-1], **fields)))

        await self._writer.change(change)

    def _hold(self, matches: Iterable[LiveMatch]) -> None:
        for unwatch in self._unwatch:
            unwatch()
        self._held = {match.record.code: match for match in matches}
        self._unwatch = [match.watch(self._on_move) for match in self._held.values()]
        self._index()

    def _index(self) -> None:
        self._places = {
            s.device: m for m in self._held.values() for s in m.record.seats if s.device
        }


def _gaps(match: LiveMatch) -> list[int]:
    if not (game := match.game) or game.is_over or match.stopped:
        return []
    seats = zip(game.players, match.record.seats, strict=True)
    return [n for n, (who, seat) in enumerate(seats) if not (seat.name or who in game.view().out)]
