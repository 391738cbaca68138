"""What a seat should not miss: being pulled into a room, a red card, and its last answers."""

from collections.abc import Sequence

from ...model import events
from ...model.cards import Card
from ...model.prose import tell
from ...model.table import Phase
from ...model.view import View, hides_cards, was_pulled
from ...render.cards import cards_row, red_card
from ...render.markup import Content, Html, tag

_OWN_MOVES = (events.Rolled, events.Moved, events.Stayed, events.Suggested, events.Accused)


def news(view: View) -> Content:
    """The news since this seat's last move. It stays on show while the others play."""
    record = view.events
    moves = [i for i, e in enumerate(record) if e.player == view.seat and isinstance(e, _OWN_MOVES)]
    since = record[moves[-1] if moves else 0 :]
    told = {e: item for e in since if (item := _item(view, e, since[0]))}
    # Under some rules several players answer one suggestion, and each answer is news.
    first = sum(type(e) is events.ShowedCard and e.occasion == "suggestion" for e in told) or 1
    items = list(told.values())
    return [pulled(view), _red_card(view, since), *items[:first], *items[first:][-1:]]


def is_private_news(event: events.Event, seat: str) -> bool:
    """Whether a seat needs a moment with the screen to take this event in."""
    if isinstance(event, events.ShowedCard):
        return event.to == seat
    return (
        isinstance(event, events.Looked | events.Unrefuted | events.Found) and event.player == seat
    )


def found(view: View) -> Html | None:
    """The face-down card that this seat has just looked at."""
    last = view.events[-1]
    return _item(view, last, last) if isinstance(last, events.Found) else None


def pulled(view: View) -> Html | None:
    """That a suggestion has moved this seat's token, until its player has made use of that."""
    my_turn = view.current == view.seat
    if not (was_pulled(view) and view.room) or view.seat in view.out or view.is_over:
        return None
    if my_turn and view.phase is not Phase.START:
        return None
    suggestions = (e for e in reversed(view.events) if isinstance(e, events.Suggested))
    by = next(e.player for e in suggestions if e.cards.suspect == view.seat)
    may = f"{'You' if my_turn else 'On your turn you'} may stay and suggest there, without a roll."
    return _told([view.room], f"{by}’s suggestion pulled you into {view.room.phrase}.", may)


def _red_card(view: View, since: Sequence[events.Event]) -> Html | None:
    """A card that plays itself ends the turn at once, so it is still news as the next one starts.

    But whoever is to move then would take its words for their own orders.
    """
    drew = next((e for e in reversed(since) if isinstance(e, events.Drew)), None)
    if not drew:
        return None
    lingers = view.phase is Phase.START and view.current != view.seat
    if drew.turn < view.turn - lingers:
        return None
    return red_card(drew.card, "You" if drew.player == view.seat else drew.player, view.deck)


def _item(view: View, event: events.Event, last_move: events.Event) -> Html | None:
    match event:
        case events.ShowedCard(to=view.seat, card=card) | events.Found(card=card):
            return _told([card], tell(event, view.deck, view.seat), "So it is not in the envelope.")
        case events.Called(card=card) if view.seat:
            return _told([card], tell(event, view.deck, view.seat))
        case events.Looked(envelope=cards):
            return _told(cards, "Wrong: you are out.", "This is what the envelope holds.")
        case events.Sealed(player=view.seat) if view.seat in view.out:
            return _told([], "Wrong: you are out.", tell(event, view.deck))
        case events.Unrefuted(player=view.seat) if isinstance(last_move, events.Suggested):
            elsewhere = " or face down" * hides_cards(view)
            note = f"Any of these that you have not seen is in the envelope{elsewhere}."
            return _told(last_move.cards, "Nobody could show a card.", note)
    return None


def _told(cards: Sequence[Card], sentence: str, note: str = "") -> Html:
    return tag("div.news", cards_row(cards), tag("p", tag("b", sentence), " ", note))
