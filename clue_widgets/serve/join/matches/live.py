"""One match in the server's memory. Each change is stored before anyone can see it."""

import asyncio
import copy
import logging
import secrets
import time
from collections.abc import Callable
from functools import partial

from ....model.errors import ClueError, IllegalMove, MatchError
from ....model.memo import own_caches
from ....session.driver import pause_before_bot
from ....session.game import Game, bot_action
from ....session.match.changes import Ending, changed
from ....session.match.deal import by_player
from ....session.match.protocol import AlreadyPlayed, Busy
from ....session.match.record import MatchRecord
from ....session.match.requests import Change, Claim, Play, Rematch
from ....session.match.view import MatchView, view_of_match
from ....session.saving import action_of, action_words
from ....session.schema import MOST_ACTIONS
from ....session.seat import LocalSeat
from ..database import Overtaken
from ..limits import PINS, Allowance
from ..presence import Presence
from ..workers import Workers
from .store import Kept, MatchStore

log = logging.getLogger("clue_widgets")

_BOT_RETRY_SECONDS = 5
_EXHAUSTED = (
    f"This game has reached {MOST_ACTIONS:,} actions, which is the limit. Open a new table."
)
_ENDED = "The teacher has ended this round of tables."


def secret_seed() -> int:
    """Too many to search for the one that fits a hand."""
    return secrets.randbits(64)


def _dealt(record: MatchRecord) -> Game | None:
    if record.seed is None:
        return None
    bots = [None if seat.name else seat.bot for seat in record.seats]
    deal = by_player(record.chosen_deal, record.players)
    return Game(record.players, record.seed, record.rules, bots, deal)


