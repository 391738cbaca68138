"""All that a student's device may know of a class, and all that the projector may show."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...model.view import View
from ...puzzles.attempt import Attempt
from ...puzzles.recipe import Recipe
from .game import view_on_projector
from .puzzles import latest_attempt
from .question import AnswerKey, PollQuestion
from .record import ClassGame, ClassRecord, Seating, Showing, Stage, StudentRecord, TableResult
from .scores import Forecasts, Outcome, forecasts, last_of, outcome, points, standings

_LEADERS = 10


class OwnPoll(Struct, frozen=True):
    """The latest poll, as one student knows it."""

    number: int
    question: PollQuestion
    stage: Stage
    answers: tuple[float | None, ...]
    """Their own, in each round."""
    key: AnswerKey | None = None
    """This and what follows wait for the reveal."""
    played: int | None = None
    points: float = 0
    """Their total in the class so far."""

    @property
    def last_answer(self) -> float | None:
        """The one that is scored."""
        return last_of(self.answers)


class OwnTable(Struct, frozen=True):
    """How a round of tables ended for one student, who may have had no seat."""

    solution: str
    turns: int | None = None
    bits: float | None = None


class OwnPuzzle(Struct, frozen=True):
    """The latest puzzle, with one student's work on it."""

    number: int
    recipe: Recipe
    attempt: Attempt
    hints: bool
    is_revealed: bool


class StudentView(Struct, frozen=True):
    """Built from the student's own facts and the teacher's. It has nothing of another student's."""

    name: str = ""
    """Empty for a device that has not joined, which is told nothing but `is_locked`."""
    is_locked: bool = False
    is_namesake: bool = False
    activity: str | None = None
    poll: OwnPoll | None = None
    table: OwnTable | None = None
    puzzle: OwnPuzzle | None = None


def student_view(room: ClassRecord, device: str) -> StudentView:
    """What a device may know, unless it is a teacher's."""
    if not (student := room.students.get(device)):
        return StudentView(is_locked=room.is_locked)
    own = _own_poll(room, student) if room.polls else None
    table = _own_table(room, student) if room.activity == "tables" else None
    puzzle = _own_puzzle(room, student) if room.puzzles else None
    return StudentView(student.name, False, student.is_namesake, room.activity, own, table, puzzle)


def _own_puzzle(room: ClassRecord, student: StudentRecord) -> OwnPuzzle:
    last, attempt = room.puzzles[-1], latest_attempt(room, student.number)
    return OwnPuzzle(len(room.puzzles), last.recipe, attempt, last.hints, last.is_revealed)


def _own_poll(room: ClassRecord, student: StudentRecord) -> OwnPoll:
    poll = room.polls[-1]
    own = OwnPoll(len(room.polls), poll.question, poll.stage, poll.answers_of(student.number))
    if poll.stage != "revealed":
        return own
    return replace(own, key=poll.key, played=poll.played, points=points(room.polls, student.number))


def _own_table(room: ClassRecord, student: StudentRecord) -> OwnTable | None:
    if not room.tables or (last := room.tables[-1]).results is None:
        return None
    for result in last.results:
        for seat in result.seats:
            if seat.student == student.number:
                return OwnTable(last.solution, result.turns, seat.bits)
    return OwnTable(last.solution)


class PollOnShow(NamedTuple):
    """The latest poll. Until the reveal, it says how many have answered, and not what."""

    number: int
    question: PollQuestion
    stage: Stage
    answered: tuple[int, ...]
    outcome: Outcome | None


class Progress(NamedTuple):
    """Where one table has got to, as its spectator knows it."""

    table: int
    turn: int
    is_over: bool
    away: str
    """The character of a student whom the game is waiting for, and who is away."""


class TablesOnShow(NamedTuple):
    """The latest round of tables."""

    number: int
    seating: Seating
    progress: Sequence[Progress]
    results: Sequence[TableResult] | None
    solution: str


class PuzzleOnShow(NamedTuple):
    """The latest puzzle, and how many have solved it, and done so with no hint or wrong try."""

    number: int
    recipe: Recipe
    hints: bool
    is_revealed: bool
    solved: int
    unaided: int


class TeacherView(NamedTuple):
    """What the teacher's screen is drawn from. Only `names` and `leaders` name anybody."""

    code: str
    token: str
    showing: Showing
    is_locked: bool
    names: dict[int, str]
    here: frozenset[int]
    poll: PollOnShow | None
    game: ClassGame | None
    tables: TablesOnShow | None
    forecasts: Forecasts | None
    leaders: Sequence[tuple[str, float]] | None
    """None unless the leaderboard is on show."""
    puzzle: PuzzleOnShow | None = None

    @property
    def seen(self) -> View | None:
        """What the class knows of the game on the projector."""
        return view_on_projector(self.game.code, self.game.seat) if self.game else None


def teacher_view(
    room: ClassRecord, here: Container[str], progress: Sequence[Progress]
) -> TeacherView:
    """What a teacher's device is shown."""
    shown, tables, names, on_scores = None, None, room.names, room.showing == "scores"
    for poll in room.polls[-1:]:
        answered, revealed = tuple(map(len, poll.rounds)), poll.stage == "revealed"
        result = outcome(poll) if revealed else None
        shown = PollOnShow(len(room.polls), poll.question, poll.stage, answered, result)
    for last in room.tables[-1:]:
        tables = TablesOnShow(len(room.tables), last.seating, progress, last.results, last.solution)
    leaders = (
        list(standings(room).items())[:_LEADERS] if on_scores and room.has_leaderboard else None
    )
    return TeacherView(
        room.code,
        room.token,
        room.showing,
        room.is_locked,
        names,
        frozenset(student.number for device, student in room.students.items() if device in here),
        shown,
        room.game,
        tables,
        forecasts(room.polls) if on_scores else None,
        leaders,
        _puzzle_on_show(room) if room.puzzles else None,
    )


def _puzzle_on_show(room: ClassRecord) -> PuzzleOnShow:
    number, last = len(room.puzzles), room.puzzles[-1]
    begun = [each.attempt for each in room.attempts if each.puzzle == number]
    solved = [attempt for attempt in begun if attempt.ending == "solved"]
    counts = len(solved), sum(not (each.hints or each.wrong) for each in solved)
    return PuzzleOnShow(number, last.recipe, last.hints, last.is_revealed, *counts)
