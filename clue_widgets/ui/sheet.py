"""The clue sheet that a player marks by clicking."""

from ..model.view import View
from ..render.markup import tag
from ..deduce import ENVELOPE
from ..render.sheet import Spot, by_hand, sheet
from .parts import Kit

_NEXT_MARK = {None: "no", "no": "yes", "yes": "maybe"}


class SheetPane:
    """Shows one seat's sheet. The other seats' marks stay here, and never reach a widget."""

    def __init__(self, kit: Kit) -> None:
        self.marks: dict[str | None, dict[Spot, str]] = {}
        self._view: View | None = None
        self._table = kit.panel("grid", self._on_click)
        help_line = kit.panel("aside")
        help_line.show(tag("p", "Click a cell to mark it: ✕ no, ✓ yes, ? maybe."))
        self.widget = kit.box("notebook", self._table, help_line)

    def show(self, view: View) -> None:
        """Draw the sheet of this view's seat."""
        self._view = view
        cell = by_hand(view.seat, view.seen, self.marks.get(view.seat, {}))
        holders = (*view.players, ENVELOPE)
        self._table.show(sheet(view.deck, holders, cell, view.seen, clickable=True))

    def _on_click(self, value: str) -> None:
        view = self._view
        assert view
        row, column = map(int, value.split(","))
        spot = (view.deck.cards[row], (*view.players, ENVELOPE)[column])
        marks = self.marks.setdefault(view.seat, {})
        if mark := _NEXT_MARK.get(marks.pop(spot, None)):
            marks[spot] = mark
        self.show(view)
