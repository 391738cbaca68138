"""The parameters that links held before `screen=`. They are read, and never written."""

from collections.abc import Mapping

from msgspec.structs import replace

from ...session.codes import from_code
from ...session.packing import unpack
from ..game.state import OpenGame, opened, timeline_of
from ..real_table.state import RealTable
from ..sheet.guesses import Guess
from ..sheet.state import Mark
from ..state import Screen
from .packed import checked

KEYS = ("marks", "original", "earlier", "notes")


def with_extras(screen: Screen, asked: Mapping[str, str]) -> Screen:
    """The screen with a link's marks, and the games and notes that wait behind it."""
    games = list(screen.games)
    if games and "marks" in asked:
        games[0] = _marked(games[0], asked["marks"])
    if games and "original" in asked:
        original = _waiting(asked["original"], 1)
        games = [replace(games[0], original=1), original]
    if "earlier" in asked:
        games.append(_waiting(asked["earlier"], 2))
    if "notes" in asked and screen.showing != "real table":
        screen = replace(screen, real_table=RealTable.unpacked(asked["notes"]))
    return replace(screen, games=tuple(games))


def _waiting(text: str, number: int) -> OpenGame:
    code, _, marks = text.partition(".")
    record = from_code(code)
    game = opened(record, projector=not opened(record).humans)
    return replace(_marked(game, marks), number=number)


def _marked(game: OpenGame, text: str) -> OpenGame:
    marks, guesses = unpack("M", text, tuple[tuple[Mark, ...], tuple[Guess, ...]], "set of marks")
    if not timeline_of(game.record).view(-1, None).is_over:
        # A guess with an outcome was carried from another game, or its cell has become certain.
        guesses = tuple(g if g.outcome is None else replace(g, evidence=None) for g in guesses)
    return checked(replace(game, sheet=replace(game.sheet, marks=marks, guesses=guesses)))
