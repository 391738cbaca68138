"""Checks a tournament's settings, and plays it."""

import secrets
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from numbers import Real
from typing import TYPE_CHECKING

from ..model.errors import SetupError
from ..model.names import quoted
from ..model.numbers import is_whole
from ..model.options import Rules
from ..session.game import Game
from .entrants import BotSource, Entrant, entrants_of
from .results import Tournament
from .schedule import Schedule

if TYPE_CHECKING:
    from distributed import Client

TIME_LIMIT = 5.0
TURN_CAP = 1000
MOST_GAMES = 1_000_000
_MOST_WORKERS = 256
LONGEST_LIMIT = 86_400


def tournament(
    bots: Iterable[BotSource],
    games: int = 100,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    workers: int | None = None,
    client: "Client | None" = None,
    time_limit: float = TIME_LIMIT,
    turn_cap: int = TURN_CAP,
    progress: bool = True,
) -> Tournament:
    """Play many games between two to ten bots, with every bot taking every seat of each deal.

    A bot is a name such as "novice", a subclass of Bot, an instance, or "file.py:Class". Games run
    in `workers` processes (by default one for each core) or on the cluster of a Dask `client`, and
    the same `seed` gives the same result either way. A bot forfeits a game if it raises, plays
    illegally or takes over `time_limit` seconds for one decision.

    This is not a sandbox: a bot can do whatever you can.
    """
    numbers = range(_whole(games, "games", MOST_GAMES))
    if workers is not None:
        workers = _whole(workers, "workers", _MOST_WORKERS)
    if client is not None:
        _check_client(client, workers)
    entrants, schedule = arrange(bots, seed, rules, time_limit, turn_cap)
    return play(entrants, schedule, numbers, workers, client, progress)


def arrange(
    bots: Iterable[BotSource],
    seed: int | None,
    rules: Rules | None,
    time_limit: float,
    turn_cap: int,
) -> tuple[tuple[Entrant, ...], Schedule]:
    """The entrants and their schedule, or a ClueError about the settings."""
    from .packing import pack

    if isinstance(bots, str | set | frozenset) or not isinstance(bots, Iterable):
        raise SetupError(
            f'List a bot for each seat, as in ["logician", "novice", "novice"], not {quoted(bots)}.'
        )
    if (
        isinstance(time_limit, bool)
        or not isinstance(time_limit, Real)
        or not 0.01 <= time_limit <= LONGEST_LIMIT
    ):
        raise SetupError(
            f"Give the time limit in seconds, from 0.01 to {LONGEST_LIMIT:,}, "
            f"not {quoted(time_limit)}."
        )
    turn_cap = _whole(turn_cap, "the turn cap", 100_000)
    sources = list(bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    rules = Game(len(sources), seed, rules).rules  # A game checks all three.
    entrants = entrants_of(sources)
    names, packed = tuple(entrant.name for entrant in entrants), tuple(map(pack, entrants))
    return entrants, Schedule(names, packed, int(seed), rules, float(time_limit), turn_cap)


def play(
    entrants: Sequence[Entrant],
    schedule: Schedule,
    numbers: Sequence[int],
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool = False,
) -> Tournament:
    """Play these games of a schedule."""
    from tqdm import tqdm

    from .pools import on_cores, on_dask

    games = on_dask(schedule, numbers, client) if client else on_cores(schedule, numbers, workers)
    # Plain text works in every notebook, where it is the error stream that would show in red.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    with closing(games):
        bar = tqdm(
            games, total=len(numbers), unit="game", leave=False, disable=not progress, file=stream
        )
        return Tournament(entrants, schedule, list(bar))


def _whole(value: object, name: str, most: int) -> int:
    if not (is_whole(value) and 1 <= value <= most):
        raise SetupError(f"Give {name} as a whole number from 1 to {most:,}, not {quoted(value)}.")
    return int(value)


def _check_client(client: object, workers: int | None) -> None:
    distributed = sys.modules.get("distributed")
    if not (distributed and isinstance(client, distributed.Client)):
        raise SetupError(f"Give client as a dask.distributed.Client, not {quoted(client)}.")
    if client.status != "running":
        raise SetupError("This Dask client is closed. Connect a new one.")
    if workers is not None:
        raise SetupError("A Dask cluster has its own workers: give client or workers, not both.")
