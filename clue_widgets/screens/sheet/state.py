"""What people have written on the clue sheet, and what an intent does to it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol, cast

from msgspec.structs import replace

from ...deduce import Notes
from ...model.cards import Card, Deck
from ...render.sheet import Spot
from ..parts import Value
from ..picture import Intent
from .guesses import Guess, fingerprint, new_guess

Level = Literal["hand", "check", "logic", "odds", "weighted", "predict", "ask"]
PENCIL_LEVELS = ("hand", "check")
VERBS = ("level", "cell", "why", "guess")

Sign = Literal["no", "yes", "maybe"]
NEXT_SIGN: dict[str | None, Sign] = {None: "no", "no": "yes", "yes": "maybe"}


class Knowledge(Protocol):
    """The part of a View that a sheet needs."""

    @property
    def deck(self) -> Deck: ...
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def holders(self) -> tuple[str, ...]: ...
    @property
    def seat(self) -> str | None: ...
    @property
    def seen(self) -> Mapping[Card, str]: ...
    @property
    def notes(self) -> Notes: ...


class Mark(NamedTuple):
    """A pencil mark on one seat's sheet."""

    seat: str | None
    card: str
    holder: str
    sign: Sign


class Sheet(Value, frozen=True):
    """Every seat's marks and guesses. Only one seat's ever reach a picture."""

    level: Level = "hand"
    marks: tuple[Mark, ...] = ()
    guesses: tuple[Guess, ...] = ()
    selected: Spot | None = None
    """The cell that is being explained."""

    def marks_of(self, seat: str | None) -> dict[Spot, str]:
        """One seat's marks."""
        return {(mark.card, mark.holder): mark.sign for mark in self.marks if mark.seat == seat}

    def guessed(self, known: Knowledge) -> dict[Spot, Guess]:
        """The guesses that were made on just this evidence, in this game."""
        key = (known.seat, fingerprint(known.notes))
        return {(g.card, g.holder): g for g in self.guesses if (g.seat, g.evidence) == key}


def spot_of(where: str, known: Knowledge) -> Spot:
    """The cell that a click reports as "row,column"."""
    row, column = map(int, where.split(","))
    return str(known.deck.cards[row]), known.holders[column]


def update_sheet(sheet: Sheet, intent: Intent, known: Knowledge) -> Sheet:
    """The sheet after an intent with one of `VERBS`."""
    verb, _, detail = intent.do.partition(":")
    if verb == "level":
        return replace(sheet, level=cast(Level, detail or intent.value), selected=None)
    if verb == "guess":
        assert sheet.selected
        guess = new_guess(known.notes, *sheet.selected, intent.value)
        return replace(sheet, guesses=(*sheet.guesses, guess))
    spot = spot_of(detail, known)
    if verb == "why" or sheet.level not in PENCIL_LEVELS:
        return replace(sheet, selected=spot)
    if spot[0] in known.seen or spot[1] == known.seat:
        return sheet
    others = tuple(mark for mark in sheet.marks if mark[:3] != (known.seat, *spot))
    sign = NEXT_SIGN.get(sheet.marks_of(known.seat).get(spot))
    return replace(sheet, marks=(*others, Mark(known.seat, *spot, sign)) if sign else others)
