"""The whole truth about a game, and the one function that turns it into a View."""

from msgspec import Struct

from ..model.board import Place
from ..model.cards import Hand
from ..model.events import Began, Event
from ..model.options import board_of, deck_of
from ..model.plan import CENTRE
from ..model.table import Phase, Table
from ..model.view import View
from .legal import legal_actions
from .setup import Setup


class State(Struct, frozen=True):
    """A game at one moment. `records` has what each seat witnessed, the spectator's last."""

    setup: Setup
    table: Table
    records: tuple[tuple[Event, ...], ...]

    def hand_of(self, player: str) -> Hand:
        """The cards that a player was dealt."""
        return self.setup.hands[self.table.players.index(player)]


def begin(setup: Setup) -> State:
    """The game before its first move."""
    deck, board = deck_of(setup.rules), board_of(setup.rules)
    tokens: tuple[Place, ...] = ()
    if board:
        # A token that the plan has no start square for begins in the centre.
        starts = board.plan.starts if setup.rules.edge_start else ()
        tokens = tuple(starts[i] if i < len(starts) else CENTRE for i in range(len(deck.suspects)))
    table = Table(
        rules=setup.rules,
        deck=deck,
        board=board,
        players=setup.players,
        hand_sizes=tuple(map(len, setup.hands)),
        face_up=setup.face_up,
        tokens=tokens,
        weapons=(CENTRE,) * len(deck.weapons) if board else (),
        current=setup.first,
        to_act=setup.first,
        phase=Phase.START if board else Phase.SUGGEST,
    )
    began = Began(1, setup.first, setup.roll_off)
    return State(setup, table, ((began,),) * (len(setup.players) + 1))


def view_of(state: State, seat: str | None) -> View:
    """Build a seat's view from the public table, its own hand and its own record."""
    table = state.table
    if seat is None:
        return View(table, None, Hand(), state.records[-1], ())
    hand = state.hand_of(seat)
    actions = legal_actions(table, hand) if seat == table.to_act else ()
    return View(table, seat, hand, state.records[table.players.index(seat)], actions)
