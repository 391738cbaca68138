"""Every mistake a user can make raises one of these."""

from collections.abc import Iterable


class ClueError(Exception):
    """A mistake of the user's. The message names the cause and what to do instead."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without the library's own stack frames."""
        return [f"{type(self).__name__}: {self}"]


class UnknownName(ClueError):
    """No card, player, place or bot has this name."""


class SetupError(ClueError):
    """A game, deck or set of options that cannot be played."""


class BoardError(ClueError):
    """A floor plan that cannot be read or played on."""

    keys: tuple[str, ...] = ("plan",)
    """The setting at fault."""
    row: int | None = None
    """The row of the plan at fault, from 0."""


class EditionError(ClueError):
    """An edition file that cannot be used. `line` is the one at fault, from 1, if there is one."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class IllegalMove(ClueError):
    """A move that the rules do not allow now. The game is unchanged."""


class SaveError(ClueError):
    """A saved game or code that cannot be written or read."""


class MatchError(ClueError):
    """A match or a class that cannot be reached, or that refuses what was asked of it."""


class NotesError(ClueError):
    """Case notes that cannot be used. `lines` numbers the lines at fault, from 1."""

    def __init__(self, message: str, lines: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.lines = tuple(lines)


class Contradiction(NotesError):
    """No deal fits the notes. `lines` is a smallest set of lines that conflict."""
