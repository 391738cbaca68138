"""Events and situations in plain sentences. `me` is the seat that is spoken to as "you"."""

from . import events
from .board import describe, within
from .cards import Deck
from .names import counted, listed
from .plan import Square
from .red import instruction
from .table import Phase
from .view import View


def tell(event: events.Event, deck: Deck, me: str | None = None) -> str:
    """One event as a sentence."""

    def name(player: str) -> str:
        return "you" if player == me else player

    who = "You" if event.player == me else event.player
    match event:
        case events.Began(rolls=()):
            return f"{who} went first."
        case events.Began(rolls=rolls):
            rounds = (", ".join(f"{name(p)} {roll}" for p, roll in each) for each in rolls)
            return f"{who} rolled highest to start ({'; then '.join(rounds)})."
        case events.Rolled(dice=(one, other)):
            return f"{who} rolled {one + other} ({one} and {other})."
        case events.Moved(by="passage", route=route):
            return f"{who} took the secret passage to {describe(route[-1], deck)}."
        case events.Moved(route=route) if isinstance(route[-1], Square):
            return f"{who} walked {counted(len(route), 'step')} to {route[-1]}."
        case events.Moved(route=route):
            return f"{who} entered {describe(route[-1], deck)}."
        case events.Stayed(place=place):
            return f"{who} stayed {within(place, deck)}."
        case events.Suggested(cards=cards):
            return f"{who} suggested {cards.phrase}."
        case events.Passed():
            return f"{who} passed."
        case events.Showed(to=to, occasion=occasion):
            return f"{who} showed {name(to)} a {'random ' if occasion == 'peek' else ''}card."
        case events.ShowedCard(to=to, card=card) if to == me:
            return f"{who} showed you {card.phrase}."
        case events.ShowedCard(to=to, card=card):
            return f"{who} showed {card.phrase} to {to}."
        case events.Unrefuted():
            return "Nobody could show a card."
        case events.Searched(room=room):
            return f"{who} looked at the card that lies face down {within(room, deck)}."
        case events.Found(room=room, card=card):
            return f"{who} found {card.phrase} face down {within(room, deck)}."
        case events.Drew(card=red):
            return f"{who} drew a red card, “{red.title}”: {instruction(red, deck)}"
        case events.Called(card=card, holder=None):
            return f"{who} called for {card.phrase}, and nobody holds that card."
        case events.Called(card=card, holder=str(holder)):
            return f"{who} called for {card.phrase}, and {name(holder)} showed it to all."
        case events.Accused(cards=cards, right=right):
            return f"{who} accused {cards.phrase}: {'right!' if right else 'wrong.'}"
        case events.Looked(envelope=envelope):
            return f"In the envelope {name(event.player)} saw {envelope.phrase}."
        case events.Revealed(hand=hand):
            return f"{who} laid {listed(card.phrase for card in hand)} face up."
        case events.Escaped(envelope=envelope):
            return f"The murderer got away. It was {envelope.phrase}."
        case events.Sealed():
            return "The solution is kept secret while other tables play this deal."
    raise TypeError(f"No sentence for {type(event).__name__}.")


_WAITING_FOR = {
    Phase.START: "roll",
    Phase.ROLL_AGAIN: "roll again",
    Phase.MOVE: "move",
    Phase.GO_ANYWHERE: "choose any {room}",
    Phase.SUGGEST: "make a suggestion",
    Phase.MAY_SUGGEST: "suggest, or end the turn",
    Phase.REFUTE: "show a card",
    Phase.SHOW_LEFT: "show a card to the left",
    Phase.CALL: "call for a card",
    Phase.MAY_ACCUSE: "accuse, or end the turn",
}


def headline(view: View) -> str:
    """Who must do what, or how the game ended, as the whole table knows it."""
    if view.is_over:
        return f"{view.winner} solved the case." if view.winner else "The murderer got away."
    task = _WAITING_FOR[view.phase].format(room=view.deck.nouns[2].name)
    return f"Waiting for {view.to_act} to {task}."
