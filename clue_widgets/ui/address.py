"""The page's address: what a link asks for, and the link that brings a visitor back."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode

from ..deduce import ENVELOPE
from ..deduce.casebook import Casebook
from ..model.cards import Deck, spellings, standard_deck
from ..model.errors import ClueError, SaveError, SetupError
from ..model.names import fold, look_up, quoted
from ..model.options import Rules
from ..session.game import Game
from ..session.packing import pack, unpack
from .sheet.guesses import Guess
from .sheet.levels import LEVELS
from .sheet.pad import Pad
from .sitting import Sitting

SPEEDS = {"paused": 1.0, "slow": 1.8, "normal": 1.0, "fast": 0.35, "instant": 0.0}
"""How long the bots take at each setting, as a multiple of normal."""

_NEW_GAME = ("seed", "players", "bots", "rules", "deck", "turn")
KEYS = (*_NEW_GAME, "game", "marks", "original", "sheet", "speed", "projector", "seat", "table")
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


class Request(NamedTuple):
    """What a link asks for. With no sitting and no table, that is the start screen."""

    sitting: Sitting | None = None
    setting: Setting = Setting()
    table: bool = False
    casebook: Casebook | None = None
    warning: str = ""


def parse_seed(text: str) -> int | None:
    """A seed as a person types it. Blank means a random deal."""
    return _number(text, "A seed", 2**64 - 1) if text.strip() else None


def parse_query(query: str) -> Request:
    """Read the part of an address after the question mark. A bad one raises a ClueError."""
    asked = {key: value.strip() for key, value in parse_qsl(query.removeprefix("?")) if key in KEYS}
    if table := asked.get("table"):
        if table == "1":
            return Request(table=True)
        header, lines = unpack("T", table, tuple[str, list[str]], "table's record")
        return Request(table=True, casebook=Casebook.of_lines(header, lines))
    projector = fold(asked.get("projector", "0")) not in ("0", "no", "off", "false")
    if not (projector or asked.keys() & {"game", *_NEW_GAME}):
        return Request()
    game = Game.from_code(asked["game"]) if "game" in asked else _new_game(asked, projector)
    setting = Setting(
        _one_of(asked.get("sheet", "odds" if projector else "hand"), LEVELS, "sheet level"),
        _one_of(asked.get("speed", "paused" if projector else "normal"), SPEEDS, "speed"),
        projector,
        look_up(asked["seat"], spellings(game.players), "player") if "seat" in asked else None,
    )
    sitting, warning = Sitting.of(game), ""
    try:
        if "marks" in asked:
            sitting.pad = _pad(asked["marks"], game)
        if "original" in asked:
            code, _, marks = asked["original"].partition(".")
            sitting.original = Sitting.of(Game.from_code(code))
            sitting.original.pad = _pad(marks, sitting.original.game)
    except ClueError as error:
        warning = f"The game is back, but part of the link is not. {error}"
    return Request(sitting, setting, warning=warning)


def game_query(sitting: Sitting, setting: Setting) -> str:
    """The query that brings back this game, its marks and how it is shown."""
    query = {"game": sitting.game.code}
    if any(sitting.pad.marks.values()) or sitting.pad.guesses:
        query["marks"] = _packed(sitting.pad)
    first = sitting
    while first.original:
        first = first.original
    if first is not sitting:
        query["original"] = f"{first.game.code}.{_packed(first.pad)}"
    query |= {"sheet": setting.sheet, "speed": setting.speed}
    if setting.projector:
        query |= {"projector": "1"} | ({"seat": setting.seat} if setting.seat else {})
    return urlencode(query)


def table_query(casebook: Casebook | None) -> str:
    """The query that brings back the real-table screen."""
    if not casebook:
        return "table=1"
    return "table=" + pack("T", (str(casebook.base), list(map(str, casebook.entries))))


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
    players = seats.split(",") if "," in seats else _number(seats, "players", 99)
    bots, rules = asked.get("bots", "novice"), _rules(asked)
    game = Game(players, parse_seed(asked.get("seed", "")), rules, bots)
    turns = _number(asked.get("turn", "0"), "turn", _MOST_TURNS)
    game.run(turns)
    if projector:
        return game
    seated = {player: bots for player in game.players if player != game.to_act}
    visitors = Game(players, game.reveal().seed, rules, seated)
    for action in game.history:
        visitors.apply(action)
    return visitors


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
