"""A puzzle's course in a class: it is given, worked on, and revealed."""

from msgspec.structs import replace

from ...model.errors import MatchError
from ...puzzles.attempt import Attempt, accusing, places_of
from .record import AttemptRecord, ClassRecord, PuzzleRecord
from .requests import GivePuzzle, KeepAttempt, TryAnswer

MOST_PUZZLES, MOST_CLUES = 50, 40
_OVER = "That was not counted: the puzzle had ended before it arrived."


def puzzle_at(room: ClassRecord, number: int) -> PuzzleRecord:
    """A puzzle, counted from 1."""
    if not 1 <= number <= len(room.puzzles):
        raise MatchError(f"This class has no puzzle {number}.")
    return room.puzzles[number - 1]


def given(room: ClassRecord, request: GivePuzzle, now: float) -> ClassRecord:
    """With a new puzzle."""
    if len(room.puzzles) >= MOST_PUZZLES:
        raise MatchError(f"This class has had {MOST_PUZZLES} puzzles, the limit. Open a new class.")
    solver = request.recipe.solver
    if (count := len(solver.notes.entries)) > MOST_CLUES:
        raise MatchError(
            f"A class’s puzzle has up to {MOST_CLUES} clues, not {count}. Drop the unneeded ones."
        )
    solution = places_of(solver, solver.solution)
    puzzle = PuzzleRecord(request.recipe, solver.level, solution, now, request.hints)
    return replace(room, puzzles=(*room.puzzles, puzzle))


def with_changes(room: ClassRecord, number: int, **changes: bool) -> ClassRecord:
    """With one puzzle's settings changed."""
    puzzle = replace(puzzle_at(room, number), **changes)
    return replace(room, puzzles=(*room.puzzles[: number - 1], puzzle, *room.puzzles[number:]))


def latest_attempt(room: ClassRecord, student: int) -> Attempt:
    """A student's work on the latest puzzle."""
    place = _place(room, student)
    return room.attempts[place].attempt if place < len(room.attempts) else Attempt()


def worked_on(
    room: ClassRecord, student: int, request: TryAnswer | KeepAttempt, now: float
) -> ClassRecord:
    """With a student's attempt changed. One that has solved its puzzle stays as it is."""
    puzzle, before = puzzle_at(room, request.puzzle), latest_attempt(room, student)
    if request.puzzle == len(room.puzzles) and before.ending:
        return room
    if request.puzzle != len(room.puzzles) or puzzle.is_revealed:
        raise MatchError(_OVER)
    if isinstance(request, TryAnswer):
        attempt = accusing(before, request.cards, puzzle.solution)
    else:
        attempt = request.attempt
    place = _place(room, student)
    record = AttemptRecord(request.puzzle, student, attempt, now - puzzle.given)
    return replace(room, attempts=(*room.attempts[:place], record, *room.attempts[place + 1 :]))


def _place(room: ClassRecord, student: int) -> int:
    """Where a student's attempt at the latest puzzle is, or else is to go."""
    for place in reversed(range(len(room.attempts))):
        if (each := room.attempts[place]).puzzle != len(room.puzzles):
            break
        if each.student == student:
            return place
    return len(room.attempts)
