"""Reads and checks the settings in an edition file. `editions/standard.toml` explains them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .errors import ClueError
from .looks import KINDS, USUAL_NOUNS, Kind, Look, Noun, own_letters, unlike
from .names import checked_name, fold, look_up, quoted
from .pictures import checked_picture
from .toml_text import Fault, settings_in

FORMAT = 1
MOST_CARDS = 36
MOST_OF_A_KIND: dict[Kind, int] = {"suspect": 12, "weapon": 12, "room": 24}
LONGEST_NAME, LONGEST_TITLE, MOST_SPELLINGS = 30, 60, 8

_TOP = ("format", "title", "kinds", *(f"{kind}s" for kind in KINDS), "board")
_CARD = ("titles", "spellings", "colour", "picture", "replaces")
_ALSO_SPELT = {"color": "colour"}
_TAKEN = {"envelope", "face up", "face down", "a card", "centre", "center"}
_TAKEN |= {"nobody", "no one", "noone", "no body", "none"}
"""Words that case notes or the board need for themselves."""


class Listed(NamedTuple):
    """One card, as the file lists it."""

    name: str
    kind: Kind
    look: Look
    replaces: str = ""


class Contents(NamedTuple):
    """What a file says. `board` has the settings of a board file, if it has a plan."""

    title: str
    cards: tuple[Listed, ...]
    board: Mapping[str, Any] | None


@cache
def shipped_text(name: str) -> str:
    """The file of an edition that comes with the game."""
    path = Path(__file__).with_name("editions") / f"{name.replace(' ', '-')}.toml"
    return path.read_text(encoding="utf-8")


@cache
def shipped_contents(name: str) -> Contents:
    """What that file says."""
    return contents_of(settings_in(shipped_text(name)))


def contents_of(data: dict[str, Any]) -> Contents:
    """The checked settings, or a Fault."""
    if (number := data.get("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise Fault(
            f"This version reads format = {FORMAT}, not {quoted(number)}. "
            "Correct it, or upgrade clue-widgets.",
            "format",
        )
    if "plan" in data and "suspects" not in data:
        raise Fault("This is a board file. In an edition, a plan goes under [board].", "plan")
    _check_keys(data, _TOP)
    _check_placing(data)
    title = " ".join(data["title"].split()) if isinstance(data.get("title"), str) else ""
    is_printable = title.replace("\u200d", "").isprintable()  # That mark joins emoji.
    if not (0 < len(title) <= LONGEST_TITLE and is_printable):
        raise Fault(
            f'Give a title of 1 to {LONGEST_TITLE} characters, as in title = "The Castle", '
            "above the first [heading].",
            "title",
        )
    nouns = _nouns(data.get("kinds", {}))
    cards = [card for kind in KINDS for card in _kind(data.get(f"{kind}s"), kind, nouns[kind])]
    if (count := sum(not card.replaces for card in cards)) > MOST_CARDS:
        raise Fault(f"An edition has up to {MOST_CARDS} cards, and this has {count}.", "rooms")
    _check_apart(cards)
    return Contents(title, _told_apart(cards), _board(data["board"]) if "board" in data else None)


@contextmanager
def at(*keys: str) -> Iterator[None]:
    """Report any mistake as one in this setting."""
    try:
        yield
    except Fault:
        raise
    except ClueError as error:
        raise Fault(str(error), *keys) from None


def _check_keys(table: object, known: Sequence[str], *keys: str) -> None:
    if not isinstance(table, dict):
        raise Fault(f"Give {quoted(keys[-1])} as a table, with any of {', '.join(known)}.", *keys)
    for key in (key for key in table if key not in known):
        with at(*keys, key):
            meant = look_up(key, {name: name for name in known}, "setting")
            raise ClueError(f"Spell {quoted(key)} as {meant}.")


def _check_placing(data: dict[str, Any]) -> None:
    """In TOML, a line belongs to the last [heading] above it, which is easy to forget."""
    for heading, table in data.items():
        for key, value in table.items() if isinstance(table, dict) else ():
            if (
                key in _TOP
                and heading != "board"
                and key not in data
                and isinstance(value, list | str)
            ):
                message = f"Move {key} above the first [heading]. Here it is part of [{heading}]."
                raise Fault(message, heading, key)
            if key in ("plan", "passages") and heading != "board":
                raise Fault(f"Put the heading [board] above {key}.", heading, key)


def _word(value: object, what: str, may_be_empty: bool = False) -> str:
    return "" if may_be_empty and value == "" else checked_name(value, what, LONGEST_NAME)


def _nouns(table: dict[str, Any]) -> dict[Kind, Noun]:
    _check_keys(table, KINDS, "kinds")
    nouns = dict(USUAL_NOUNS)
    for kind, given in ((kind, table[kind]) for kind in KINDS if kind in table):
        given = {"name": given} if isinstance(given, str) else given
        _check_keys(given, Noun._fields, "kinds", kind)
        with at("kinds", kind):
            name = _word(given.get("name", kind), "kind")
            words = {key: _word(given[key], key, key != "plural") for key in given}
        nouns[kind] = nouns[kind]._replace(**{"plural": f"{name}s"} | words)
    if len({fold(noun.plural) for noun in nouns.values()}) < len(KINDS):
        raise Fault("Give each of the three kinds its own name.", "kinds")
    return nouns


def _kind(given: object, kind: Kind, noun: Noun) -> list[Listed]:
    key = f"{kind}s"
    if not isinstance(given, dict | list):
        raise Fault(
            f'List the {noun.plural} under [{key}], each as "Its Name" = {{}}, '
            f'or all together as {key} = ["One", "Another"].',
            key,
        )
    named = [*given.items()] if isinstance(given, dict) else [(n, dict[str, Any]()) for n in given]
    for name, settings in named:
        if kind != "suspect" and isinstance(settings, dict) and "replaces" in settings:
            raise Fault("Only a suspect can replace another.", key, name, "replaces")
    count = sum(not (isinstance(each, dict) and "replaces" in each) for _, each in named)
    if not 2 <= count <= MOST_OF_A_KIND[kind] or len(named) > count + 1:
        spare = " Only one suspect can replace another." * (len(named) > count + 1)
        raise Fault(f"List 2 to {MOST_OF_A_KIND[kind]} {key}, not {len(named):,}.{spare}", key)
    cards = [_card(name, settings, kind, noun) for name, settings in named]
    usual = {f: c.name for c in cards if not c.replaces for f in c.look.forms(c.name)}
    for place, card in enumerate(cards):
        if card.replaces:
            with at(key, card.name, "replaces"):
                cards[place] = card._replace(
                    replaces=look_up(card.replaces, usual, "other suspect")
                )
    return cards


def _card(given: object, settings: Any, kind: Kind, noun: Noun) -> Listed:
    keys = f"{kind}s", str(given)
    with at(*keys):
        name = _word(given, noun.name)
    if isinstance(settings, dict):
        if dotted := [
            key for key, value in settings.items() if isinstance(value, dict) and key not in _CARD
        ]:
            raise Fault(f'Put a name with a full stop in quotes: "{name}.{dotted[0]}".', *keys)
        settings = {_ALSO_SPELT.get(key, key): value for key, value in settings.items()}
    _check_keys(settings, _CARD, *keys)
    values: dict[str, Any] = {}
    for key, value in settings.items():
        with at(*keys, key):
            values[key] = _setting(key, value)
    replaces = values.pop("replaces", "")
    return Listed(name, kind, Look(noun, **values), replaces)


def _setting(key: str, value: object) -> object:
    if key in ("titles", "spellings"):
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, list) or len(names) > MOST_SPELLINGS:
            raise ClueError(f'Give up to {MOST_SPELLINGS} {key}, as in {key} = ["One", "Another"].')
        return tuple(_word(name, key.removesuffix("s")) for name in names)
    if not isinstance(value, str):
        raise ClueError(f"Give {key} as text in quotes, not {quoted(value)}.")
    if key != "colour":
        return checked_picture(value) if key == "picture" else _word(value, "suspect")
    if not (found := re.fullmatch("#?((?:[0-9a-f]{3}){1,2})", value.strip().lower())):
        raise ClueError(f'Give a colour in hex digits, such as "#d2233c", not {quoted(value)}.')
    return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))


def _check_apart(cards: Sequence[Listed]) -> None:
    """Every way to write a card must mean that card alone, in a move and in case notes."""
    meanings: dict[str, Listed] = {}
    for card in cards:
        keys = f"{card.kind}s", card.name
        for form in card.look.forms(card.name):
            bare = " ".join(re.sub(r"[\u2010-\u2015\u2212'‘’]", " ", form).split())
            is_square = card.kind == "room" and re.fullmatch(r"[a-z] ?\d{1,2}", form)
            if bare in _TAKEN or is_square or not bare:
                message = f"{quoted(form)} has another meaning in the game, so cannot name a card."
                raise Fault(message, *keys)
            if (other := meanings.setdefault(bare, card)) is not card:
                if other.kind == card.kind and fold(other.name) == fold(card.name):
                    raise Fault(f"{card.name} is listed twice.", *keys)
                raise Fault(
                    f"{quoted(form)} could mean the {other.kind} {other.name} or the {card.kind} "
                    f"{card.name}. Give each card its own names.",
                    *keys,
                )


def _told_apart(cards: Sequence[Listed]) -> tuple[Listed, ...]:
    """With letters of its own for each card of a kind, and a colour for each suspect."""
    suspects = [card for card in cards if card.kind == "suspect"]
    colours = {card.name: card.look.colour for card in suspects if card.look.colour}
    for card in suspects:
        colours[card.name] = card.look.colour or unlike(colours.values())
    letters: dict[str, str] = {}
    for kind in KINDS:
        names = [card.name for card in cards if card.kind == kind]
        letters.update(zip(names, own_letters(names), strict=True))

    def completed(card: Listed) -> Look:
        colour = colours.get(card.name, card.look.colour)
        return card.look._replace(colour=colour, letters=letters[card.name])

    return tuple(card._replace(look=completed(card)) for card in cards)


def _board(table: dict[str, Any]) -> Mapping[str, Any]:
    _check_keys(table, ("plan", "passages", "rooms"), "board")
    if not isinstance(table.get("plan"), str):
        raise Fault("[board] needs plan = ''' followed by the rows and a closing '''.", "board")
    if not isinstance(table.get("rooms"), dict):
        raise Fault('[board] needs [board.rooms], with lines such as X = "Centre".', "board")
    return table
