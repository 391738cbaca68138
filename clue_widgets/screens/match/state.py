"""Where one device was at a match. The server stores it, so it follows a seat to a new device."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from ...session.history import GameRecord
from ...session.match.record import Cap
from ...session.match.view import MatchView
from ..game.state import OpenGame, Views, timeline_of
from ..parts import Value
from ..play.form import MoveForm
from ..sheet.levels import LEVELS
from ..sheet.state import Level, Sheet

_ALLOWED: dict[Cap, tuple[Level, ...]] = {
    "hand": ("hand",),
    "check": ("hand", "check"),
    "logic": ("hand", "check", "logic"),
    "odds": tuple(LEVELS),
}


class Looking(Value, frozen=True):
    """The fields of an OpenGame that say where its replay or review is."""

    mode: Literal["play", "replay", "review"] = "play"
    seat: str | None = None
    moment: int = 0
    level_in_play: Level | None = None
    reviewed: str | None = None


class MatchScreen(Value, frozen=True):
    """All that is this device's own."""

    first_revision: int = 0
    """Of the game that the marks belong to."""
    revision: int = 0
    """At which the form was filled in."""
    sheet: Sheet = Sheet()
    form: MoveForm = MoveForm()
    looking: Looking = Looking()
    overlay: Literal["", "menu", "rules", "calibration", "seats", "invite"] = ""
    name: str = ""
    """The last that this device gave or played under."""
    had_seat: bool = False
    """If it has none now, that was not this person's doing."""
    rival: str = "novice"
    """The bot that the opener gives seats to."""
    expanded: bool = False
    quiet: bool = False
    public_sheet: bool = False
    """Whether a screen without a seat shows the spectator's sheet."""
    refusal: str = ""


def encode_screen(screen: MatchScreen) -> bytes:
    """What is stored of a screen."""
    return msgspec.json.encode(replace(screen, refusal=""))


def decode_screen(stored: bytes) -> MatchScreen:
    """The screen that was stored."""
    return msgspec.json.decode(stored, type=MatchScreen)


def marks_only(screen: MatchScreen) -> MatchScreen:
    """The plainest screen that loses nothing which a person wrote."""
    sheet = Sheet(marks=screen.sheet.marks, guesses=screen.sheet.guesses)
    return MatchScreen(screen.first_revision, sheet=sheet)


def allowed_levels(match: MatchView) -> tuple[Level, ...]:
    """The levels of the sheet that the opener allows. When the game is over, all of them."""
    return _ALLOWED["odds" if match.finished else match.settings.sheet]


def followed(screen: MatchScreen, match: MatchView) -> MatchScreen:
    """The screen as the match now stands, and within what its opener allows."""
    if screen.first_revision != match.first_revision:
        sheet = Sheet(screen.looking.level_in_play or screen.sheet.level)
        screen = replace(screen, sheet=sheet, looking=Looking(), overlay="")
    if screen.revision != match.revision:
        # An explanation that was left open would cover the envelope.
        sheet = replace(screen.sheet, selected=None) if match.finished else screen.sheet
        screen = replace(screen, sheet=sheet, form=MoveForm(), refusal="")
    if screen.sheet.level not in (allowed := allowed_levels(match)):
        screen = replace(screen, sheet=replace(screen.sheet, level=allowed[-1], selected=None))
    if screen.overlay == "calibration" and "predict" not in allowed:
        screen = replace(screen, overlay="")
    return replace(
        screen,
        first_revision=match.first_revision,
        revision=match.revision,
        name=match.mine.name if match.mine else screen.name,
        had_seat=bool(match.mine) or screen.had_seat,
    )


def as_open_game(
    screen: MatchScreen, match: MatchView, record: GameRecord
) -> tuple[OpenGame, Views]:
    """A finished match has no secrets left, so it is replayed and reviewed like any game."""
    humans = (match.mine.character,) if match.mine else ()
    looking = msgspec.structs.asdict(screen.looking)
    game = OpenGame(record, humans, sheet=screen.sheet, **looking)
    return game, {seat: timeline_of(record).view(-1, seat) for seat in game.held_seats}


def with_open_game(screen: MatchScreen, game: OpenGame) -> MatchScreen:
    """The screen, where that game's replay or review now is."""
    looking = Looking(*(getattr(game, name) for name in Looking.__struct_fields__))
    return replace(screen, sheet=game.sheet, looking=looking)


def is_slow(screen: MatchScreen, match: MatchView) -> bool:
    """Whether this screen may take much longer to draw than a table of odds does."""
    if not (view := match.view):
        return False
    sheet = screen.sheet
    reasons = (match.finished, screen.form.hint, sheet.selected, sheet.level == "weighted")
    return any(reasons) or (sheet.level != "hand" and not (view.seat and len(view.deck) <= 21))
