"""A game as a file that also holds how it was shown, and what opening a file does to a screen."""

import re

from msgspec.structs import replace

from ...deduce import Notes
from ...files.text import decode
from ...model.edition import LARGEST_EDITION, Edition, from_stored, has_cards
from ...model.errors import EditionError, SaveError
from ...puzzles.attempt import closed
from ...puzzles.recipe import Recipe
from ...session.saving import LARGEST_FILE, from_json, to_json
from ..choices import is_own
from ..game.state import opened
from ..real_table.state import RealTable
from ..real_table.update import begun, with_cards_of
from ..sheet.state import Sheet
from ..start import with_edition
from ..state import Screen
from .packed import pack_screen, unpack_screen

_LISTS_SUSPECTS = re.compile(r"^[ \t]*(\[ *suspects\b|suspects *= *\[)", re.MULTILINE)


def saved_file(screen: Screen) -> str:
    """The game on screen and those it branched from. Other games are not the reader's to see."""
    games = tuple(screen.lineage(screen.games[0]))
    return to_json(games[0].record, pack_screen(Screen("game", games), games[0].record))


def opened_edition(screen: Screen, data: bytes) -> Screen:
    """With an edition file chosen for the next game, or for the real table that is on screen."""
    if len(data) > LARGEST_EDITION:
        raise EditionError(f"An edition file can be {LARGEST_EDITION:,} bytes at most.")
    edition = Edition(decode(data, EditionError))
    if screen.showing == "real table":
        return replace(screen, real_table=with_cards_of(screen.real_table, edition), alert="")
    return replace(screen, showing="start", start=with_edition(screen.start, edition), alert="")


def opened_puzzle(screen: Screen, data: bytes) -> Screen:
    """At the puzzle in a file of case notes, with what its writer wants to know of it."""
    edition = screen.start.edition if is_own(screen.start.edition) else ""
    notes = Notes.parse(_text(data), from_stored(edition) if edition else None)
    is_in_edition = edition and has_cards(from_stored(edition), notes.deck)
    puzzles = screen.puzzles.at(Recipe(edition=edition if is_in_edition else "", notes=str(notes)))
    attempt = replace(closed(puzzles.opened[0].attempt), beside="report")
    return replace(screen, puzzles=puzzles.with_attempt(attempt), alert="")


def _text(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise SaveError(f"It is too large: the limit is {LARGEST_FILE:,} bytes.")
    return decode(data, SaveError)


def opened_file(screen: Screen, data: bytes) -> Screen:
    """With a saved game, case notes or an edition. A file that cannot be read is a ClueError."""
    text = _text(data)
    if _LISTS_SUSPECTS.search(text):
        return opened_edition(screen, data)
    as_notes = screen.showing == "real table" or "players" in text.casefold()
    if as_notes and not (text.lstrip().startswith("{") or '"checksum":' in text):
        table = begun(screen.real_table, RealTable.of(text).lines)
        return replace(screen, showing="real table", real_table=table, alert="")
    record, packed = from_json(text)
    if packed and (games := unpack_screen(packed, record).games):
        return screen.with_new(games)
    # The file does not say how it was shown. Bots alone would play on and open the envelope.
    game = opened(record, projector=not opened(record).humans)
    if game.humans and screen.games:
        last = screen.games[0].in_play()
        game = replace(
            game, sheet=Sheet(last.sheet.level), speed=last.speed, projector=last.projector
        )
    return screen.with_new([game])
