"""A round of tables: who sits where, and how each table did."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from random import Random

from msgspec.structs import replace

from ...model.errors import ClueError, MatchError
from ...rules.setup import seat_players
from ..analysis import Analysis
from ..game import Game, record_of
from ..match.changes import opened, playable, with_seat
from ..match.record import MatchRecord, SeatRecord, Settings
from .record import ClassRecord, Seating, SeatResult, StudentRecord, TableResult, TablesRecord

MOST_ROUNDS = 50


def groups(devices: Iterable[str], seating: Seating, rng: Random) -> list[list[str]]:
    """The fewest tables that seat everyone, drawn at random, and as even in size as can be."""
    playable(seating.rules, seating.seats)
    if not (everyone := list(devices)):
        raise MatchError("No student is here to seat. They join at the class’s link.")
    rng.shuffle(everyone)
    tables = ceil(len(everyone) / seating.seats)
    return [everyone[table::tables] for table in range(tables)]


def table_for(
    room: ClassRecord, current: TablesRecord, number: int, group: Sequence[str], seed: int
) -> MatchRecord:
    """A match that is dealt already, with bots in the seats that the group leaves."""
    seating = current.seating
    players = seat_players(seating.seats, seating.rules.rules())
    settings = Settings(seating.sheet, seating.hints)
    bots = [seating.bot] * len(players)
    match = opened(room.teachers[0], seating.rules, players, bots, settings, current.deal)
    match = replace(
        match, classroom=room.code, table=number, is_sealed=seating.same_deal, seed=seed
    )
    for place, device in enumerate(group):
        match = with_student(match, place, device, room)
    return match


def with_student(match: MatchRecord, place: int, device: str, room: ClassRecord) -> MatchRecord:
    """With a student in a seat, unless the teacher has just removed them."""
    if not (student := room.students.get(device)):
        return match
    return with_seat(match, place, SeatRecord(match.seats[place].character, student.name, device))


def following(match: MatchRecord, students: Mapping[str, StudentRecord], bot: str) -> MatchRecord:
    """With each student's present name, and a bot for each who has been removed."""

    def seat(before: SeatRecord) -> SeatRecord:
        if student := students.get(before.device):
            return replace(before, name=student.name)
        return SeatRecord(before.character, bot=before.bot or bot)

    return replace(match, seats=tuple(map(seat, match.seats)))


def ended(match: MatchRecord) -> MatchRecord:
    """With its game stopped, and its solution no longer a secret."""
    return replace(match, is_sealed=False, has_ended=True)


def result_of(match: MatchRecord, game: Game, students: Mapping[str, StudentRecord]) -> TableResult:
    """The turns played, and the bits that each seat gained between the deal and its accusation."""
    analysis = Analysis(record_of(game), game.players[0])

    def result(player: str, seat: SeatRecord) -> SeatResult:
        student = students.get(seat.device)
        return SeatResult(
            player, student.number if student else None, bool(seat.bot), _gain(analysis, player)
        )

    seats = map(result, game.players, match.seats)
    turns = game.turn - (not game.is_over)
    return TableResult(match.table, turns, game.is_over, game.winner, tuple(seats))


def _gain(analysis: Analysis, player: str) -> float | None:
    try:
        first, last = (analysis.notes(player, turn).odds().entropy for turn in (0, None))
    except ClueError:
        return None
    return first - last
