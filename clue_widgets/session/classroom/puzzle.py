"""A class's puzzle, as the teacher runs it from Python."""

from collections.abc import Callable

from ...puzzles import Puzzle, WorkedSolution
from ...puzzles.facade import puzzle_of
from .protocol import Read
from .puzzles import puzzle_at
from .record import ClassRecord
from .requests import RevealPuzzle


class ClassPuzzle:
    """A puzzle that a class has been given, always as the server has it now."""

    def __init__(self, call: Callable[[object], ClassRecord], number: int) -> None:
        self._call, self._number = call, number

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle itself."""
        return puzzle_of(puzzle_at(self._call(Read()), self._number).recipe)

    @property
    def solved(self) -> list[str]:
        """The students who have solved it, the quickest first."""
        room = self._call(Read())
        own = (each for each in room.attempts if each.puzzle == self._number)
        solvers = sorted((e for e in own if e.attempt.ending == "solved"), key=lambda e: e.seconds)
        names = room.names
        return [names[each.student] for each in solvers]

    def reveal(self) -> WorkedSolution:
        """Take no more accusations, and show the solution and its proof to all."""
        room = self._call(RevealPuzzle(self._number))
        return puzzle_of(puzzle_at(room, self._number).recipe).proof

    def __repr__(self) -> str:
        return f"<The class’s puzzle {self._number}>"
