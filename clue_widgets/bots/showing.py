"""Who has seen which of a seat's cards, for choosing the one that gives least away."""

from collections.abc import Sequence

from ..model.cards import Card
from ..model.events import Called, ShowedCard
from ..model.table import Phase
from ..model.view import View


def seen_by(view: View) -> dict[Card, set[str]]:
    """For each card in this seat's hand, the players who have seen it."""
    seen: dict[Card, set[str]] = {card: set() for card in view.hand}
    for event in view.events:
        if type(event) is ShowedCard and event.player == view.seat:
            seen[event.card].add(event.to)
        elif type(event) is Called and event.holder == view.seat:
            seen[event.card].update(view.players)
    return seen


def shown_to(view: View) -> str:
    """The player to whom this seat must show a card now."""
    return view.current if view.phase is Phase.REFUTE else view.left


def least_telling(view: View, cards: Sequence[Card]) -> Card:
    """The card to show: one that this player has seen, or else one that most others have."""
    seen, to = seen_by(view), shown_to(view)
    return max(cards, key=lambda card: (to in seen[card], len(seen[card])))
