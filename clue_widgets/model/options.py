"""The rule options."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from .board import Board
from .cards import Deck, standard_deck
from .errors import SetupError
from .names import fold, look_up, quoted


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """Which variant is played. The defaults are the edition where everyone starts in the centre."""

    red_deck: bool = False
    """Ending a move on a question mark draws a red card."""
    orchid: bool = False
    """Dr. Orchid replaces Mrs. White."""
    reveal_wrong_accuser: bool = False
    """A wrong accuser's cards are turned face up, and they are no longer asked."""
    deal_leftovers: bool = False
    """Leftover cards are dealt out instead of lying face up, so hands may be uneven."""
    edge_start: bool = False
    """Each token starts on its own edge square, and Scarlet moves first."""
    accuse_anywhere: bool = False
    """You may accuse from any place, also straight after suggesting."""
    stay_and_suggest: bool = True
    """You may stay in a room and suggest again. If off, only after being pulled into it."""
    blocking: bool = False
    """Tokens in corridors block squares and doors."""
    board: bool | Board = True
    """False for no dice or movement, or a `Board` for another floor plan."""
    deck: Deck | None = None
    """Other cards than the standard 21. Needs `board=False`."""

    def __new__(cls, *values: Any, **options: Any) -> Self:
        if values:
            raise SetupError("Name each option, as in Rules(red_deck=True).")
        names = [field.name for field in fields(cls)]
        for name in options.keys() - set(names):
            meant = look_up(name, {fold(known): known for known in names}, "rule option")
            raise SetupError(f"Spell the option {name} as {meant}.")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool and not isinstance(value, bool):
                raise SetupError(f"Set {field.name} to True or False, not {quoted(value)}.")
        if not isinstance(self.board, bool | Board):
            raise SetupError(
                f"Set board to True, False or Board.read(path), not {quoted(self.board)}."
            )
        if not isinstance(self.deck, Deck | None):
            raise SetupError(f"Set deck to a Deck, such as Deck(3, 3, 3), not {quoted(self.deck)}.")
        if self.deck and self.board:
            raise SetupError("Another deck can only be played without the board: add board=False.")
        if self.deck and self.orchid:
            raise SetupError("With a deck of your own, list Orchid in it and leave orchid off.")
        if self.red_deck and not self.board:
            raise SetupError(
                "Red cards are drawn on the board's question marks. "
                "Turn the board on, or the red deck off."
            )

    @classmethod
    def classic(cls, **changes: Any) -> Self:
        """The older Parker Brothers game, with any further options changed by keyword."""
        preset = cls(
            deal_leftovers=True,
            edge_start=True,
            accuse_anywhere=True,
            stay_and_suggest=False,
            blocking=True,
        )
        return replace(preset, **changes)

    def __repr__(self) -> str:
        changed = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


def deck_of(rules: Rules) -> Deck:
    """The cards that these rules play with."""
    return rules.deck or standard_deck(rules.orchid)


def board_of(rules: Rules) -> Board | None:
    """The floor plan that these rules play on, if any."""
    if isinstance(rules.board, Board):
        return rules.board
    return Board.standard() if rules.board else None
