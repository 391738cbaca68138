"""The page's address: what a link asks for, and the link that brings a screen back."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from ...model.cards import spellings
from ...model.errors import ClueError
from ...model.names import fold, look_up
from ...model.options import deck_of
from ...session.codes import from_code, to_code
from ...session.driver import SPEEDS
from .. import deal
from ..game.state import OpenGame, opened
from ..puzzle.link import CHOOSE, asked_puzzle, puzzle_query
from ..puzzle.state import OpenPuzzle, Puzzles
from ..real_table.state import RealTable
from ..real_table.update import with_cards_of
from ..sheet.levels import LEVELS, PROJECTOR_LEVELS
from ..start import StartForm
from ..state import Screen
from . import older
from .packed import pack_screen, unpack_screen

_WRITTEN = ("game", "table", "puzzle", "sheet", "speed", "projector", "seat", "screen", "more")
KEYS = (*deal.KEYS, *older.KEYS, *_WRITTEN)
"""The app's own parameters. Any other, such as a login token, is never read or passed on."""

LONGEST_QUERY = 1500
"""It leaves room under 2,000 characters for the path and a token. The rest goes after a #."""

_CUT_OFF = "It is cut off at the #. Copy all of it again."


def to_address(screen: Screen) -> str:
    """What follows the question mark. `screen=` holds whatever the plain parameters cannot."""
    plain, record, stored = _plain(screen), None, replace(screen, refusal="", alert="")
    if screen.showing == "game":
        record = screen.games[0].record
        usual = Screen("game", (_shown_as(opened(record), plain),))
    elif screen.showing == "real table":
        usual = Screen("real table")
        table = screen.real_table
        rest = replace(table, lines=(), edition="") if table.lines else table
        stored = replace(stored, real_table=rest)
    elif screen.showing == "puzzle":
        first = screen.puzzles.on_screen
        usual = Screen("puzzle", puzzles=Puzzles((OpenPuzzle(first.recipe),) if first else ()))
    else:
        usual = Screen()
    query = plain if stored == usual else plain | {"screen": pack_screen(stored, record)}
    fragment: dict[str, str] = {}
    for key in ("screen", "game", "table", "puzzle"):
        if key in query and len(urlencode(query)) > LONGEST_QUERY:
            fragment[key] = query.pop(key)
    if fragment:
        return f"{urlencode(query | {'more': 1})}#{urlencode(fragment)}"
    return urlencode(query)


def needs_fragment(query: str) -> bool:
    """Whether an address goes on after a #, where only the page can read it."""
    return "more" in dict(parse_qsl(query))


def is_link(address: str) -> bool:
    """Whether an address asks for anything."""
    return bool(_own_parameters(address))


def from_address(address: str, fresh_seed: int) -> Screen:
    """The screen that an address asks for. If its game or notes cannot be read, a ClueError."""
    asked = _own_parameters(address)
    cut_off = "more" in asked and not address.partition("#")[2]
    if cut_off and not asked.keys() & {"game", "table", "puzzle"}:
        raise ClueError(_CUT_OFF)
    screen = _asked_for(asked, fresh_seed)
    try:
        if "screen" in asked:
            return _restored(screen, asked)
        if cut_off:
            raise ClueError(_CUT_OFF)
        return older.with_extras(screen, asked)
    except ClueError as error:
        return replace(screen, alert=f"Part of this link could not be read. {error}")


def _own_parameters(address: str) -> dict[str, str]:
    pairs = parse_qsl(address.removeprefix("?").replace("#", "&"))
    return {key: value.strip() for key, value in pairs if key in KEYS}


def _plain(screen: Screen) -> dict[str, str]:
    if screen.showing == "real table":
        return {"table": screen.real_table.packed if screen.real_table.lines else "1"}
    if screen.showing == "start":
        return {}
    if screen.showing == "puzzle":
        first = screen.puzzles.on_screen
        return puzzle_query(first.recipe) if first else {"puzzle": CHOOSE}
    game = screen.games[0]
    query = {"game": to_code(game.record), "sheet": game.sheet.level, "speed": game.speed}
    if game.projector:
        query["projector"] = "1"
        query |= {"seat": game.seat} if game.seat and game.seat in game.revealed else {}
    return query


def _asked_for(asked: Mapping[str, str], fresh_seed: int) -> Screen:
    if table := asked.get("table"):
        notes = RealTable() if table == "1" else RealTable.unpacked(table)
        if table == "1" and "edition" in asked:
            notes = with_cards_of(notes, deal.asked_edition(asked["edition"]))
        return Screen("real table", real_table=notes)
    if word := asked.get("puzzle"):
        puzzles = (
            Puzzles() if fold(word) == CHOOSE else Puzzles().at(asked_puzzle(asked, fresh_seed))
        )
        return Screen("puzzle", puzzles=puzzles)
    projector = _is_on(asked.get("projector", "0"))
    if "game" in asked:
        record = from_code(asked["game"])
    elif projector or asked.keys() & set(deal.KEYS):
        record = deal.asked_game(asked, projector, fresh_seed)
    else:
        level = deal.one_of(asked.get("sheet", "hand"), LEVELS, "sheet level")
        speed = deal.one_of(asked.get("speed", "normal"), SPEEDS, "speed")
        return Screen(start=StartForm(level=level, speed=speed))
    return Screen("game", (_shown_as(opened(record, projector), asked),))


def _shown_as(game: OpenGame, asked: Mapping[str, str]) -> OpenGame:
    changes: dict[str, Any] = {}
    if "sheet" in asked:
        level = deal.one_of(asked["sheet"], PROJECTOR_LEVELS, "sheet level")
        changes["sheet"] = replace(game.sheet, level=level)
    if "speed" in asked:
        changes["speed"] = deal.one_of(asked["speed"], SPEEDS, "speed")
    if "projector" in asked:
        changes["projector"] = _is_on(asked["projector"])
    game = replace(game, **changes)
    if "seat" in asked:
        known = spellings(game.players, deck_of(game.record.setup.rules))
        seat = look_up(asked["seat"], known, "player")
        return game.seen_by(seat) if game.chooses_seat else game
    return game


def _restored(plain: Screen, asked: Mapping[str, str]) -> Screen:
    """The packed screen, with any plain parameter that someone has since edited."""
    screen = unpack_screen(asked["screen"], plain.games[0].record if plain.games else None)
    if screen.showing != plain.showing:
        raise ClueError("Its screen belongs to another link.")
    if screen.showing == "game":
        written = _plain(screen)
        edited = {key: value for key, value in asked.items() if written.get(key) != value}
        return screen.with_game(_shown_as(screen.games[0], edited))
    if screen.showing == "real table":
        table, notes = screen.real_table, plain.real_table
        table = replace(table, lines=notes.lines, edition=notes.edition or table.edition)
        return replace(screen, real_table=table)
    if first := plain.puzzles.on_screen:
        return replace(screen, puzzles=screen.puzzles.at(first.recipe))
    return screen


def _is_on(word: str) -> bool:
    return fold(word) not in ("0", "no", "off", "false")
