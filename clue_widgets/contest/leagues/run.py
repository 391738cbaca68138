"""Runs a league, from the files that were handed in to the files of results."""

import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...bots import Logician
from ...model.browser import in_browser
from ...model.errors import SetupError
from ...model.names import counted, listed, quoted
from ...model.numbers import is_whole
from ...model.options import Rules
from ...model.seeds import fresh_seed
from ...session.game import Game
from ..progress import progress_stream
from ..settings import MOST_GAMES, TIME_LIMIT, TURN_CAP, checked_limits, checked_workers, whole
from .folder import OUT, REPORT, Folder
from .records import SetAside
from .results import League, files_of, result_of

if TYPE_CHECKING:
    from distributed import Client

    from .entering.entries import Entries, Entry, EntrySource

GAMES, SEATS = 200, 4


def league(
    bots: "EntrySource | Iterable[EntrySource]",
    games: int = GAMES,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    seats: int = SEATS,
    house: str | Iterable[str] = (),
    workers: int | None = None,
    client: "Client | None" = None,
    time_limit: float = TIME_LIMIT,
    turn_cap: int = TURN_CAP,
    progress: bool = True,
    out: str | os.PathLike[str] | None = OUT,
) -> League:
    """Rate any number of bots, each by `games` games at tables of `seats`.

    `bots` is a folder of .py files and notebooks, or a list of files, classes and names. `house`
    adds bots that come with the game, as yardsticks. An entry that cannot play is set aside, and
    a bot that fails in a game loses that game.

    The report, JSON and CSV go in the folder `out`. Games are kept there as they end, so after an
    interruption the same call goes on from where it stopped. With `out=None` nothing is written.

    This is not a sandbox: a bot can do whatever you can.
    """
    if in_browser():
        raise SetupError(
            "A league needs processes of its own, which a browser cannot start. Run it where "
            "Python is installed, or try a few bots with clue.tournament."
        )
    from .entering.entries import File, entries_of, gathered
    from .playing.games import play_all
    from .playing.journal import Journal
    from .playing.schedule import LeagueSchedule
    from .playing.trial import refusals

    def say(message: str) -> None:
        if progress:
            print(message, file=progress_stream(), flush=True)

    games, workers = whole(games, "games", MOST_GAMES), checked_workers(workers, client)
    limits = checked_limits(time_limit, turn_cap)
    if not is_whole(seats):
        raise SetupError(f"Give seats as a whole number, such as 4, not {quoted(seats)}.")
    rules = Game(seats, seed, rules).rules  # A game checks all three.
    found = gathered(bots, house)
    with _searched_last(each.path.parent for each in found if isinstance(each, File)):
        given = entries_of(found)
        table = _table_size(len(given.bots), int(seats), games)
        folder = None if out is None else Folder(out)
        say(f"Trying {counted(len(given.bots), 'bot')}.")
        refused = refusals(given.bots, table, rules, limits, workers, client, progress)
        entries, set_aside, notices = _admitted(given, refused)
        for each in set_aside:
            say(f"{each.name} is set aside.")
        table = _table_size(len(entries), int(seats), games)
        deals = math.ceil(games / table)
        if entries and table < seats:
            notices.append(f"With only {table} bots, the tables have {table} seats.")
        if entries and games % table:
            notices.append(
                f"Each bot plays {deals * table:,} games, not {games:,}, to have every seat of "
                "every deal."
            )
        settings = [(each.name, each.digest) for each in entries], table, deals, limits
        # A game's code spells out the rules, with any edition or floor plan.
        journal = Journal(
            folder.private if folder else None,
            (*settings, None if seed is None else int(seed), Game(table, 0, rules).code),
            fresh_seed() if seed is None else int(seed),
        )
        schedule = LeagueSchedule.of(entries, table, deals, journal.seed, rules, limits)
        if kept := len({outcome.number for outcome in journal.outcomes}):
            say(f"Going on from {kept:,} of {schedule.games:,} games, with seed {schedule.seed}.")
        elif entries:
            say(f"Playing {counted(schedule.games, 'game')}, with seed {schedule.seed}.")
        outcomes = play_all(schedule, journal, workers, client, progress)
        result = result_of(entries, schedule, outcomes, set_aside, notices)
    if folder:
        folder.write(files_of(result))
        journal.delete()
        say(f"The report is {folder.path / REPORT}, with JSON and CSV beside it.")
    return result


def _table_size(bots: int, seats: int, games: int) -> int:
    seats = max(2, min(seats, bots))
    if (total := bots * math.ceil(games / seats)) > MOST_GAMES:
        raise SetupError(
            f"That makes {total:,} games in all, and the limit is {MOST_GAMES:,}. Ask for fewer."
        )
    return seats


def _admitted(
    given: "Entries", refused: dict[int, str]
) -> tuple[list["Entry"], list[SetAside], list[str]]:
    """Who plays, who does not, and what there is to say about it."""
    from .entering.entries import entry_of
    from .entering.naming import distinct

    entries = [entry for bot, entry in enumerate(given.bots) if bot not in refused]
    set_aside = given.set_aside + [
        SetAside(given.bots[bot].name, given.bots[bot].file, refused[bot])
        for bot in sorted(refused)
    ]
    notices = []
    if given.other_files:
        notices.append(f"No bot was found in {listed(given.other_files)}.")
    if len(entries) == 1:
        rival = entry_of(Logician)
        _, name = distinct([[entries[0].name], [rival.name]])
        entries.append(replace(rival, name=name))
        notices.append(f"{entries[0].name} has no rival, so it plays the house's logician.")
    return entries, set_aside, notices


@contextmanager
def _searched_last(folders: Iterable[Path]) -> Iterator[None]:
    """A notebook imports from its own folder first, where an entry may be called numpy.py."""
    last, before = {os.path.realpath(folder) for folder in folders}, sys.path[:]
    sys.path.sort(key=lambda folder: os.path.realpath(folder) in last)
    try:
        yield
    finally:
        sys.path[:] = before
