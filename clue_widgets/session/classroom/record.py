"""A class as one immutable value. Only the server and the teacher's program have one."""

from typing import Literal

from msgspec import Struct

from ...puzzles.attempt import Attempt
from ...puzzles.recipe import Recipe
from ..match.deal import SeatedDeal
from ..match.record import Cap, Stored
from ..schema import SavedRules
from .question import AnswerKey, PollQuestion

Stage = Literal["open", "closed", "revealed"]
Activity = Literal["poll", "game", "tables", "puzzle"]
"""What the phones can be busy with."""
Showing = Literal["invite", "scores", Activity]
"""What the projector can show."""
GameLevel = Literal["ask", "logic", "odds", "weighted"]


class StudentRecord(Stored, frozen=True):
    """Someone who has joined. No two ever have one `number`."""

    number: int
    name: str
    joined: float
    is_namesake: bool = False
    """Whether the name was numbered, because another student has it."""


class PollRecord(Stored, frozen=True):
    """A question, and each student's answer in each round: a chance, or the place of a choice."""

    question: PollQuestion
    key: AnswerKey
    asked: float
    stage: Stage = "open"
    rounds: tuple[dict[int, float], ...] = ()
    position: str = ""
    """In a vote on a suggestion that is yet to be played, the code of the game."""
    played: int | None = None
    """The choice that won that vote, and was played."""

    def answers_of(self, student: int) -> tuple[float | None, ...]:
        """One student's answer in each round."""
        return tuple(answers.get(student) for answers in self.rounds)


class ClassGame(Stored, frozen=True):
    """The game on the projector, and the seat that the class sees it from."""

    code: str
    seat: str | None = None
    level: GameLevel = "ask"


class Seating(Stored, frozen=True):
    """How a round of tables is played."""

    rules: SavedRules
    seats: int = 4
    same_deal: bool = False
    bot: str = "novice"
    sheet: Cap = "odds"
    hints: bool = True


class SeatResult(Struct, frozen=True, array_like=True):
    """How much one seat learnt about the envelope."""

    character: str
    student: int | None
    is_bot: bool
    """Whether a bot was playing it at the end, perhaps for its student."""
    bits: float | None
    """None if the deck is too large for exact odds."""


class TableResult(Stored, frozen=True):
    """How one table's game went."""

    table: int
    turns: int
    is_over: bool
    winner: str | None
    seats: tuple[SeatResult, ...]


class TablesRecord(Stored, frozen=True):
    """One round of tables. Who sits where is in the matches."""

    seating: Seating
    matches: tuple[str, ...]
    seed: int | None = None
    """Of the one deal, if all have the same."""
    results: tuple[TableResult, ...] | None = None
    """None while the round is under way."""
    solution: str = ""
    """Of the one deal, once the round has ended."""
    deal: SeatedDeal = ()
    """The cards that the teacher has placed in the one deal."""


class PuzzleRecord(Stored, frozen=True):
    """A puzzle that the class has been given. Its `solution` holds places in the deck."""

    recipe: Recipe
    level: int
    solution: tuple[int, ...]
    given: float
    hints: bool = True
    is_revealed: bool = False


class AttemptRecord(Stored, frozen=True):
    """One student's work on one puzzle, which is counted from 1."""

    puzzle: int
    student: int
    attempt: Attempt
    seconds: float = 0
    """From the giving of the puzzle to the last change, which is the solving if it is solved."""


class ClassRecord(Stored, frozen=True):
    """Secrets included. Its dictionaries are replaced, and never changed."""

    code: str
    token: str
    """The one in the teacher's link."""
    teachers: tuple[str, ...]
    """That token's device, then each browser that has followed that link."""
    students: dict[str, StudentRecord] = {}  # noqa: RUF012
    """By device, in the order of joining."""
    joins: int = 0
    is_locked: bool = False
    has_leaderboard: bool = False
    showing: Showing = "invite"
    activity: Activity | None = None
    game: ClassGame | None = None
    polls: tuple[PollRecord, ...] = ()
    tables: tuple[TablesRecord, ...] = ()
    ticket: str = ""
    """Of the last call by a teacher's program, so that sending it again changes nothing."""
    puzzles: tuple[PuzzleRecord, ...] = ()
    attempts: tuple[AttemptRecord, ...] = ()
    """Only the latest puzzle is ever worked on, so these are in the order of their puzzles."""

    @property
    def names(self) -> dict[int, str]:
        """Each student's name, by number."""
        return {student.number: student.name for student in self.students.values()}

    @property
    def has_open_poll(self) -> bool:
        """Whether the latest poll takes answers. No other ever does."""
        return bool(self.polls) and self.polls[-1].stage == "open"

    @property
    def under_way(self) -> TablesRecord | None:
        """The round of tables that is being played."""
        return next((last for last in self.tables[-1:] if last.results is None), None)
