"""The fields of a saved game. Released formats never change: add a new one instead."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ..model.board import Board
from ..model.cards import Deck
from ..model.edition import from_stored, stored
from ..model.options import Rules

NAME = "clue-widgets game"
FIRST_FORMAT, LATEST_FORMAT = 1, 2
"""The second adds `screen`, the fields that have defaults, and tables of two or over six."""
_FIRST_FORMAT_SEATS = range(3, 7)
MOST_ACTIONS = 10_000

Die = Annotated[int, Meta(ge=1, le=6)]
Verb = Literal["roll", "move", "passage", "stay", "suggest", "show", "call", "accuse", "end turn"]


class _Fields(Struct, forbid_unknown_fields=True):
    pass


class SavedRules(_Fields, omit_defaults=True):
    """The options. `board` holds the text of a board file, if the game has its own.

    `edition` is the text of an edition file, or the name of one that comes with the game.
    """

    red_deck: bool
    orchid: bool
    reveal_wrong_accuser: bool
    deal_leftovers: bool
    edge_start: bool
    accuse_anywhere: bool
    stay_and_suggest: bool
    blocking: bool
    board: bool | str
    deck: tuple[list[str], list[str], list[str]] | None
    edition: str = ""
    everyone_shows: bool = False
    face_down: int = 0

    @classmethod
    def of(cls, rules: Rules) -> "SavedRules":
        """These rules as plain data."""
        fields: dict[str, Any] = {name: getattr(rules, name) for name in cls.__struct_fields__}
        fields["edition"] = stored(rules.edition)
        if isinstance(rules.board, Board):
            fields["board"] = rules.board.text
        if rules.deck:
            fields["deck"] = tuple(list(map(str, kind)) for kind in rules.deck.kinds)
        return cls(**fields)

    def rules(self) -> Rules:
        """The rules that were saved."""
        fields = {name: getattr(self, name) for name in self.__struct_fields__}
        fields["edition"] = edition = from_stored(self.edition)
        if isinstance(self.board, str):
            fields["board"] = Board(self.board, edition.deck)
        fields["deck"] = self.deck and Deck(*self.deck)
        return Rules(**fields)


def format_for(rules: Rules, seats: int) -> int:
    """The earliest format that can hold a game."""
    is_new = stored(rules.edition) or rules.everyone_shows or rules.face_down
    return LATEST_FORMAT if is_new or seats not in _FIRST_FORMAT_SEATS else FIRST_FORMAT


class SavedDeal(_Fields, omit_defaults=True):
    """Where every card lies, and who starts."""

    envelope: list[str]
    hands: dict[str, list[str]]
    face_up: list[str]
    first: str
    roll_off: list[dict[str, Die]]
    face_down: list[str] = []


class SavedAction(_Fields, omit_defaults=True):
    """One action. `picks` is the luck of a red card: places in the pile and the hand, from 0."""

    turn: int
    player: str
    do: Verb
    to: str | None = None
    cards: list[str] = []
    dice: list[Die] = []
    picks: list[int] = []


class SavedGame(_Fields, kw_only=True):
    """The whole file."""

    format: str
    version: int
    players: list[str]
    bots: dict[str, str]
    rules: SavedRules
    seed: Annotated[int, Meta(ge=0)]
    deal: SavedDeal
    actions: list[SavedAction]
    screen: str | UnsetType = UNSET
    checksum: str
