"""A screen as one value: all that a person would call "where I was"."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from .game.state import OpenGame
from .parts import Value
from .puzzle.state import Puzzles
from .real_table.state import RealTable
from .start import StartForm

_EARLIER_GAMES = 5


class Screen(Value, frozen=True):
    """Which screen is showing, and what waits behind it."""

    showing: Literal["start", "game", "real table", "puzzle"] = "start"
    games: tuple[OpenGame, ...] = ()
    """The game that was on screen last, then the earlier ones."""
    start: StartForm = StartForm()
    real_table: RealTable = RealTable()
    overlay: Literal["", "menu", "rules", "calibration"] = ""
    refusal: str = ""
    """Why the last intent was refused. It is not stored, so no link can put words on a page."""
    alert: str = ""
    """A message that stays until it is dismissed. It is not stored either."""
    puzzles: Puzzles = Puzzles()

    def with_game(self, game: OpenGame) -> "Screen":
        """With a changed first game."""
        return replace(self, games=(game, *self.games[1:]))

    def switched_to(self, number: int) -> "Screen":
        """With one of its games on screen. Of the others, it keeps a few that were begun."""
        first, *others = sorted(self.games, key=lambda game: game.number != number)
        begun = (g for g in others if g.record.played or g.sheet.marks or g.sheet.guesses)
        wanted = [first, *begun][: 1 + _EARLIER_GAMES]
        kept = {game.number for each in wanted for game in self.lineage(each)}
        games = tuple(game for game in (first, *others) if game.number in kept)
        return replace(self, showing="game", games=games, alert="")

    def with_new(self, games: Sequence[OpenGame]) -> "Screen":
        """With the first of these games on screen. They may have branched from each other."""
        start = max((game.number + 1 for game in self.games), default=0)
        numbers: dict[int | None, int] = {g.number: start + place for place, g in enumerate(games)}
        numbered = (
            replace(g, number=numbers[g.number], original=numbers.get(g.original, g.original))
            for g in games
        )
        return replace(self, games=(*numbered, *self.games)).switched_to(start)

    def lineage(self, game: OpenGame) -> list[OpenGame]:
        """A game, the one that it branched from, and so on back to the first."""
        line, others = [game], {each.number: each for each in self.games if each is not game}
        while line[-1].original in others:
            line.append(others.pop(line[-1].original))
        return line
