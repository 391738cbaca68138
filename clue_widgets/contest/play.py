"""Plays a tournament."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from ..model.errors import SetupError
from ..model.names import quoted
from ..model.options import Rules
from ..model.seeds import fresh_seed
from ..session.game import Game
from .entrants import BotSource, Entrant, entrants_of
from .progress import progress_bar
from .results import Tournament
from .schedule import Schedule
from .settings import MOST_GAMES, TIME_LIMIT, TURN_CAP, checked_limits, checked_workers, whole

if TYPE_CHECKING:
    from distributed import Client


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
    illegally or takes over `time_limit` seconds for one decision. In a browser, games run in this
    process, with no time limit.

    This is not a sandbox: a bot can do whatever you can.
    """
    numbers = range(whole(games, "games", MOST_GAMES))
    workers = checked_workers(workers, client)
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
    time_limit, turn_cap = checked_limits(time_limit, turn_cap)
    sources = list(bots)
    seed = fresh_seed() if seed is None else seed
    rules = Game(len(sources), seed, rules).rules  # A game checks all three.
    entrants = entrants_of(sources)
    names, packed = tuple(entrant.name for entrant in entrants), tuple(map(pack, entrants))
    return entrants, Schedule(names, packed, int(seed), rules, time_limit, turn_cap)


def play(
    entrants: Sequence[Entrant],
    schedule: Schedule,
    numbers: Sequence[int],
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool = False,
) -> Tournament:
    """Play these games of a schedule."""
    from .pools import spread
    from .referee import Referee

    played = []
    games = spread(schedule, numbers, Referee.play, workers, client)
    with closing(games), progress_bar(len(numbers), "game", progress) as bar:
        for game in games:
            played.append(game)
            bar.update()
    return Tournament(entrants, schedule, played)
