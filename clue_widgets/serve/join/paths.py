"""Where a page's address leads: to a screen, or to a picture that asks where to go."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl

from ...model.errors import ClueError, MatchError
from ...screens.classroom.entrance import class_chooser, requests_in
from ...screens.deal import asked_table
from ...screens.match.lobby import code_picture
from ...screens.picture import Box, box
from ...session.classroom import changes
from ...session.classroom.requests import Teach
from ...session.match.changes import opened
from ...session.match.deal import by_seat
from ...session.match.names import new_token, read_code
from ...session.match.protocol import Busy
from ...session.match.record import MatchRecord, Settings
from ...session.schema import SavedRules
from .classes.live import HERE_SECONDS, LiveClass
from .registry import Live, Registry
from .runner import PageRunner


class Destination(NamedTuple):
    """A screen, and the path that leads back to it."""

    path: str
    is_member: bool
    runner: Callable[[], PageRunner]


class Arrival:
    """One page's way in. `server` is the server's address as it sees it, and `address` its own."""

    def __init__(
        self, registry: Registry, connection: object, device: str, server: str, address: str
    ) -> None:
        self._registry, self._connection = registry, connection
        self._device, self._server, self._address = device, server, address

    async def at_path(self, path: str, permit: str) -> Destination | Box:
        """`path` is what follows "join/"."""
        path, _, token = path.partition("#")
        place, _, query = path.partition("?")
        code, _, rest = place.partition("/")
        if code in ("new", "class"):
            opening = self._new_match if code == "new" else self._own_class
            return await self._or_code(opening(dict(parse_qsl(f"{query}&{token}")), permit))
        if not code:
            return self._code_picture("")
        return await self._or_code(self._existing(code, rest.strip("/"), token))

    async def at_code(self, typed: str) -> Destination | Box:
        """Where a typed code leads."""
        return await self._or_code(self._existing(typed, "", ""))

    async def _or_code(self, finding: Awaitable[Destination | Box]) -> Destination | Box:
        try:
            return await finding
        except Busy:
            raise
        except ClueError as error:
            return self._code_picture(str(error))

    def _code_picture(self, refusal: str) -> Box:
        return box("app", code_picture(refusal, self._server))

    async def _find(self, typed: str) -> Live:
        return await self._registry.find(read_code(typed), self._device, self._address)

    async def _existing(self, typed: str, rest: str, token: str) -> Destination:
        live = await self._find(typed)
        if isinstance(live, LiveClass) and token:
            await live.ask(self._device, Teach(token))
        return self._destination(live, rest)

    def _destination(self, live: Live, rest: str) -> Destination:
        registry, device, code = self._registry, self._device, live.record.code
        runner: Callable[[], PageRunner]
        if not isinstance(live, LiveClass):
            code += "/table" * (rest == "table")
            runner = partial(registry.screens.at_match, live, device, self._server, rest == "table")
        elif rest != "teach":
            runner = partial(registry.screens.of_student, live, device, self._server)
        elif device in live.record.teachers:
            code, runner = (
                f"{code}/teach",
                partial(registry.screens.of_teacher, live, device, self._server),
            )
        else:
            raise MatchError(
                "That page is for the class’s teacher, who opens it with the whole of the private "
                "link. To join as a student, enter the code."
            )
        return Destination(code, live.has_member(device), runner)

    async def _new_match(self, asked: dict[str, str], permit: str) -> Destination:
        self._registry.admit(self._connection, is_member=False)
        record = await self._registry.workers.run("teachers", _asked_match, self._device, asked)
        return self._destination(await self._registry.open_match(record, permit, self._address), "")

    async def _own_class(self, asked: dict[str, str], permit: str) -> Destination | Box:
        """A new class, or one of this browser's. The address may bring it a game or a poll."""
        registry, device, wanted = self._registry, self._device, asked.pop("to", "")
        registry.admit(self._connection, is_member=False)
        known = await registry.workers.run("store", registry.class_store.taught_by, device)
        if known and not wanted:
            if not (asked and known[0].idle_seconds < HERE_SECONDS):
                return class_chooser(known, self._server, asked)
            wanted = known[0].code
        if wanted in ("", "new"):
            record = changes.opened(new_token(), device)
            live: Live = await registry.open_class(record, permit, self._address)
        else:
            live = await self._find(wanted)
        if not isinstance(live, LiveClass):
            raise MatchError("That code is a table’s, not a class’s.")
        found = self._destination(live, "teach")
        try:
            for request in await registry.workers.run("teachers", requests_in, asked):
                await live.ask(device, request)
        except ClueError as error:
            registry.screens.of_teacher(live, device, self._server).tell(str(error))
        return found


def _asked_match(device: str, asked: Mapping[str, str]) -> MatchRecord:
    players, rules = asked_table(asked)
    deal = by_seat(asked.get("deal"), players, rules)
    return opened(device, SavedRules.of(rules), players, [""] * len(players), Settings(), deal)