class LiveMatch:
    """Its game is replaced and never changed, so a worker can read it at leisure."""

    def __init__(self, kept: Kept, store: MatchStore, workers: Workers) -> None:
        self.store, self.workers = store, workers
        self.presence = Presence()
        self.pages = 0
        self.touched = time.monotonic()
        self._watchers: set[Callable[[], None]] = set()
        self._lock = asyncio.Lock()
        self._bots: asyncio.Task[None] | None = None
        self._bots_caches = own_caches()
        self._claims = Allowance(PINS)
        self._trouble = ""
        self._away: list[bool] = []
        self._restore(kept)

    def view(self, device: str | None) -> MatchView:
        """What a device may know."""
        trouble = self.stopped or self._trouble
        return view_of_match(self.record, self.game, device, self.presence, trouble)

    def has_member(self, device: str) -> bool:
        """Whether a device holds a seat, or opened the match."""
        return device == self.record.opener or self.record.seat_of(device) is not None

    def watch(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after each change. Returns the function that stops the calls."""
        self._watchers.add(callback)
        return partial(self._watchers.discard, callback)

    async def ask(self, device: str, request: Play | Change) -> None:
        """Do as a device asks, or raise a ClueError and change nothing."""
        async with self._lock:
            if isinstance(request, Play):
                await self._play(self._player_of(device, request), request)
            else:
                await self._change(device, request)

    async def impose(self, change: Callable[[MatchRecord], MatchRecord]) -> None:
        """Change the record as its class needs. The game stays the same."""
        async with self._lock:
            await self._replace(change(self.record), same_game=True)

    async def game_code(self, device: str) -> str:
        """The whole game, once it is over."""
        if not ((game := self.game) and (game.is_over or self.record.has_ended)):
            raise MatchError("The game holds everyone’s cards, so it stays here until it is over.")
        if self.record.is_sealed and device != self.record.opener:
            raise MatchError("The game holds the solution, and other tables are still playing it.")
        return await self.workers.run("slow screens", lambda: game.code)

    def check(self) -> None:
        """Tell the watchers if someone has come or gone, and set the bots going if they are due."""
        if self._away != (away := [s.device not in self.presence for s in self.record.seats]):
            self._away = away
            self._tell()
        if not self._bots and self._due_bot():
            self._bots = asyncio.create_task(self._move_bots())

    @property
    def is_idle(self) -> bool:
        """Whether nothing is using it."""
        return not (self._watchers or self._bots or self._lock.locked())

    @property
    def stopped(self) -> str:
        """Why a game that is not over can never go on, if so."""
        if self.game and self.game.is_over:
            return ""
        return _ENDED if self.record.has_ended else _EXHAUSTED * (len(self._played) >= MOST_ACTIONS)

    def close(self) -> None:
        """Stop the bots."""
        if self._bots:
            self._bots.cancel()

    def _restore(self, kept: Kept) -> None:
        game, played = _dealt(kept.record), []
        for action in kept.actions:
            assert game
            played.append((game.to_act, action))
            game.apply(action_of(action.do, action.names))
        self.record, self._changes = kept.record, kept.changes
        self.game, self._played = game, played

    def _player_of(self, device: str, action: Play) -> str:
        if (place := self.record.seat_of(device)) is None:
            raise MatchError("This device holds no seat at this table.")
        player, moment = self.record.players[place], action.revision - self.record.first_revision
        # Only a seat's own actions are compared, or it could ask which card another had shown.
        if 0 <= moment < len(self._played) and self._played[moment] == (player, action):
            raise AlreadyPlayed("That move has been played already.")
        if self.record.seats[place].bot:
            raise IllegalMove("A bot is playing this seat, until the opener gives it back.")
        return player

    async def _play(self, player: str, action: Play) -> None:
        if not self.game:
            raise IllegalMove("The match has not started.")
        if self.stopped:
            raise MatchError(self.stopped)
        game, moment = copy.copy(self.game), action.revision - self.record.first_revision
        LocalSeat(game, player).apply(action_of(action.do, action.names), moment)
        action = Play(action.revision, *action_words(game.history[-1]))
        await self._commit(
            partial(self.store.append, self.record.code, self._changes, action, game.is_over)
        )
        self.game, self._trouble = game, ""
        self._played.append((player, action))
        self._tell()
        self.check()

    async def _change(self, device: str, request: Change) -> None:
        before, game, ending = self.record, self.game, None
        if isinstance(request, Rematch) and game and game.is_over and device == before.opener:
            ending = Ending(await self.game_code(device), self._revision)
        if isinstance(request, Claim) and not self._claims.spend(None):
            raise Busy("Too many PINs have been tried at this table. Wait a moment.")
        record = changed(before, device, request, ending, secret_seed())
        await self._replace(record, same_game=bool(game and not ending))

    async def _replace(self, record: MatchRecord, same_game: bool) -> None:
        if record == self.record:
            return
        is_over = bool(self.game and same_game and self.game.is_over) or record.has_ended
        await self._commit(partial(self.store.update, record, self._changes, is_over))
        if not same_game:
            self.game, self._played = _dealt(record), []
        self.record, self._trouble = record, ""
        self._tell()
        self.check()

    async def _commit(self, write: Callable[[], None]) -> None:
        try:
            await self.workers.run("store", write)
        except Overtaken:
            if not (kept := await self.workers.run("store", self.store.load, self.record.code)):
                raise MatchError("This match has been deleted.") from None
            self._restore(kept)
            self._tell()
            raise
        self._changes += 1

    def _tell(self) -> None:
        self.touched = time.monotonic()
        for callback in list(self._watchers):
            callback()

    @property
    def _revision(self) -> int:
        return self.record.first_revision + len(self._played)

    def _due_bot(self) -> str:
        if not (self.game and (player := self.game.to_act)) or self.stopped:
            return ""
        return self.record.seats[self.game.players.index(player)].bot

    async def _move_bots(self) -> None:
        while bot := self._due_bot():
            try:
                await self._move_bot(bot)
            except Exception as error:
                log.error("A bot could not move", exc_info=not isinstance(error, ClueError))
                cause = error if isinstance(error, ClueError) else "The server’s log says why."
                self._trouble = f"The bot could not move, and will try again. {cause}"
                self._tell()
                await asyncio.sleep(_BOT_RETRY_SECONDS)
        self._bots = None

    async def _move_bot(self, bot: str) -> None:
        game, revision = self.game, self._revision
        assert game and game.to_act
        # The pause covers its thinking, whose length would tell whether it had a choice.
        pause = pause_before_bot(game, self.record.settings.speed) if self.pages else 0
        ready = time.monotonic() + pause
        action = await self.workers.run("bots", self._bots_caches.run, bot_action, game, bot)
        await asyncio.sleep(ready - time.monotonic())
        async with self._lock:
            if self.game is game and self._due_bot() == bot:
                await self._play(game.to_act, Play(revision, *action_words(action)))
