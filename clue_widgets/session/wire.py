"""A View as JSON, for a seat that is not in the game's process.

The deck, the board and the legal actions follow from the rest, so they are not sent.
"""

from functools import reduce
from operator import or_
from types import GenericAlias
from typing import Any

import msgspec

from ..model.cards import Card, Hand
from ..model.errors import ClueError
from ..model.events import Event
from ..model.options import board_of, deck_of
from ..model.table import Table
from ..model.view import View
from ..rules.legal import legal_actions
from .schema import SavedRules

_EVENTS = GenericAlias(tuple, (reduce(or_, Event.__subclasses__()), ...))


class _Wire(msgspec.Struct):
    rules: SavedRules
    table: dict[str, Any]
    seat: str | None
    hand: Any
    events: Any


def encode_view(view: View) -> bytes:
    """Equal views give equal bytes."""
    table = msgspec.structs.asdict(view._table)
    del table["rules"], table["deck"], table["board"]
    wire = _Wire(SavedRules.of(view.rules), table, view.seat, view.hand, view.events)
    return msgspec.json.encode(wire, enc_hook=str, order="deterministic")


def decode_view(data: bytes) -> View:
    """The view that was encoded."""

    def read(value: object, kind: Any) -> Any:
        return msgspec.convert(value, kind, dec_hook=lambda kind, names: named[kind](names))

    try:
        wire = msgspec.json.decode(data, type=_Wire)
        rules = wire.rules.rules()
        deck = deck_of(rules)
        named: dict[type, Any] = {Card: deck.card, Hand: deck.hand, type(deck): lambda _: deck}
        table = read(wire.table | {"rules": {}, "deck": deck, "board": None}, Table)
        hand, witnessed = read(wire.hand, Hand), read(wire.events, _EVENTS)
    except msgspec.MsgspecError as error:
        raise ClueError(f"This is not a view of a game: {error}.") from None
    table = msgspec.structs.replace(table, rules=rules, board=board_of(rules))
    actions = legal_actions(table, hand) if wire.seat and wire.seat == table.to_act else ()
    return View(table, wire.seat, hand, witnessed, actions)
