"""Plays one game of a league to its end, with a stand-in for each bot that fails."""

import os
import re

from msgspec import Struct

from ...records import Ending
from ...referee import Attempt, Referee
from ...schedule import Schedule
from ...worker import Failed, Finished, Loading, Order
from .schedule import LeagueSchedule


class Failure(Struct, frozen=True):
    """Why a stand-in took a seat."""

    seat: int
    turn: int
    moves: int
    """How many moves had been made."""
    reason: str
    overran: bool


class Outcome(Struct, frozen=True):
    """How one game went."""

    number: int
    moves: tuple[int, ...]
    ending: Ending
    turns: int
    winner: int | None
    """A seat."""
    failures: tuple[Failure, ...]
    absent: tuple[int, ...]
    """The seats whose bots had been withdrawn."""


def play_out(referee: Referee, number: int) -> Outcome:
    """After a failure the game starts again, and is led through the same moves to that point."""
    schedule = referee.schedule
    assert isinstance(schedule, LeagueSchedule)
    absent = schedule.absent(number)
    order, failures = Order(number, (), frozenset(absent)), list[Failure]()
    while True:
        moves, _, report = attempt = referee.attempt(order)
        if isinstance(report, Finished):
            ending, turns, winner = report.ending, report.turns, report.winner
            return Outcome(number, moves, ending, turns, winner, tuple(failures), absent)
        seat, turn = referee.failed_at(number, attempt)
        if seat in order.stand_ins:
            return Outcome(number, moves, "forfeit", turn, None, tuple(failures), absent)
        why = reason(schedule, number, attempt)
        failures.append(Failure(seat, turn, len(moves), why, report.overran))
        order = Order(number, max(moves, order.moves, key=len), order.stand_ins | {seat})


def reason(schedule: Schedule, number: int, attempt: Attempt) -> str:
    """Why a bot failed and where, in words that are the same in every run."""
    moves, stage, report = attempt
    assert isinstance(report, Failed)
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", report.reason)
    if report.file and not report.file.endswith(">"):  # Such as <string>.
        return f"{os.path.basename(report.file)}: {text}"
    where = ""
    if isinstance(stage, Loading) and stage.line and (report.overran or report.died):
        where = f"{stage.line}: "
    elif stage.seat is None:
        where = f'In the phase "{schedule.game(number, None, moves).view().phase}": '
    if report.died:
        return f"{where}{text} Take out whatever ends the process."
    if report.overran and isinstance(stage, Loading):
        return (
            f"{where}It was still loading after {schedule.loading_limit:g} s. Look for an endless "
            'loop, or move slow work under if __name__ == "__main__".'
        )
    if report.overran:
        return f"{where}{text} Look for an endless loop, or make it faster."
    return where + text
