"""The rule options as a form."""

from collections.abc import Callable

import ipywidgets as widgets

from ...model.cards import Deck, standard_deck
from ...model.options import Rules
from ..parts import Kit

_LABELS = {
    "board": "Use the board (off makes a short game)",
    "red_deck": "Red bonus cards on the question marks",
    "orchid": "Dr. Orchid replaces Mrs. White",
    "reveal_wrong_accuser": "A wrong accuser’s cards are turned face up",
    "deal_leftovers": "Deal out the leftover cards",
    "edge_start": "Start at the edges, Scarlet first",
    "accuse_anywhere": "Accuse from anywhere",
    "stay_and_suggest": "Stay in a room and suggest again",
    "blocking": "Tokens block corridors and doors",
}
_NEED_BOARD = ("red_deck", "stay_and_suggest", "blocking")
_DECKS = [("All 21 cards", 0), ("4 × 4 × 4", 4), ("3 × 3 × 3", 3)]


class RuleOptions:
    """A tick box for each option, two presets, and a smaller deck for games without the board."""

    def __init__(self, kit: Kit, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._boxes = {
            name: kit.field(
                widgets.Checkbox, label, self._changed, value=getattr(Rules(), name), indent=False
            )
            for name, label in _LABELS.items()
        }
        self._deck = kit.field(widgets.Dropdown, "Deck", options=_DECKS, disabled=True)
        presets = kit.box(
            "row",
            kit.button("Standard rules", lambda: self._set(Rules()), "quiet"),
            kit.button("Classic rules", lambda: self._set(Rules.classic()), "quiet"),
        )
        self.widget = kit.box("column", presets, *self._boxes.values(), self._deck)

    @property
    def orchid(self) -> bool:
        """Whether Dr. Orchid is among the characters."""
        return bool(self._boxes["orchid"].value)

    def chosen(self) -> Rules:
        """The rules that the form describes."""
        options = {name: box.value for name, box in self._boxes.items() if not box.disabled}
        if (size := self._deck.value) and not self._deck.disabled:
            suspects = standard_deck(options.pop("orchid")).suspects
            options["deck"] = Deck(suspects[:size], size, size)
        return Rules(**options)

    def _set(self, rules: Rules) -> None:
        for name, box in self._boxes.items():
            box.value = getattr(rules, name)

    def _changed(self) -> None:
        board = self._boxes["board"].value
        for name in _NEED_BOARD:
            self._boxes[name].disabled = not board
        self._deck.disabled = board
        self._on_change()
