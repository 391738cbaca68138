"""What a device can ask of a class. A page's clicks and a program's calls both become these."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from ...puzzles.attempt import Attempt
from ...puzzles.recipe import Recipe
from ..match.deal import SeatedDeal
from ..match.requests import Request, Text
from .question import AnswerKey, PollQuestion
from .record import ClassGame, Seating, Showing, Stage

_Place: TypeAlias = Annotated[int, Meta(ge=0, lt=100)]


class Attend(Request, frozen=True):
    """Join under a name."""

    name: Text


class GiveAnswer(Request, frozen=True):
    """Answer one round of one poll, each counted from 1."""

    poll: int
    round: int
    value: float


class TryAnswer(Request, frozen=True):
    """Accuse, in a puzzle that is counted from 1. `cards` are places in the deck."""

    puzzle: int
    cards: tuple[_Place, _Place, _Place]


class KeepAttempt(Request, frozen=True):
    """Store what a click has made of a student's work. Only the server's own screens send it."""

    puzzle: int
    attempt: Attempt


class Teach(Request, frozen=True):
    """Become a teacher's device, with the token from the teacher's link."""

    token: Text


class StopTeaching(Request, frozen=True):
    """Stop being one. This and all that follow are for teachers alone."""


class Ask(Request, frozen=True):
    """Open a poll, and close the one before."""

    question: PollQuestion
    key: AnswerKey


class SetStage(Request, frozen=True):
    """Close a poll, open it again, or reveal its answer."""

    poll: int
    stage: Stage


class Revote(Request, frozen=True):
    """Open a poll's second round."""

    poll: int


class GivePuzzle(Request, frozen=True):
    """Put a puzzle on every phone, in place of the one before."""

    recipe: Recipe
    hints: bool = True


class AllowHints(Request, frozen=True):
    """Turn a puzzle's hints on or off."""

    puzzle: int
    on: bool


class RevealPuzzle(Request, frozen=True):
    """Show a puzzle's solution to all, and take no more accusations."""

    puzzle: int


class Rename(Request, frozen=True):
    """Change a student's name."""

    student: int
    name: Text


class RemoveStudent(Request, frozen=True):
    """Remove a student, with their answers."""

    student: int


class Arrange(Request, frozen=True):
    """Change the settings that are given."""

    is_locked: bool | None = None
    has_leaderboard: bool | None = None
    showing: Showing | None = None


class ShowGame(Request, frozen=True):
    """Put a game on the projector."""

    game: ClassGame


class StepGame(Request, frozen=True):
    """Let bots play one action of that game, or finish the turn."""

    whole_turn: bool


class AskCell(Request, frozen=True):
    """Open a poll on a cell of that game's sheet."""

    card: Text
    holder: Text


class OpenVote(Request, frozen=True):
    """Let bots play until the class's seat must suggest, and open a vote on what."""


class SeatClass(Request, frozen=True, omit_defaults=True):
    """Begin a round of tables, and end the one before."""

    seating: Seating
    seed: Annotated[int, Meta(ge=0)] | None = None
    deal: SeatedDeal = ()


class StandIn(Request, frozen=True):
    """Let a bot play a seat at a table, counted from 1."""

    table: int
    seat: Text


class EndTables(Request, frozen=True):
    """Stop the tables that have not finished, and compare them all."""


class Delete(Request, frozen=True):
    """Delete the class, with its matches."""


StudentChange: TypeAlias = Attend | GiveAnswer | TryAnswer | KeepAttempt
OwnChange: TypeAlias = StudentChange | Teach | StopTeaching
"""Nobody but the device itself and the teacher sees what it does."""
GameChange: TypeAlias = ShowGame | StepGame | AskCell | OpenVote
PuzzleChange: TypeAlias = GivePuzzle | AllowHints | RevealPuzzle
Change: TypeAlias = (
    OwnChange
    | GameChange
    | PuzzleChange
    | Ask
    | SetStage
    | Revote
    | Rename
    | RemoveStudent
    | Arrange
)
"""A request that changes nothing but the class's record."""
ClassRequest: TypeAlias = Change | SeatClass | StandIn | EndTables | Delete
