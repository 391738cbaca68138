"""What a seat should not miss: the red card in play, and the answers that it last got."""

from collections.abc import Sequence

from ...model import events
from ...model.cards import Card
from ...model.prose import tell
from ...model.table import Phase
from ...model.view import View
from ...render.cards import cards_row, red_card
from ...render.markup import Content, Html, tag

_OWN_MOVES = (events.Rolled, events.Moved, events.Stayed, events.Suggested, events.Accused)


def news(view: View) -> Content:
    """The news since this seat's last move. It stays on show while the others play."""
    record = view.events
    moves = [i for i, e in enumerate(record) if e.player == view.seat and isinstance(e, _OWN_MOVES)]
    since = record[moves[-1] if moves else 0 :]
    items = [item for event in since if (item := _item(view, event, since[0]))]
    # A card that plays itself ends the turn at once, so it is still news as the next one starts.
    fresh = view.turn - (view.phase is Phase.START)
    drawn = [e.card for e in record[-12:] if isinstance(e, events.Drew) and e.turn >= fresh]
    return [*map(red_card, drawn[-1:]), *items[:1], *items[1:][-1:]]


def is_private_news(event: events.Event, seat: str) -> bool:
    """Whether a seat needs a moment with the screen to take this event in."""
    if isinstance(event, events.ShowedCard):
        return event.to == seat
    return isinstance(event, events.Looked | events.Unrefuted) and event.player == seat


def _item(view: View, event: events.Event, last_move: events.Event) -> Html | None:
    match event:
        case events.ShowedCard(to=view.seat, card=card):
            return _told([card], tell(event, view.seat), "So it is not in the envelope.")
        case events.Called(card=card) if view.seat:
            return _told([card], tell(event, view.seat))
        case events.Looked(envelope=cards):
            return _told(cards, "Wrong: you are out.", "This is what the envelope holds.")
        case events.Unrefuted(player=view.seat) if isinstance(last_move, events.Suggested):
            note = "Any of these that you have not seen is in the envelope."
            return _told(last_move.cards, "Nobody could show a card.", note)
    return None


def _told(cards: Sequence[Card], sentence: str, note: str = "") -> Html:
    return tag("div.news", cards_row(cards), tag("p", tag("b", sentence), " ", note))
