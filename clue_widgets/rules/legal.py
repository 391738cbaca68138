"""What the player to act may do. It depends only on the public table and their own hand."""

from functools import lru_cache
from itertools import product, takewhile
from typing import assert_never

from ..model.actions import (
    Accuse,
    Action,
    Call,
    EndTurn,
    Move,
    Passage,
    Roll,
    Show,
    Stay,
    Suggest,
)
from ..model.board import Board, Place
from ..model.cards import Deck, Hand
from ..model.plan import CENTRE, Square
from ..model.table import Phase, Table


def legal_actions(table: Table, hand: Hand) -> tuple[Action, ...]:
    """Every legal action of `table.to_act`, who holds `hand`. Accusations come last."""
    ordinary = _ordinary_actions(table, hand)
    return ordinary + _accusations(table.deck) if may_accuse(table) else ordinary


def may_accuse(table: Table) -> bool:
    """Whether the player to act may accuse at this moment."""
    if table.phase is Phase.SUGGEST:
        return table.board is None
    if table.phase in (Phase.START, Phase.MOVE, Phase.MAY_SUGGEST):
        return table.rules.accuse_anywhere or table.place_of(table.current) == CENTRE
    return table.phase is Phase.MAY_ACCUSE


def passage_from(table: Table) -> str | None:
    """Where a secret passage would take the current player."""
    room = table.room_of(table.current)
    return table.board.plan.passages.get(room) if table.board and room else None


def _ordinary_actions(table: Table, hand: Hand) -> tuple[Action, ...]:
    match table.phase:
        case Phase.START:
            return (Roll(), Passage(), Stay()) if passage_from(table) else (Roll(), Stay())
        case Phase.ROLL_AGAIN:
            return (Roll(),)
        case Phase.MOVE:
            assert table.dice
            player = table.current
            place, blocked = table.place_of(player), table.blocked_for(player)
            return _moves(table.board, place, blocked, sum(table.dice))
        case Phase.GO_ANYWHERE:
            return tuple(Move(str(room)) for room in table.deck.rooms)
        case Phase.SUGGEST:
            return _suggestions(table.deck, table.room_of(table.current))
        case Phase.MAY_SUGGEST:
            return (*_suggestions(table.deck, table.room_of(table.current)), EndTurn())
        case Phase.REFUTE:
            assert table.suggestion
            return tuple(Show(card) for card in hand if card in table.suggestion)
        case Phase.SHOW_LEFT:
            return tuple(map(Show, hand))
        case Phase.CALL:
            return tuple(map(Call, table.deck.cards))
        case Phase.MAY_ACCUSE:
            return (EndTurn(),)
        case Phase.OVER:
            return ()
        case _:
            assert_never(table.phase)


@lru_cache(maxsize=512)
def _moves(
    board: Board, origin: Place, blocked: frozenset[Square], roll: int
) -> tuple[Action, ...]:
    near = takewhile(lambda item: len(item[1]) <= roll, board.routes(origin, blocked).items())
    return (*(Move(place) for place, _ in near), Stay())


@lru_cache(maxsize=64)
def _suggestions(deck: Deck, room: str | None) -> tuple[Action, ...]:
    rooms = (room,) if room else deck.rooms
    return tuple(Suggest(*cards) for cards in product(deck.suspects, deck.weapons, rooms))


@lru_cache(maxsize=8)
def _accusations(deck: Deck) -> tuple[Action, ...]:
    return tuple(Accuse(*cards) for cards in product(*deck.kinds))
