"""The page's address: what a link asks for, and the link that brings a visitor back."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from ..deduce import ENVELOPE
from ..deduce.casebook import Casebook
from ..model.cards import Deck, spellings, standard_deck
from ..model.errors import ClueError, SaveError, SetupError
from ..model.names import fold, look_up, quoted
from ..model.options import Rules
from ..session.game import LARGEST_SEED, Game
from ..session.packing import pack, unpack
from .sheet.guesses import Guess
from .sheet.levels import LEVELS
from .sheet.pad import Pad
from .sitting import Sitting

SPEEDS = {"paused": 1.0, "slow": 1.8, "normal": 1.0, "fast": 0.35, "instant": 0.0}
"""How long the bots take at each setting, as a multiple of normal."""

_NEW_GAME = ("seed", "players", "bots", "rules", "deck", "turn")
_KEPT = ("game", "marks", "original", "earlier", "table", "notes")
KEYS = (*_NEW_GAME, *_KEPT, "sheet", "speed", "projector", "seat")
"""The app's own parameters. Any other, such as a login token, is never read or passed on."""

_MOST_TURNS = 200


class _Marks(NamedTuple):
    marks: list[tuple[str | None, str, str, Literal["no", "yes", "maybe"]]]
    guesses: list[Guess]


class Setting(NamedTuple):
    """How a game is shown."""

    sheet: str = "hand"
    speed: str = "normal"
    projector: bool = False
    seat: str | None = None
    """Whose knowledge the projector shows. None is the spectator."""


PROJECTOR = Setting("odds", "paused", projector=True)


class Request(NamedTuple):
    """What a link asks for. With no sitting and no table, that is the start screen."""

    sitting: Sitting | None = None
    setting: Setting = Setting()
    table: bool = False
    casebook: Casebook | None = None
    earlier: Sitting | None = None
    """A game that waits on the shelf."""
    warning: str = ""


def parse_seed(text: str) -> int | None:
    """A seed as a person types it. Blank means a random deal."""
    return _number(text, "A seed", LARGEST_SEED) if text.strip() else None


def parse_query(query: str) -> Request:
    """Read the part of an address after the question mark. A bad one raises a ClueError."""
    asked = {key: value.strip() for key, value in parse_qsl(query.removeprefix("?")) if key in KEYS}
    request = _main_request(asked)
    try:
        if (sitting := request.sitting) and "marks" in asked:
            sitting.pad = _pad(asked["marks"], sitting.game)
        if sitting and "original" in asked:
            sitting.original = _unshelved(asked["original"])
        if "earlier" in asked:
            request = request._replace(earlier=_unshelved(asked["earlier"]))
        if "notes" in asked and not request.table:
            request = request._replace(casebook=_casebook(asked["notes"]))
    except ClueError as error:
        return request._replace(warning=f"Part of this link could not be read. {error}")
    return request


def game_query(sitting: Sitting, setting: Setting) -> str:
    """The query that brings back this game, its marks and how it is shown."""
    query = {"game": sitting.game.code}
    if any(sitting.pad.marks.values()) or sitting.pad.guesses:
        query["marks"] = _packed(sitting.pad)
    first = sitting
    while first.original:
        first = first.original
    if first is not sitting:
        query["original"] = _shelved(first)
    query |= {"sheet": setting.sheet, "speed": setting.speed}
    if setting.projector:
        query |= {"projector": "1"} | ({"seat": setting.seat} if setting.seat else {})
    return urlencode(query)


def table_query(casebook: Casebook | None) -> str:
    """The query that brings back the real-table screen."""
    return f"table={_packed_notes(casebook) if casebook else 1}"


def shelf_query(earlier: Sitting | None, casebook: Casebook | None) -> str:
    """What to append to a query, to keep a game and some notes that are not on screen."""
    game = f"&earlier={_shelved(earlier)}" if earlier else ""
    return game + (f"&notes={_packed_notes(casebook)}" if casebook else "")


