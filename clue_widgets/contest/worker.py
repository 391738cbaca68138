"""The process in which bots play. `referee` starts it and reads its reports.

It is sent a Schedule and then an Order for each game, and reports every move as it is made, so a
game can be replayed up to the moment when this process died.
"""

import faulthandler
import os
import pickle
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..bots import Bot
from ..model.errors import ClueError
from ..session.game import Game, bot_action
from .entrants import fresh
from .records import Ending
from .schedule import Schedule
from .stand_in import StandIn

_PACKAGE = str(Path(__file__).parents[1]) + os.sep
_LONGEST_REASON = 500


class Order(NamedTuple):
    """A game to play."""

    number: int
    moves: tuple[int, ...] = ()
    """How it begins. The bots are still asked for these, so that they remember them."""
    stand_ins: frozenset[int] = frozenset()
    """The seats whose bots are left out."""


class Loading(NamedTuple):
    """The bot for this seat is about to be loaded, which may import libraries."""

    seat: int
    line: str = ""
    """The file and line about to run, if the bot is loaded from its source."""


class Seating(NamedTuple):
    """The bot for this seat is about to be constructed. None once all have been."""

    seat: int | None


class Failed(NamedTuple):
    """The game is over, since the bot being loaded, constructed or asked has failed."""

    reason: str
    file: str = ""
    """The file of the bot's own code that was running, if that is known."""
    overran: bool = False
    died: bool = False
    """Whether it ended its process."""


class Finished(NamedTuple):
    """The game ended by the rules, or at the turn cap."""

    winner: int | None
    turns: int
    is_over: bool

    @property
    def ending(self) -> Ending:
        """The word for it."""
        if self.winner is not None:
            return "solved"
        return "escaped" if self.is_over else "turn cap"


Report = int | Loading | Seating | Failed | Finished
"""An int is a move: its index among the legal actions."""


class _Alarm:
    """Ends this process if a bot overruns.

    `faulthandler` waits in a C thread that needs no interpreter lock, so it also stops a bot that
    is stuck inside a built-in, on any platform, and whether or not the parent is still there.
    """

    def __init__(self, log: int) -> None:
        self._log, self._limit, self._good_until = log, 0.0, 0.0

    def allow(self, seconds: float) -> None:
        """Give what comes next this long, and at most a tenth more."""
        # Setting it starts a thread, which is too slow to do for every move.
        if seconds != self._limit or time.monotonic() > self._good_until:
            self._limit, self._good_until = seconds, time.monotonic() + seconds / 10
            faulthandler.dump_traceback_later(seconds * 1.1, exit=True, file=self._log)

    def off(self) -> None:
        self._limit = 0.0
        faulthandler.cancel_dump_traceback_later()


def main() -> None:
    """Play the games that are asked for, until the input ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    schedule, alarm = pickle.load(orders), _Alarm(os.dup(2))
    # A bot's print() and input() must not reach the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)

    def report(message: Report) -> None:
        reports.write(pickle.dumps(message))

    try:
        while True:
            order = pickle.load(orders)
            try:
                ending: Report = play_order(schedule, order, report, alarm.allow)
            except BaseException as error:
                ending = failure(error)
            alarm.off()
            report(ending)
    finally:
        os._exit(0)  # Without waiting for threads that a bot may have left.


def play_order(
    schedule: Schedule,
    order: Order,
    report: Callable[[Report], None],
    allow: Callable[[float], None],
) -> Finished:
    """Play one game. `allow` is told how many seconds the bot's code that runs next may take."""

    def announce(seat: int, line: str = "") -> None:
        report(Loading(seat, line))
        if line:
            _seed_global_generators(line)

    def hand_over(seat: int, seconds: float = schedule.time_limit) -> None:
        schedule.enter(seating[seat])
        allow(seconds)

    number, seating, loaded = order.number, schedule.seating(order.number), []
    for seat, entrant in enumerate(seating):
        announce(seat)
        hand_over(seat, schedule.loading_limit)
        # Loading afresh also resets the globals and class attributes that a bot may have changed.
        has_failed = seat in order.stand_ins
        loaded.append(StandIn if has_failed else schedule.load(entrant, partial(announce, seat)))
    _seed_global_generators(f"{schedule.seed}/{number}")
    bots: list[Bot] = []
    for seat, bot in enumerate(loaded):
        report(Seating(seat))
        hand_over(seat)
        bots.append(fresh(bot))
    report(Seating(None))
    game = schedule.game(number, bots)
    for move in order.moves:
        hand_over(seat_to_act(game))
        bot_action(game, game.bots[game.to_act or ""])
        game.apply(game.legal_actions()[move])
        report(move)
    while not game.is_over and game.turn <= schedule.turn_cap:
        if order.stand_ins and _nobody_can_win(game, order.stand_ins):
            return Finished(None, game.turn, True)
        legal = game.legal_actions()
        hand_over(seat_to_act(game))
        game.step()
        report(legal.index(game.history[-1]))
    winner = game.players.index(game.winner) if game.winner else None
    return Finished(winner, min(game.turn, schedule.turn_cap), game.is_over)


def seat_to_act(game: Game) -> int:
    """The seat of the bot that is asked next."""
    return game.players.index(game.to_act or game.players[0])


def _nobody_can_win(game: Game, stand_ins: frozenset[int]) -> bool:
    out = game.view().out
    return all(seat in stand_ins or player in out for seat, player in enumerate(game.players))


def _seed_global_generators(seed: str) -> None:
    """A bot that ignores `rng` should still play the same game in whichever process."""
    random.seed(seed)
    numpy_seed = random.getrandbits(32)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(numpy_seed)


def is_ours(filename: str) -> bool:
    """Whether a frame of a traceback belongs to this package."""
    return filename.startswith(_PACKAGE)


def failure(error: BaseException) -> Failed:
    """What went wrong, and at which line of the bot's own code."""
    text = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, ClueError):
        text = str(error)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not is_ours(f.filename)]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f"In {own[-1].name}(), line {own[-1].lineno}: " if own else ""
    line = "".join(c if c.isprintable() else " " for c in where + text)
    reason = line if len(line) <= _LONGEST_REASON else f"{line[:_LONGEST_REASON]}…"
    return Failed(reason, own[-1].filename if own else "")
