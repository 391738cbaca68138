"""The clue sheet: one row for each card, one column for each player and the envelope."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ..model.cards import Card, Deck
from ..model.memo import recent
from ..model.names import capitalised
from ..model.view import ENVELOPE, FACE_DOWN
from .cards import badge, is_long
from .markup import Content, Html, tag

_MOST_COLUMNS, _MOST_ROWS = 7, 24
"""A larger sheet is set in smaller type."""

Spot: TypeAlias = tuple[str, str]
"""A card and a holder."""


class Cell(NamedTuple):
    """What one cell shows, and the same in words. A `fixed` cell cannot be clicked."""

    symbol: str = ""
    words: str = "blank"
    tone: str = ""
    style: str | None = None
    fixed: bool = False


YES, NO = Cell("✓", "yes", "yes"), Cell("✕", "no", "no")
MARKS = {"no": NO._replace(tone="pencil"), "yes": YES._replace(tone="pencil")}
MARKS["maybe"] = Cell("?", "maybe", "pencil")


def sheet(
    deck: Deck,
    holders: Sequence[str],
    cell: Callable[[Card, str], Cell],
    crossed: Collection[str] = (),
    *,
    clickable: bool = False,
    selected: Spot | None = None,
    changed: Collection[Spot] = (),
    by_kind: bool = False,
) -> Html:
    """The table. A click on a clickable cell reports "cell:row,column".

    `by_kind` names each kind in a row of headings.
    """

    def line(card: Card) -> Html:
        cells = tuple(
            (holder, cell(card, holder), (card, holder) in changed, (card, holder) == selected)
            for holder in holders
        )
        return _line(deck.cards.index(card), card, card in crossed, clickable, cells)

    headings = [_heading(holder, deck) for holder in holders]
    first, *later = (capitalised(noun.plural) if by_kind else "" for noun in deck.nouns)
    head = tag("thead", tag("tr", tag("th", first or "Card", scope="col"), headings))
    is_wide, is_tall = len(holders) > _MOST_COLUMNS, len(deck) > _MOST_ROWS
    # A phone shows only part of a long sheet, so there each kind has the headings again.
    again = [tag("tr.again", tag("th", name), headings, aria_hidden="true") for name in later]
    rows = [None, *again] if is_tall or by_kind else [None] * len(deck.kinds)
    kinds = (tag("tbody", row, map(line, kind)) for row, kind in zip(rows, deck.kinds, strict=True))
    shape = f"{'many-columns' * is_wide}.{'many-rows' * is_tall}.{'by-kind' * by_kind}"
    return tag(f"table.sheet.{shape}", head, kinds)


@recent(64, own_size=42)
def _line(
    row: int,
    card: str,
    crossed: bool,
    clickable: bool,
    cells: tuple[tuple[str, Cell, bool, bool], ...],
) -> Html:
    """Most clicks change no row, or one."""

    def draw(column: int, holder: str, shown: Cell, changed: bool, selected: bool) -> Html:
        tones = f"{shown.tone}.{'changed' if changed else ''}"
        if not clickable:
            return tag(f"td.{tones}", shown.symbol, style=shown.style, title=shown.words)
        button = tag(
            "button",
            shown.symbol,
            data_do=f"cell:{row},{column}",
            aria_label=f"{card}, {holder}: {shown.words}",
            aria_disabled="true" if shown.fixed else None,
            aria_current="true" if selected else None,
            tabindex=-1 if row or column else 0,
        )
        return tag(f"td.{tones}", button, style=shown.style)

    name = tag(
        f"th.{'long-name' * is_long(card)}", tag("s", card) if crossed else card, scope="row"
    )
    return tag("tr", name, (draw(column, *each) for column, each in enumerate(cells)))


def _heading(holder: str, deck: Deck) -> Html:
    pile = {ENVELOPE: "flap", FACE_DOWN: "pile"}.get(holder)
    mark: Content = tag(f"span.{pile}", aria_hidden="true") if pile else badge(holder, deck)
    return tag("th", mark, tag("span.name", holder), scope="col", title=holder)


def by_hand(
    seat: str | None, seen: Mapping[Card, str], marks: Mapping[Spot, str]
) -> Callable[[Card, str], Cell]:
    """A seat's own sheet: what it has seen is filled in, and the rest is its pencil marks."""

    def cell(card: Card, holder: str) -> Cell:
        if card in seen or holder == seat:
            return (YES if seen.get(card) == holder else NO)._replace(fixed=True)
        return MARKS.get(marks.get((card, holder), ""), Cell())

    return cell
