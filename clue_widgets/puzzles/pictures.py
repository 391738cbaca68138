"""A puzzle's evidence and its proof, as HTML."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..deduce import Entry, Notes, Step
from ..deduce.proving.proof import numbered_steps
from ..model.cards import Card, Triple
from ..render.cards import captioned
from ..render.markup import Content, Html, tag
from ..render.notebook import still
from ..render.odds import step_list
from ..render.sheet import MARKS, NO, YES, Cell, Spot, sheet
from . import wording
from .hints import Marks, is_printed

_IMPLIED = NO._replace(words="no, since another has it", tone="implied")
_MARKS = MARKS | {"yes": YES}


def setting(notes: Notes) -> Html:
    """The table, and the cards in sight."""
    groups = wording.in_sight(notes).items()
    cards = (tag("p", f"{caption}: ", tag("b", names), ".") for caption, names in groups)
    return tag("div.puzzle-setting", tag("p", wording.table(notes)), cards)


def clue_list(notes: Notes, cited: Collection[int] = ()) -> Html:
    """The numbered clues, with any that are `cited` highlighted."""

    def item(entry: Entry) -> Html:
        before, cards, after = wording.clue_text(notes, entry)
        words = before, tag("b", cards), after
        if entry.number not in cited:
            return tag("li", words)
        return tag("li.cited", words, data_key=entry.number, data_reveal=True)

    return tag("ol.clue-list", map(item, notes.entries), aria_label="The clues")


def rule_list(notes: Notes) -> Content:
    """What suggestions and answers mean."""
    return (tag("p", rule) for rule in wording.rules(notes))


def columns(notes: Notes) -> list[str]:
    """The solver's own column would be all printed, so the sheet is spared it."""
    return [holder for holder in notes.holders if holder != notes.me]


def puzzle_sheet(
    notes: Notes, marks: Marks, lit: Collection[Spot] = (), clickable: bool = False
) -> Html:
    """The sheet, with each kind under its own headings."""
    cell, in_sight = pencilled(notes, marks), {*notes.hand, *notes.face_up}
    return sheet(
        notes.deck, columns(notes), cell, in_sight, clickable=clickable, changed=lit, by_kind=True
    )


def pencilled(notes: Notes, marks: Marks) -> Callable[[Card, str], Cell]:
    """The sheet's cells. The cards in sight are filled in, and a tick crosses out its row."""
    ticked = {card for (card, _), sign in marks.items() if sign == "yes"}

    def cell(card: Card, holder: str) -> Cell:
        if is_printed(notes, card, holder):
            return (YES if holder == notes.me and card in notes.hand else NO)._replace(fixed=True)
        return _MARKS.get(marks.get((card, holder), ""), _IMPLIED if card in ticked else Cell())

    return cell


@dataclass(frozen=True, repr=False)
class WorkedSolution:
    """A puzzle's answer, and the steps to it by the rules of its level."""

    solution: Triple
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return "\n".join([f"It was {self.solution.phrase}.", *numbered_steps(self.steps)])

    def _repr_html_(self) -> str:
        headline = tag("p.headline", f"It was {self.solution.phrase}.")
        return still(tag("div.beside", headline, captioned("The proof", step_list(self.steps))))
