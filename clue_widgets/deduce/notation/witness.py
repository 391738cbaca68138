"""Turns what one seat witnessed in a game into entries."""

from msgspec.structs import replace

from ...model import events
from ...model.cards import Card, Hand
from ...model.memo import recent
from ...model.options import Rules, deck_of
from ...model.table import asked_after
from ...model.view import ENVELOPE, FACE_DOWN, View
from .entries import Entry, answered, clean_line
from .header import Header
from .words import Verb


def header_of(view: View) -> Header:
    """The header of a seat's notes."""
    sizes = view._table.hand_sizes
    return _header(view.players, view.seat, view.hand, view.face_up, sizes, view.rules)


@recent(16)
def _header(
    players: tuple[str, ...],
    seat: str | None,
    hand: Hand,
    face_up: Hand,
    sizes: tuple[int, ...],
    rules: Rules,
) -> Header:
    given = players, seat, hand if seat else None, face_up, sizes, deck_of(rules)
    return Header(*given, face_down=rules.face_down, everyone_shows=rules.everyone_shows)


def entries_of(view: View, header: Header) -> tuple[Entry, ...]:
    """One entry for each event that says something about the deal."""
    entries: list[Entry] = []
    name = dict(zip(view.holders, header.holders, strict=True))
    revealed: list[str] = []
    asking: events.Suggested | None = None
    passed: list[str] = []
    shown: dict[str, Card | None] = {}

    def note(
        turn: int, holder: str, verb: Verb, cards: tuple[Card, ...], right: bool = False
    ) -> None:
        number = len(entries) + 1
        line = clean_line(header, number)
        entries.append(
            Entry(name[holder], verb, Hand(cards), None, None, (), right, number, turn, line)
        )

    def note_suggestion(asked: events.Suggested) -> None:
        """Passes are told at once, so who shows is known before they have chosen a card."""
        able = [p for p in asked_after(asked.player, view.players, revealed) if p not in passed]
        replies = [(name[p], shown.get(p)) for p in able[: None if header.everyone_shows else 1]]
        note(asked.turn, asked.player, "suggests", asked.cards)
        entries[-1] = answered(replace(entries[-1], passed=tuple(name[p] for p in passed)), replies)

    for event in view.events:
        if type(event) is events.Rolled or type(event) is events.Moved:
            continue
        if type(event) is events.Passed:
            passed.append(event.player)
            continue
        if type(event) is events.ShowedCard and event.occasion == "suggestion":
            shown[event.player] = event.card
            continue
        if type(event) is events.Showed:
            continue
        if asking:
            note_suggestion(asking)
            asking = None
        if type(event) is events.Suggested:
            asking, passed, shown = event, [], {}
        elif type(event) is events.ShowedCard and event.player != view.seat:
            note(event.turn, event.player, "has", (event.card,))
        elif type(event) is events.Found:
            note(event.turn, FACE_DOWN, "has", (event.card,))
        elif type(event) is events.Called and event.card not in view.face_up:
            if event.holder or not header.face_down:
                note(event.turn, event.holder or ENVELOPE, "has", (event.card,))
            else:
                for player in view.players:
                    note(event.turn, player, "lacks", (event.card,))
        elif type(event) is events.Accused:
            note(event.turn, event.player, "accuses", event.cards, right=event.right)
        elif type(event) is events.Revealed:
            revealed.append(event.player)
            note(event.turn, event.player, "reveals", view.deck.hand(event.hand))
        elif type(event) is events.Looked or type(event) is events.Escaped:
            note(event.turn, ENVELOPE, "has", event.envelope)
    if asking:
        note_suggestion(asking)
    return tuple(entries)
