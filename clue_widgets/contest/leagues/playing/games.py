"""Plays every game of a league, and withdraws a bot that keeps overrunning the time limit.

A bot is withdrawn after a game with a certain number, and not at a certain moment. So the result
is the same on any number of workers: a later game that it had already played is played again.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from ...pools import spread
from ...progress import progress_bar
from .journal import Journal
from .outcome import Outcome, play_out
from .schedule import LeagueSchedule

if TYPE_CHECKING:
    from distributed import Client

FEWEST_OVERRUNS = 5


def most_overruns(schedule: LeagueSchedule) -> int:
    """A bot is withdrawn once it has overrun in this many games."""
    return max(FEWEST_OVERRUNS, schedule.games_each // 20)


def play_all(
    schedule: LeagueSchedule,
    journal: Journal,
    workers: int | None,
    client: "Client | None",
    progress: bool,
) -> list[Outcome]:
    """Every game in order. Those in the journal are not played again."""
    outcomes = {outcome.number: outcome for outcome in journal.outcomes}
    while True:
        schedule = _with_withdrawals(schedule, outcomes)
        left = [n for n in range(schedule.games) if not _stands(outcomes.get(n), schedule)]
        if not left:
            return [outcomes[number] for number in range(schedule.games)]
        bar = progress_bar(schedule.games, "game", progress, schedule.games - len(left))
        with bar, closing(spread(schedule, left, play_out, workers, client)) as played:
            for outcome in played:
                journal.add(outcome)
                outcomes[outcome.number] = outcome
                bar.update()
                if _overran(outcome) and _with_withdrawals(schedule, outcomes) != schedule:
                    break


def _with_withdrawals(schedule: LeagueSchedule, outcomes: Mapping[int, Outcome]) -> LeagueSchedule:
    schedule = replace(schedule, withdrawn={})
    overruns: Counter[int] = Counter()
    for number in sorted(number for number, outcome in outcomes.items() if _overran(outcome)):
        if _stands(outcomes[number], schedule):
            for bot in (schedule.seating(number)[seat] for seat in _overran(outcomes[number])):
                overruns[bot] += 1
                if overruns[bot] == most_overruns(schedule):
                    schedule = replace(schedule, withdrawn={**schedule.withdrawn, bot: number})
    return schedule


def _stands(outcome: Outcome | None, schedule: LeagueSchedule) -> bool:
    """Whether a game has been played, and by the bots that should have played it."""
    return outcome is not None and outcome.absent == schedule.absent(outcome.number)


def _overran(outcome: Outcome) -> list[int]:
    return [failure.seat for failure in outcome.failures if failure.overran]
