"""The rule options."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self

from .board import Board, refitted
from .cards import Deck
from .edition import Edition, with_spare
from .errors import SetupError
from .names import fold, look_up, quoted
from .numbers import is_whole

STANDARD = Edition.named("standard")


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """Which variant is played. The defaults are the edition where everyone starts in the centre."""

    red_deck: bool = False
    """Ending a move on a question mark draws a red card."""
    orchid: bool = False
    """The edition's spare suspect plays: Dr. Orchid replaces Mrs. White."""
    reveal_wrong_accuser: bool = False
    """A wrong accuser's cards are turned face up, and they are no longer asked."""
    deal_leftovers: bool = False
    """Leftover cards are dealt out instead of lying face up, so hands may be uneven."""
    edge_start: bool = False
    """Each token starts on its own edge square, and the first suspect moves first."""
    accuse_anywhere: bool = False
    """You may accuse from any place, also straight after suggesting."""
    stay_and_suggest: bool = True
    """You may stay in a room and suggest again. If off, only after being pulled into it."""
    blocking: bool = False
    """Tokens in corridors block squares and doors."""
    board: bool | Board = True
    """False for no dice or movement, or a `Board` for another floor plan."""
    deck: Deck | None = None
    """Other cards than the standard 21, by name alone. Needs `board=False`."""
    edition: Edition = STANDARD
    """The cards, how they look, and the floor plan."""
    everyone_shows: bool = False
    """Every player who can answer a suggestion shows a card, and not only the first."""
    face_down: int = 0
    """How many cards are set aside unseen. On a board, each lies in a room."""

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
        if not isinstance(self.edition, Edition | None):
            raise SetupError(
                'Set edition to Edition.named("manor") or Edition.read(path), '
                f"not {quoted(self.edition)}."
            )
        if not (is_whole(self.face_down) and self.face_down >= 0):
            raise SetupError(f"Set face_down to a number of cards, not {quoted(self.face_down)}.")
        self._settle(edition=self.edition or STANDARD, face_down=int(self.face_down))
        self._check_cards()
        self._check_board()

    def _settle(self, **values: object) -> None:
        """Keep options in the form in which a saved game gives them back."""
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _check_cards(self) -> None:
        if self.deck and self.edition != STANDARD:
            raise SetupError("An edition has its own cards, so give it or a deck, and not both.")
        if self.deck and self.board:
            raise SetupError(
                "Another deck can only be played without the board: add board=False, "
                "or write the cards as an edition."
            )
        if self.orchid and not with_spare(self.edition):
            raise SetupError(f"{self.edition.title} has no spare suspect, so leave orchid off.")
        if self.deck and self.orchid:
            raise SetupError("With a deck of your own, list Orchid in it and leave orchid off.")
        self._settle(deck=self.deck and Deck(*self.deck.kinds))

    def _check_board(self) -> None:
        if self.red_deck and not self.board:
            raise SetupError(
                "Red cards are drawn on the board's question marks. "
                "Turn the board on, or the red deck off."
            )
        if not self.board:
            return
        deck, board = self.edition.deck, self.board
        rooms = f"{len(deck.rooms)} {deck.nouns[2].plural}"
        if isinstance(board, Board):
            if len(board.deck.rooms) != len(deck.rooms):
                raise SetupError(
                    f"{self.edition.title} has {rooms}, and this board has {len(board.deck.rooms)}."
                )
            self._settle(board=refitted(board, deck))
        elif self.edition != STANDARD and not self.edition.board:
            raise SetupError(
                f"{self.edition.title} has {rooms} and no floor plan, and ours take 9 or 12. "
                "Add board=False, or give it a [board]."
            )
        if self.face_down > len(deck.rooms):
            raise SetupError(
                f"Each card face down lies in one of the {rooms}, so {quoted(self.face_down)} "
                "are too many."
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
    return rules.deck or (with_spare(rules.edition) if rules.orchid else None) or rules.edition.deck


def board_of(rules: Rules) -> Board | None:
    """The floor plan that these rules play on, if any."""
    if isinstance(rules.board, Board):
        return rules.board
    return rules.edition.board if rules.board else None


def face_down_rooms(rules: Rules) -> tuple[str, ...]:
    """Where the face-down cards lie: first at the ends of each passage. None without a board."""
    if not (rules.face_down and (board := board_of(rules))):
        return ()
    rooms = dict.fromkeys(map(str, (*board.plan.passages, *board.deck.rooms)))
    return tuple(rooms)[: rules.face_down]