def _main_request(asked: Mapping[str, str]) -> Request:
    if table := asked.get("table"):
        return Request(table=True, casebook=None if table == "1" else _casebook(table))
    projector = fold(asked.get("projector", "0")) not in ("0", "no", "off", "false")
    usual = PROJECTOR if projector else Setting()
    setting = Setting(
        _one_of(asked.get("sheet", usual.sheet), LEVELS, "sheet level"),
        _one_of(asked.get("speed", usual.speed), SPEEDS, "speed"),
        projector,
    )
    if not (projector or asked.keys() & {"game", *_NEW_GAME}):
        return Request(setting=setting)
    game = Game.from_code(asked["game"]) if "game" in asked else _new_game(asked, projector)
    if "seat" in asked:
        setting = setting._replace(seat=look_up(asked["seat"], spellings(game.players), "player"))
    return Request(Sitting.of(game), setting)


def _shelved(sitting: Sitting) -> str:
    return f"{sitting.game.code}.{_packed(sitting.pad)}"


def _unshelved(text: str) -> Sitting:
    code, _, marks = text.partition(".")
    sitting = Sitting.of(Game.from_code(code))
    sitting.pad = _pad(marks, sitting.game)
    return sitting


def _packed_notes(casebook: Casebook) -> str:
    return pack("T", (str(casebook.base), list(map(str, casebook.entries))))


def _casebook(text: str) -> Casebook:
    header, entries = unpack("T", text, tuple[str, list[str]], "table's record")
    return Casebook.parse("\n".join([header, *entries]))


def _number(text: str, what: str, most: int) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) <= len(str(most)) and int(text) <= most):
        raise SetupError(f"{what} is a whole number from 0 to {most:,}, not {quoted(text)}.")
    return int(text)


def _one_of(name: str, choices: Mapping[str, object], what: str) -> str:
    return look_up(name, {fold(choice): choice for choice in choices}, what)


def _new_game(asked: Mapping[str, str], projector: bool) -> Game:
    """A game against bots, in which the visitor has the seat that is to move."""
    seats = asked.get("players", "4")
    players = int(seats) if seats.isdecimal() and len(seats) < 3 else seats.split(",")
    bots, rules = asked.get("bots", "novice"), _rules(asked)
    game = Game(players, parse_seed(asked.get("seed", "")), rules, bots)
    turns = _number(asked.get("turn", "0"), "turn", _MOST_TURNS)
    game.run(turns)
    return game if projector else for_a_visitor(game)


def for_a_visitor(game: Game) -> Game:
    """A copy of a game of bots, with the seat that is to act left free for a human."""
    bots = {player: bot for player, bot in game.bots.items() if player != game.to_act}
    return Game._from_story(replace(game._story(), bots={p: bot.name for p, bot in bots.items()}))


def _rules(asked: Mapping[str, str]) -> Rules:
    flags = [field.name for field in fields(Rules) if field.name != "deck"]
    words = {"classic": None} | dict.fromkeys([*flags, *(f"no_{flag}" for flag in flags)])
    named = [_one_of(word, words, "rule") for word in asked.get("rules", "").split(",") if word]
    options: dict[str, object] = {
        word.removeprefix("no_"): not word.startswith("no_") for word in named if word != "classic"
    }
    if "deck" in asked:
        sizes = [_number(size, "Each part of deck=3x3x3", 9) for size in asked["deck"].split("x")]
        if len(sizes) != 3:
            raise SetupError(
                f"Give a deck as three sizes, such as 3x3x3, not {quoted(asked['deck'])}."
            )
        suspects = standard_deck(bool(options.pop("orchid", False))).suspects
        deck = Deck(*sizes)
        options |= {"board": False, "deck": Deck(suspects[: sizes[0]], deck.weapons, deck.rooms)}
    return (Rules.classic if "classic" in named else Rules)(**options)  # type: ignore[arg-type]


def _packed(pad: Pad) -> str:
    marks = [
        (seat, str(card), holder, mark)
        for seat, sheet in pad.marks.items()
        for (card, holder), mark in sheet.items()
    ]
    return pack("M", (marks, pad.guesses))


def _pad(text: str, game: Game) -> Pad:
    marks, guesses = unpack("M", text, _Marks, "set of marks")
    cards, holders = game.view().deck.cards, (*game.players, ENVELOPE)
    spots = [mark[1:3] for mark in marks] + [(guess.card, guess.holder) for guess in guesses]
    if not all(card in cards and holder in holders for card, holder in spots):
        raise SaveError("These marks belong to another game.")
    pad = Pad(guesses=guesses)
    for seat, card, holder, mark in marks:
        pad.marks.setdefault(seat, {})[card, holder] = mark
    return pad
