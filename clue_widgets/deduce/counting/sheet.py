"""The detective sheet as plain text."""

import textwrap
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...model.cards import Card
from ...model.names import counted
from ..results import percent

if TYPE_CHECKING:
    from ..notes import Notes
    from .odds import Odds

_SOLUTIONS_SHOWN = 5


def odds_sheet(odds: "Odds") -> str:
    """Every chance, the likeliest solutions, and the assumption behind them."""

    def cell(card: Card, holder: str) -> str:
        chance = odds.probability(card, holder)
        return "yes" if chance == 1 else percent(chance) if chance else "-"

    fits = "fits" if odds.deals == 1 else "fit"
    return "\n".join(
        [
            *_table(odds.notes, cell),
            f"{counted(odds.deals, 'deal')} {fits}, with "
            f"{counted(len(odds.solutions), 'possible solution')} ({odds.entropy:.2f} bits).",
            *(
                f"{percent(chance):>6}  {cards}"
                for cards, chance in odds.solutions[:_SOLUTIONS_SHOWN]
            ),
            "",
            textwrap.fill(odds.assumption, 79),
        ]
    )


def facts_sheet(notes: "Notes") -> str:
    """The certain cells only, with a question mark for the rest."""
    facts, marks = notes.facts(), {True: "yes", False: "-", None: "?"}
    return "\n".join(_table(notes, lambda card, holder: marks[facts.get((card, holder))]))


def _table(notes: "Notes", cell: Callable[[Card, str], str]) -> list[str]:
    first = max(map(_width, notes.deck.cards))
    widths = [max(_width(holder), 4) + 2 for holder in notes.holders]

    def row(name: str, cells: list[str]) -> str:
        padded = (" " * (w - _width(text)) + text for w, text in zip(widths, cells, strict=True))
        return name + " " * (first - _width(name)) + "".join(padded)

    lines = [row("", list(notes.holders))]
    for kind in notes.deck.kinds:
        for card in kind:
            note = "  (face up)" if card in notes.face_up else ""
            lines.append(row(card, [cell(card, holder) for holder in notes.holders]) + note)
        lines.append("")
    return lines


def _width(text: str) -> int:
    """How many columns a terminal gives the text."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)
