"""The public state of a game: what anyone standing by the table can see."""

from collections.abc import Container, Sequence
from enum import StrEnum

from msgspec import Struct

from .board import Board, Place
from .cards import Card, Deck, Hand, Triple
from .options import Rules
from .plan import Square


class Phase(StrEnum):
    """What the game is waiting for."""

    START = "start"
    """The start of a turn on the board: roll, take a passage, stay or accuse."""
    ROLL_AGAIN = "roll again"
    """A red card grants another roll."""
    MOVE = "move"
    """The dice are thrown: move or stay."""
    GO_ANYWHERE = "go anywhere"
    """A red card sends the player to a room of their choice."""
    SUGGEST = "suggest"
    """The player must suggest. Without the board a turn starts here, and they may accuse."""
    MAY_SUGGEST = "may suggest"
    """The player stayed in a room: suggest, or end the turn."""
    REFUTE = "refute"
    """A player must show one of the suggested cards."""
    SHOW_LEFT = "show left"
    """A red card has each player show any one card to their left."""
    CALL = "call"
    """A red card lets the player name a card for its holder to show to all."""
    MAY_ACCUSE = "may accuse"
    """Nothing is left but to accuse, or end the turn."""
    OVER = "over"


def asked_after(
    asker: str, players: Sequence[str], revealed: Container[str] = ()
) -> tuple[str, ...]:
    """Who answers a suggestion, in order: the others from the asker's left, bar revealed hands."""
    seat = players.index(asker)
    others = (*players[seat + 1 :], *players[:seat])
    return tuple(player for player in others if player not in revealed)


class Table(Struct, frozen=True):
    """Public facts only. Tuples run parallel to `players`, `deck.suspects` or `deck.weapons`."""

    rules: Rules
    deck: Deck
    board: Board | None
    players: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    face_up: Hand
    tokens: tuple[Place, ...]
    weapons: tuple[str, ...]
    current: str
    to_act: str | None
    phase: Phase
    turn: int = 1
    dice: tuple[int, int] | None = None
    rolls: int = 0
    """How often the dice were thrown in this turn."""
    suggestion: Triple | None = None
    pulled: frozenset[str] = frozenset()
    """Tokens that a suggestion moved since their own last turn."""
    out: tuple[str, ...] = ()
    discards: tuple[int, ...] = ()
    """The red cards drawn since the last shuffle, as indices into the red deck."""
    red_draws: int = 0
    winner: str | None = None

    def place_of(self, suspect: str) -> Place | None:
        """Where a token stands, or None without the board."""
        return self.tokens[self.deck.suspects.index(suspect)] if self.board else None

    def room_of(self, suspect: str) -> Card | None:
        """The room that a token is in. The centre and the corridors are not rooms."""
        place = self.place_of(suspect)
        return (
            self.deck.card(place) if isinstance(place, str) and place in self.deck.rooms else None
        )

    def blocked_for(self, suspect: str) -> frozenset[Square]:
        """The squares that this token may not enter."""
        if not self.rules.blocking:
            return frozenset()
        mine = self.place_of(suspect)
        return frozenset(p for p in self.tokens if isinstance(p, Square) and p != mine)

    def after(self, player: str) -> tuple[str, ...]:
        """The other players, starting on this one's left."""
        return asked_after(player, self.players)

    def is_revealed(self, player: str) -> bool:
        """Whether this player's hand lies face up."""
        return self.rules.reveal_wrong_accuser and player in self.out
