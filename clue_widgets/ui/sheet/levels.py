"""What the sheet shows at each level of help."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from ...deduce import Notes, Odds
from ...model.cards import Card, Deck
from ...model.names import counted
from ...render.markup import Content, Html, tag
from ...render.odds import logic_cells, logic_summary, odds_cells, odds_summary, ruled_out
from ...render.sheet import Cell, Spot, by_hand
from .guesses import fingerprint, score_table
from .pad import Pad, check_marks

LEVELS = {
    "hand": "By hand",
    "check": "Check my marks",
    "logic": "Logic filled in",
    "odds": "Odds",
    "weighted": "Odds, if refuters pick at random",
    "predict": "Predict, then reveal",
}
PENCIL_LEVELS = ("hand", "check")
_NAMED = 4


class Knowledge(Protocol):
    """The part of a View that a sheet needs."""

    @property
    def deck(self) -> Deck: ...
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def seat(self) -> str | None: ...
    @property
    def seen(self) -> Mapping[Card, str]: ...
    @property
    def notes(self) -> Notes: ...


class Filling(NamedTuple):
    """The cells, the cards to strike out, and what is said under the table."""

    cell: Callable[[Card, str], Cell]
    crossed: Collection[str]
    footer: Content
    pencil: bool = False
    """Whether a click on a cell marks it, rather than explains it."""


@lru_cache(maxsize=3)
def odds_of(notes: Notes, weighted: bool = False) -> Odds:
    """Most actions teach a seat nothing, so the last few answers are kept."""
    return notes.odds("random" if weighted else None)


def fill(level: str, known: Knowledge, pad: Pad) -> Filling:
    """The sheet at one level. Raises a ClueError if the deck is too large for that level."""
    if level in PENCIL_LEVELS:
        seen, marks = known.seen, pad.marks.get(known.seat, {})
        cell = by_hand(known.seat, seen, marks)
        if level == "check":
            return _checked(known.notes, marks, cell, seen)
        return Filling(cell, seen, tag("p", "Click a cell to mark it: ✕ no, ✓ yes, ? maybe."), True)
    notes = known.notes
    if level == "predict":
        return _hidden(known, pad)
    why = tag("p", "Click any cell to see why.")
    if level == "logic":
        facts = notes.facts()
        return Filling(logic_cells(facts), ruled_out(notes), (logic_summary(facts), why))
    odds = odds_of(notes, level == "weighted")
    return Filling(odds_cells(odds), ruled_out(notes), (odds_summary(odds), why))


def _checked(
    notes: Notes,
    marks: Mapping[Spot, str],
    pencil: Callable[[Card, str], Cell],
    seen: Collection[str],
) -> Filling:
    deck = notes.deck
    wrong, unproven, more = check_marks(
        marks, notes.facts(), lambda spot: pencil(deck.card(spot[0]), spot[1]).fixed
    )

    def cell(card: Card, holder: str) -> Cell:
        plain = pencil(card, holder)
        for spots, sign, flaw in ((wrong, "!", "wrong"), (unproven, "?", "unproven")):
            if (card, holder) in spots:
                return Cell(plain.symbol + sign, f"{plain.words}, {flaw}", flaw)
        return plain

    def listing(spots: list[Spot], what: str) -> Html:
        links = (
            tag(
                "button.link",
                f"{card}, {holder}",
                data_do=f"{deck.cards.index(card)},{notes.holders.index(holder)}",
            )
            for card, holder in spots[:_NAMED]
        )
        return tag("p", tag("b", what), " Why: " if spots else "", ((link, " ") for link in links))

    footer = (
        listing(wrong, f"{counted(len(wrong), 'mark')} wrong (!)."),
        listing(unproven, f"{counted(len(unproven), 'mark')} unproven (?)."),
        tag("p", tag("b", f"{counted(more, 'more cell')} can be deduced.")),
    )
    return Filling(cell, seen, footer, True)


def _hidden(known: Knowledge, pad: Pad) -> Filling:
    notes, guesses = known.notes, pad.guesses_of(known.seat)
    logic, heat = logic_cells(notes.facts()), odds_cells(odds_of(notes))
    evidence = fingerprint(notes)
    shown = {(guess.card, guess.holder) for guess in guesses if guess.evidence == evidence}

    def cell(card: Card, holder: str) -> Cell:
        return (heat if (card, holder) in shown else logic)(card, holder)

    prompt = tag("p", "Pick an empty cell and guess its chance.")
    return Filling(cell, ruled_out(notes), (prompt, score_table(guesses) if guesses else None))
