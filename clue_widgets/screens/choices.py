"""What the start screen and a lobby both let people choose: the rules, the size and the bots."""

from typing import Any, NamedTuple

from ..bots import BOTS
from ..model.cards import Deck, standard_deck
from ..model.options import Rules
from ..rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, characters
from .picture import Box, Button, Field, Intent, box

_DIFFICULTY = {"random": "Very easy", "novice": "Easy", "logician": "Hard", "sleuth": "Very hard"}
RIVALS = {name: f"{_DIFFICULTY[name]} ({name})" for name in BOTS}
SIZES = {str(size): str(size) for size in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)}

_OPTIONS = {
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
_DECKS = {"0": "All 21 cards", "4": "4 × 4 × 4", "3": "3 × 3 × 3"}


class RulesForm(NamedTuple):
    """The options that are ticked, and the size of each kind in a small deck, or else 0."""

    options: frozenset[str]
    deck_size: int = 0

    @classmethod
    def of(cls, rules: Rules) -> "RulesForm":
        """The form that comes nearest to these rules."""
        ticked = {name for name in _OPTIONS if getattr(rules, name)}
        ticked |= {"orchid"} if "Orchid" in characters(rules) else set()
        size = len(rules.deck.rooms) if rules.deck else 0
        return cls(frozenset(ticked), size if str(size) in _DECKS else 0)

    def rules(self) -> Rules:
        """The rules on the form."""
        options: dict[str, Any] = {
            name: name in self.options for name in _OPTIONS if self._applies(name)
        }
        if not (size := self.deck_size) or options["board"]:
            return Rules(**options, deck=None)
        suspects = standard_deck(options.pop("orchid")).suspects
        return Rules(**options, deck=Deck(suspects[:size], size, size))

    def after(self, intent: Intent) -> "RulesForm":
        """The form after an intent. One that is not about the rules changes nothing."""
        match intent.do.split(":"):
            case ["deck_size"]:
                return self._replace(deck_size=int(intent.value))
            case ["option", name]:
                options = self.options | {name} if intent.value else self.options - {name}
                return self._replace(options=options)
            case ["preset", name]:
                preset = Rules.classic() if name == "classic" else Rules()
                return self._replace(options=RulesForm.of(preset).options)
        return self

    def picture(self) -> Box:
        """The presets, a tick for each option, and the deck."""
        presets = (
            Button(f"{name.capitalize()} rules", f"preset:{name}", "quiet")
            for name in ("standard", "classic")
        )
        ticks = (
            Field(
                "tick",
                label,
                f"option:{n}" if self._applies(n) else None,
                "on" * (n in self.options),
            )
            for n, label in _OPTIONS.items()
        )
        do = None if "board" in self.options else "deck_size"
        deck = Field("list", "Deck", do, str(self.deck_size), _DECKS)
        return box("options column", box("presets row", *presets), *ticks, deck)

    def _applies(self, option: str) -> bool:
        return "board" in self.options or option not in _NEED_BOARD
