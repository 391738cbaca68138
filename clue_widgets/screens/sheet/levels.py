"""What the sheet shows at each level of help."""

from collections.abc import Callable, Collection, Mapping
from itertools import product
from typing import NamedTuple

from ...deduce import Notes, Odds, OverBudget
from ...deduce.notes import ByDeals, by_deals
from ...model.cards import Card
from ...model.errors import ClueError
from ...model.memo import recent
from ...model.names import counted
from ...render.markup import Content, Html, tag
from ...render.odds import logic_cells, logic_summary, odds_cells, odds_summary, ruled_out
from ...render.sheet import Cell, Spot, by_hand
from .guesses import score_table, scored
from .state import PENCIL_LEVELS, Knowledge, Level, Sheet

LEVELS: dict[Level, str] = {
    "hand": "By hand",
    "check": "Check my marks",
    "logic": "Logic filled in",
    "odds": "Odds",
    "weighted": "Odds, if refuters pick at random",
    "predict": "Predict, then reveal",
}
PROJECTOR_LEVELS: dict[Level, str] = {**LEVELS, "ask": "Ask the class"}
_WHY = tag("p", "Click any cell to see why.")


class Filling(NamedTuple):
    """The cells, the cards to strike out, and what is said under the table."""

    cell: Callable[[Card, str], Cell]
    crossed: Collection[str]
    footer: Content


@recent(3, own_size=1)
def odds_of(notes: Notes, weighted: bool = False) -> Odds:
    """Most actions teach a seat nothing, so the last few answers are kept."""
    return notes.odds("random" if weighted else None)


def fill(sheet: Sheet, known: Knowledge) -> Filling:
    """The sheet at its level or, if the deck is too large for that, at a simpler one."""
    try:
        return _fill(sheet.level, sheet, known)
    except ClueError as error:
        simpler = _fill("logic" if isinstance(error, OverBudget) else "hand", sheet, known)
        return simpler._replace(footer=(tag("p.refusal", str(error)), simpler.footer))


def _fill(level: Level, sheet: Sheet, known: Knowledge) -> Filling:
    if level in PENCIL_LEVELS:
        seen, marks = known.seen, sheet.marks_of(known.seat)
        cell = by_hand(known.seat, seen, marks)
        if level == "check":
            return _checked(known.notes, marks, cell, seen)
        return Filling(cell, seen, tag("p", "Click a cell to mark it: ✕ no, ✓ yes, ? maybe."))
    if level == "predict":
        return _hidden(sheet, known)
    if level == "ask":
        asking = tag("p", "Click any cell to ask a live class for its chance.")
        return _deduced("logic", by_deals(known.notes))._replace(footer=asking)
    if level == "weighted":  # A line that rules out no deal may still change the weights.
        return _weighted(known.notes)
    return _deduced(level, by_deals(known.notes))


@recent(2, own_size=1)
def _deduced(level: Level, key: ByDeals) -> Filling:
    if level == "odds":
        return _with_odds(key.notes.odds())
    facts = key.notes.facts()
    return Filling(logic_cells(facts), ruled_out(key.notes), (logic_summary(facts), _WHY))


@recent(2, own_size=1)
def _weighted(notes: Notes) -> Filling:
    return _with_odds(odds_of(notes, True))


def _with_odds(odds: Odds) -> Filling:
    """It keeps only the cells, since the counting behind them is far larger."""
    notes, shade = odds.notes, odds_cells(odds)
    cells = {spot: shade(*spot) for spot in product(notes.deck.cards, notes.holders)}
    return Filling(lambda *spot: cells[spot], ruled_out(notes), (odds_summary(odds), _WHY))


def _checked(
    notes: Notes,
    marks: Mapping[Spot, str],
    pencil: Callable[[Card, str], Cell],
    seen: Collection[str],
) -> Filling:
    deck, facts = notes.deck, notes.facts()

    def is_open(spot: Spot) -> bool:
        return not pencil(deck.card(spot[0]), spot[1]).fixed

    claims = {s: mark == "yes" for s, mark in marks.items() if mark != "maybe" and is_open(s)}
    wrong = [spot for spot, claim in claims.items() if spot in facts and facts[spot] != claim]
    unproven = [spot for spot in claims if spot not in facts]
    more = sum(spot not in claims and is_open(spot) for spot in facts)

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
                data_do=f"why:{deck.cards.index(card)},{notes.holders.index(holder)}",
            )
            for card, holder in spots
        )
        return tag("p", tag("b", what), " Why: " if spots else "", ((link, " ") for link in links))

    footer = (
        listing(wrong, f"{counted(len(wrong), 'mark')} wrong (!)."),
        listing(unproven, f"{counted(len(unproven), 'mark')} unproven (?)."),
        tag("p", tag("b", f"{counted(more, 'more cell')} can be deduced.")),
    )
    return Filling(cell, seen, footer)


def _hidden(sheet: Sheet, known: Knowledge) -> Filling:
    notes, shown = known.notes, sheet.guessed(known)
    logic, heat = logic_cells(notes.facts()), odds_cells(odds_of(notes))

    def cell(card: Card, holder: str) -> Cell:
        return (heat if (card, holder) in shown else logic)(card, holder)

    footer = [tag("p", "Pick an empty cell and guess its chance.")]
    if guesses := scored(sheet.guesses, notes):
        plot = tag("button.link", "Calibration plot", data_do="overlay:calibration")
        footer = [tag("p", "Pick an empty cell. ", plot), score_table(guesses)]
    return Filling(cell, ruled_out(notes), footer)
