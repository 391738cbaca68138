"""The class that every bot extends."""

from collections.abc import Iterable, Sequence
from random import Random

from ..model.actions import Accuse, Action, Call, EndTurn, Show, Suggest
from ..model.cards import Card, Triple
from ..model.errors import IllegalMove
from ..model.names import quoted
from ..model.table import Phase
from ..model.view import View


class Bot:
    """A player that sees only its View. As it stands it plays at random and never accuses.

    Override `choose` to make every decision yourself, or only the decisions you care about.
    Draw all randomness from `rng`, and a seed will replay the game.
    """

    name = "Bot"
    """What tables and screens call this bot: the name of its class, unless it sets another."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def choose(self, view: View, rng: Random) -> Action:
        """Return one of `view.legal_actions`."""
        actions = view.legal_actions
        if isinstance(actions[-1], Accuse) and (answer := self.accuse(view, rng)):
            return Accuse(*_triple(view, answer, "accuse"))
        match view.phase:
            case Phase.REFUTE | Phase.SHOW_LEFT:
                cards = [view.deck.card(a.card) for a in actions if isinstance(a, Show)]
                return Show(self.show(view, cards, rng))
            case Phase.SUGGEST | Phase.MAY_SUGGEST:
                rooms = [view.room] if view.room else view.deck.rooms
                return Suggest(*_triple(view, self.suggest(view, rooms, rng), "suggest"))
            case Phase.CALL:
                return Call(self.call(view, rng))
            case Phase.MAY_ACCUSE:
                return EndTurn()
        return self.move(view, rng)

    def move(self, view: View, rng: Random) -> Action:
        """Return the Roll, Passage, Move or Stay to play, from `view.legal_actions`."""
        return rng.choice([a for a in view.legal_actions if not isinstance(a, Accuse)])

    def suggest(self, view: View, rooms: Sequence[Card], rng: Random) -> Sequence[str]:
        """Return a suspect, a weapon and one of `rooms`."""
        return rng.choice(view.deck.suspects), rng.choice(view.deck.weapons), rng.choice(rooms)

    def show(self, view: View, cards: Sequence[Card], rng: Random) -> str:
        """Return the one of `cards` to show."""
        return rng.choice(cards)

    def call(self, view: View, rng: Random) -> str:
        """Return the card that its holder must show to all, after that red card."""
        return rng.choice(view.deck.cards)

    def accuse(self, view: View, rng: Random) -> Sequence[str] | None:
        """Return a suspect, a weapon and a room to accuse now, or None to play on."""
        return None


def _triple(view: View, answer: object, method: str) -> Triple:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise IllegalMove(
            f"{method}() must return a suspect, a weapon and a room, "
            f'such as ("Plum", "Rope", "Hall"), not {quoted(answer)}.'
        )
    return view.deck.triple(*answer)
