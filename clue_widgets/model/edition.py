"""An edition: a title, three kinds of card and perhaps a floor plan, from one TOML file."""

import os
import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from .board import Board, refitted
from .cards import ROOMS, Deck, deck_from
from .drawable import Drawable
from .edition_file import Contents, at, contents_of, shipped_contents, shipped_text
from .errors import BoardError, EditionError
from .names import look_up
from .pictures import is_drawing
from .plan import board_text
from .toml_text import Fault, line_of, settings_in

LARGEST_EDITION = 100_000
"""In bytes, pictures included."""
PLAYED = ("standard", "manor")
SHIPPED = (*PLAYED, "master detective")
"""Codes store these by name, so their cards and plans never change."""

_ADVICE = {
    "[“”‘’]": 'Text goes in "straight quotes".',
    r"\{[^}]*$": "All that is between { and } goes on one line.",
    r"^[^=\[\]\"]+$": 'A card on a line of its own is written "Its Name" = {}.',
    r"[\"'] +[\"']": "Put a comma between the names in a list.",
    "": 'Text goes in "straight quotes", and so does a name with a space or an accent.',
}
"""For a line that is not TOML, by the first pattern that it has."""


@dataclass(frozen=True, repr=False)
class Edition(Drawable):
    """The cards of a game, and where it is played. It is made from the text of an edition file."""

    text: str

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise EditionError(
                "Edition() takes the text of a file. For a path, use Edition.read()."
            )
        if len(self.text.encode(errors="replace")) > LARGEST_EDITION:
            raise EditionError(f"An edition file can be {LARGEST_EDITION:,} bytes at most.")
        _checked(self.text)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Edition":
        """Load an edition file."""
        from ..files.text import read_text

        return cls(read_text(path, LARGEST_EDITION, EditionError))

    @staticmethod
    def named(name: str) -> "Edition":
        """An edition that comes with the game: "standard" or "manor"."""
        return _shipped(look_up(name, {each: each for each in SHIPPED}, "edition"))

    @property
    def title(self) -> str:
        """What the edition calls itself."""
        return _checked(self.text).title

    @cached_property
    def deck(self) -> Deck:
        """Its cards."""
        return deck_from(_checked(self.text).cards)

    @cached_property
    def board(self) -> Board | None:
        """Its own floor plan, or else one of ours that has as many rooms, or else None."""
        if own := _own_board(_checked(self.text)):
            return own
        rooms = len(self.deck.rooms)
        ours = Board.standard() if rooms == len(ROOMS) else _shipped("manor").board
        return refitted(ours, self.deck) if ours and len(ours.deck.rooms) == rooms else None

    def __repr__(self) -> str:
        name = shipped_name(self)
        return f'Edition.named("{name}")' if name else f"<Edition {self.title!r}>"


def shipped_name(edition: Edition) -> str | None:
    """The name of an edition that comes with the game."""
    return next((name for name in SHIPPED if edition.text == shipped_text(name)), None)


def stored(edition: Edition) -> str:
    """As a code or a screen holds it: a name, the whole text, or nothing for the standard one."""
    name = shipped_name(edition)
    return "" if name == "standard" else name or edition.text


def from_stored(text: str) -> Edition:
    """The edition that `stored` wrote."""
    return _shipped(text or "standard") if text in ("", *SHIPPED) else _of_text(text)


@lru_cache(maxsize=16)
def with_spare(edition: Edition) -> Deck | None:
    """The deck with its spare suspect in play, if it has one."""
    cards = _checked(edition.text).cards
    return deck_from(cards, spare=True) if any(card.replaces for card in cards) else None


def has_cards(edition: Edition, deck: Deck) -> bool:
    """Whether a deck has just the cards of an edition, with or without its spare suspect."""
    return any(each and each.kinds == deck.kinds for each in (edition.deck, with_spare(edition)))


def recognised(deck: Deck, edition: Edition | None = None) -> Deck:
    """The deck of this edition, or of one of ours, if it has just these cards. Or else `deck`."""
    for each in (edition,) if edition else map(_shipped, SHIPPED):
        for known in (each.deck, with_spare(each)):
            if known and known.kinds == deck.kinds:
                return known
    return recognised(deck) if edition else deck


_of_text = lru_cache(maxsize=16)(Edition)


@cache
def _shipped(name: str) -> Edition:
    return Edition(shipped_text(name))


@lru_cache(maxsize=16)
def _checked(text: str) -> Contents:
    for name in SHIPPED:
        if text == shipped_text(name):
            return shipped_contents(name)
    try:
        data = settings_in(text)
    except ValueError as error:
        raise _not_toml(text, str(error)) from None
    try:
        contents = contents_of(data)
        _check_drawings(contents)
        _own_board(contents)
    except Fault as fault:
        line = line_of(text, fault.keys, fault.row)
        raise EditionError(f"Line {line}: {fault}", line) from None
    return contents


def _not_toml(text: str, message: str) -> EditionError:
    lines = text.rstrip().split("\n")
    cause, _, where = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", where)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    advice = next(
        (words for sign, words in _ADVICE.items() if re.search(sign, lines[line - 1])), ""
    )
    if "overwrite" in cause or "twice" in cause or "Duplicate" in cause:
        cause, advice = "Something is set twice", "Give each card and setting once."
    return EditionError(
        f"Line {line}: This is not valid TOML. {cause or message}. {advice}".strip(), line
    )


def _check_drawings(contents: Contents) -> None:
    ours = [card for name in PLAYED for card in shipped_contents(name).cards]
    for name, kind, look, _ in contents.cards:
        if is_drawing(look.picture):
            names = [card.look.picture for card in ours if card.kind == kind]
            with at(f"{kind}s", name, "picture"):
                drawings = {each.replace("-", " "): each for each in names}
                look_up(look.picture, drawings, f"drawing of a {kind} called")


def _own_board(contents: Contents) -> Board | None:
    if contents.board is None:
        return None
    try:
        return Board(board_text(contents.board), deck_from(contents.cards))
    except BoardError as error:
        message = str(error).replace("[rooms]", "[board.rooms]")
        raise Fault(message, "board", *error.keys, row=error.row) from None
