"""Answers programs' calls to a match."""

import asyncio
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from ....model.errors import MatchError
from ....model.seeds import checked_seed
from ....session.match.changes import opened
from ....session.match.names import read_server
from ....session.match.protocol import Answer, Fetch, Look, Open
from ....session.match.record import MatchRecord
from ....session.match.requests import Change, Play
from ....session.wire import encode_view
from ..presence import THINKING_SECONDS
from .live import LiveMatch


def asked_for(device: str, request: Open) -> MatchRecord:
    """The match that a program would open."""
    read_server(request.server)
    record = opened(
        device, request.rules, request.players, request.bots, request.settings, request.deal
    )
    seed = None if request.seed is None else checked_seed(request.seed)
    return replace(record, starts_when_full=True, chosen_seed=seed)


async def answer(
    live: LiveMatch, device: str, request: Look | Fetch | Play | Change, done: asyncio.Event
) -> Answer:
    """Do as a member asks. Setting `done` ends a wait, as when the caller hangs up."""
    game = ""
    if isinstance(request, Look):
        await _wait(live, device, request.seconds, done)
    elif isinstance(request, Fetch):
        game = await live.game_code(device)
    else:
        await live.ask(device, request)
    _mark_present(live, device)
    return replace(standing(live, device), game=game)


async def _wait(live: LiveMatch, device: str, seconds: float, done: asyncio.Event) -> None:
    def look() -> None:
        if not live.has_member(device) or _has_news(live, device):
            done.set()

    _mark_present(live, device)
    look()
    unwatch = live.watch(look)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await done.wait()
    finally:
        unwatch()
    check_member(live, device)


def check_member(live: LiveMatch, device: str) -> None:
    """Refuse a device that has no part in a match."""
    if not live.has_member(device):
        raise MatchError(
            "This token holds no seat at this table. It may have been moved, or removed."
        )


def _mark_present(live: LiveMatch, device: str) -> None:
    live.presence.linger(device, THINKING_SECONDS)
    live.check()


def _has_news(live: LiveMatch, device: str) -> bool:
    match = live.view(device)
    return bool(match.must_act or (match.view and match.view.is_over) or live.stopped)


def standing(live: LiveMatch, device: str) -> Answer:
    """How things stand for a device."""
    match = live.view(device)
    view = msgspec.Raw(encode_view(match.view) if match.view else b"null")
    return Answer(match.seats, match.mine, match.revision, view, live.stopped)
