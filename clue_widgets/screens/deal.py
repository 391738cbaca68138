"""The new game that a link asks for: its seed, players, bots, rules, cards, deal and turn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import TypeVar

from ..model.cards import Deck, standard_deck
from ..model.edition import Edition, shipped_name
from ..model.errors import SetupError
from ..model.names import fold, look_up, quoted
from ..model.options import STANDARD, Rules
from ..model.seeds import LARGEST_SEED
from ..rules.setup import characters, seat_players
from ..session.game import Game, record_of
from ..session.history import GameRecord
from ..session.packing import pack, unpack
from ..session.schema import LATEST_FORMAT
from .choices import RulesForm, for_two

Word = TypeVar("Word", bound=str)

KEYS = ("seed", "players", "bots", "rules", "deck", "turn", "edition", "face_down", "deal")
_MOST_TURNS, _USUAL_SEATS = 200, 4
_FLAGS = [
    field.name for field in fields(Rules) if field.name not in ("deck", "edition", "face_down")
]


def parse_seed(text: str, fresh_seed: int) -> int:
    """A seed as a person types it. Blank means a fresh deal."""
    return _number(text, "A seed", LARGEST_SEED) if text.strip() else fresh_seed


def one_of(name: str, choices: Iterable[Word], what: str) -> Word:
    """The choice that a word of a link means."""
    return look_up(name, {fold(choice): choice for choice in choices}, what)


def asked_table(asked: Mapping[str, str]) -> tuple[tuple[str, ...], Rules]:
    """The players and the rules."""
    rules = _rules(asked)
    seats = asked.get("players", str(min(_USUAL_SEATS, len(characters(rules)))))
    given = int(seats) if seats.isdecimal() and len(seats) < 3 else seats.split(",")
    if len(players := seat_players(given, rules)) == 2 and not asked.keys() & {"face_down", "deck"}:
        rules = for_two(rules)
    return players, rules


def table_query(players: Sequence[str], rules: Rules) -> dict[str, str]:
    """What `asked_table` reads as these players and rules, if a start screen offers them."""
    query = {"players": ",".join(players)}
    if rules.deck:
        query["deck"] = "x".join(str(len(kind)) for kind in rules.deck.kinds)
    if rules.face_down or len(players) == 2:
        query["face_down"] = str(rules.face_down)
    if rules.edition != STANDARD:
        name = shipped_name(rules.edition)
        query["edition"] = name or pack("E", rules.edition.text, number=LATEST_FORMAT)
    on, usual = RulesForm.of(rules).options, RulesForm.of(Rules()).options
    words = [flag if flag in on else f"no_{flag}" for flag in _FLAGS if flag in on ^ usual]
    return query | ({"rules": ",".join(words)} if words else {})


def asked_game(asked: Mapping[str, str], projector: bool, fresh_seed: int) -> GameRecord:
    """A game of bots. Unless it is for a projector, the visitor has the seat that is to move."""
    (players, rules), bots = asked_table(asked), asked.get("bots", "novice")
    seed = parse_seed(asked.get("seed", ""), fresh_seed)
    game = Game(players, seed, rules, bots, asked.get("deal"))
    game.run(_number(asked.get("turn", "0"), "turn", _MOST_TURNS))
    return record_of(game).without_bot(None if projector else game.to_act)


def _number(text: str, what: str, most: int) -> int:
    text = text.strip()
    if not (text.isdecimal() and len(text) <= len(str(most)) and int(text) <= most):
        raise SetupError(f"{what} is a whole number from 0 to {most:,}, not {quoted(text)}.")
    return int(text)


def asked_edition(text: str) -> Edition:
    """An edition by its name, or as `table_query` has packed it."""
    is_packed = text.startswith(f"E{LATEST_FORMAT}-")
    return Edition(unpack("E", text, str, "packed edition")) if is_packed else Edition.named(text)


def deck_sizes(text: str) -> tuple[int, int, int]:
    """The three numbers of a small deck, such as 3x3x3."""
    sizes = [_number(size, "Each part of deck=3x3x3", 9) for size in text.split("x")]
    if len(sizes) != 3:
        raise SetupError(f"Give a deck as three sizes, such as 3x3x3, not {quoted(text)}.")
    return sizes[0], sizes[1], sizes[2]


def _rules(asked: Mapping[str, str]) -> Rules:
    words = {"classic": None} | dict.fromkeys([*_FLAGS, *(f"no_{flag}" for flag in _FLAGS)])
    named = [one_of(word, words, "rule") for word in asked.get("rules", "").split(",") if word]
    options: dict[str, object] = {
        word.removeprefix("no_"): not word.startswith("no_") for word in named if word != "classic"
    }
    options["face_down"] = _number(asked.get("face_down", "0"), "face_down", 99)
    if "edition" in asked:
        options["edition"] = edition = asked_edition(asked["edition"])
        options.setdefault("board", edition.board is not None)
    if "deck" in asked:
        sizes = deck_sizes(asked["deck"])
        suspects = standard_deck(bool(options.pop("orchid", False))).suspects
        deck = Deck(*sizes)
        options |= {"board": False, "deck": Deck(suspects[: sizes[0]], deck.weapons, deck.rooms)}
    return (Rules.classic if "classic" in named else Rules)(**options)  # type: ignore[arg-type]
