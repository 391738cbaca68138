"""Turns what one seat witnessed in a game into entries."""

from ...model import events
from ...model.cards import Card, Deck, Hand
from ...model.memo import recent
from ...model.table import Phase
from ...model.view import View
from .entries import Entry, clean_line
from .header import Header
from .naming import ENVELOPE
from .words import Verb


def header_of(view: View) -> Header:
    """The header of a seat's notes."""
    sizes = view._table.hand_sizes
    return _header(view.players, view.seat, view.hand, view.face_up, sizes, view.deck)


@recent(16)
def _header(
    players: tuple[str, ...],
    seat: str | None,
    hand: Hand,
    face_up: Hand,
    sizes: tuple[int, ...],
    deck: Deck,
) -> Header:
    return Header(players, seat, hand if seat else None, face_up, sizes, deck)


def entries_of(view: View, header: Header) -> tuple[Entry, ...]:
    """One entry for each event that says something about the deal."""
    entries: list[Entry] = []
    name = dict(zip(view.players, header.players, strict=True)) | {ENVELOPE: ENVELOPE}
    asking: events.Suggested | None = None
    passed: list[str] = []

    def note(
        turn: int,
        player: str,
        verb: Verb,
        cards: tuple[Card, ...],
        refuter: str | None = None,
        shown: Card | None = None,
        right: bool = False,
    ) -> None:
        number = len(entries) + 1
        passes = tuple(passed) if verb == "suggests" else ()
        line = clean_line(header, number)
        by = refuter and name[refuter]
        entries.append(
            Entry(name[player], verb, Hand(cards), by, shown, passes, right, number, turn, line)
        )

    def answer(refuter: str | None, shown: Card | None = None) -> None:
        nonlocal asking
        if asking:
            note(asking.turn, asking.player, "suggests", asking.cards, refuter, shown)
        asking = None

    for event in view.events:
        if type(event) is events.Rolled or type(event) is events.Moved:
            continue
        if type(event) is events.Suggested:
            asking, passed = event, []
        elif type(event) is events.Passed:
            passed.append(name[event.player])
        elif type(event) is events.Showed and event.occasion == "suggestion":
            answer(event.player)
        elif type(event) is events.ShowedCard and event.occasion == "suggestion":
            answer(event.player, event.card)
        elif type(event) is events.Unrefuted:
            answer(None)
        elif type(event) is events.ShowedCard and event.player != view.seat:
            note(event.turn, event.player, "has", (event.card,))
        elif type(event) is events.Called and event.card not in view.face_up:
            note(event.turn, event.holder or ENVELOPE, "has", (event.card,))
        elif type(event) is events.Accused:
            note(event.turn, event.player, "accuses", event.cards, right=event.right)
        elif type(event) is events.Revealed:
            note(event.turn, event.player, "reveals", view.deck.hand(event.hand))
        elif type(event) is events.Looked or type(event) is events.Escaped:
            note(event.turn, ENVELOPE, "has", event.envelope)
    if view.phase is Phase.REFUTE:
        answer(view.to_act)
    return tuple(entries)
