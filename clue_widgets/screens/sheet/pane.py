"""The picture of one seat's sheet, and the explanation of its selected cell."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ...deduce import Notes, Proof, percent
from ...deduce.guessing import how_likely, naive_chance
from ...model.errors import ClueError
from ...model.memo import recent
from ...render.markup import Content, Html, tag
from ...render.odds import fitting_deals, proof_steps
from ...render.sheet import sheet as grid
from ..parts import overlay
from ..picture import Box, Field, Panel, box, panel
from .guesses import calibration, comparison, guess_form, scored
from .levels import LEVELS, PROJECTOR_LEVELS, fill, odds_of
from .state import Knowledge, Level, Sheet

_grid = recent(1)(grid)


class Explanation(NamedTuple):
    """The overlay for the selected cell, and the turns that it rests on."""

    overlay: Panel
    cited: Collection[int] = ()


def sheet_pane(
    sheet: Sheet,
    known: Knowledge,
    before: Knowledge | None = None,
    caveat: Html | None = None,
    levels: Iterable[Level] = LEVELS,
) -> Box:
    """The sheet, with the cells that differ from `before` highlighted, under any `caveat`."""
    holders, filling = known.holders, fill(sheet, known)
    changed = set()
    if before:
        old = fill(sheet, before).cell
        spots = ((card, holder) for card in known.deck.cards for holder in holders)
        changed = {spot for spot in spots if old(*spot) != filling.cell(*spot)}
    table = _grid(
        known.deck,
        holders,
        filling.cell,
        frozenset(filling.crossed),
        clickable=True,
        selected=sheet.selected,
        changed=frozenset(changed),
    )
    return box(
        "sheet-pane",
        Field(
            "list",
            "Sheet",
            "level",
            sheet.level,
            {level: PROJECTOR_LEVELS[level] for level in levels},
        ),
        panel("grid", caveat, table),
        panel("aside", caveat, filling.footer),
    )


def explanation(
    sheet: Sheet,
    known: Knowledge,
    refusal: str = "",
    caveat: Html | None = None,
    ask: Html | None = None,
) -> Explanation:
    """Why the selected cell is as it is. Before a guess, only the question and ways to answer."""
    if not sheet.selected:
        return Explanation(overlay())
    about = ", ".join(sheet.selected)
    try:
        title, content, cited = _explained(
            sheet, known, *sheet.selected, (guess_form(refusal), ask)
        )
    except ClueError as error:
        title, content, cited = about, tag("p.refusal", str(error)), ()
    return Explanation(overlay(title, (caveat, content), about), cited)


def _explained(
    sheet: Sheet, known: Knowledge, name: str, holder: str, form: Content
) -> tuple[str, Content, Collection[int]]:
    notes, card = known.notes, known.deck.card(name)
    proof = _proof(notes, tuple(entry.turn for entry in notes.entries), card, holder)
    title, steps, deals = proof.claim, proof_steps(proof), fitting_deals(proof)
    level = sheet.level if proof.verdict is None and proof.chance else None
    if level == "predict" and (guess := sheet.guessed(known).get((card, holder))):
        beside = comparison(guess, naive_chance(notes, card, holder)[1])
        return title, (beside, steps, calibration(scored(sheet.guesses, notes)), deals), proof.turns
    if level == "predict":
        return how_likely(card, holder), form, ()
    if level == "weighted":
        chance = percent(odds_of(notes, True).probability(card, holder))
        plain = tag("p", f"By plain counting: {title}")
        title = f"With refuters who pick at random, this cell is at {chance}."
        return title, (plain, steps, deals), proof.turns
    return title, (steps, deals), proof.turns


@recent(2)
def _proof(notes: Notes, _turns: tuple[int, ...], card: str, holder: str) -> Proof:
    """Equal notes can come from other turns, which a proof cites."""
    return notes.why(card, holder)
