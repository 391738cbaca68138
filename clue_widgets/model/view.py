"""All that one seat may know."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from .actions import Action
from .board import Board, Place, Route
from .cards import Card, Deck, Hand, Triple, spellings
from .drawable import Drawable
from .events import Accused, Called, Escaped, Event, Found, Looked, Revealed, Sealed, ShowedCard
from .names import ByName
from .options import Rules, face_down_rooms
from .table import Phase, Table

if TYPE_CHECKING:
    from ..deduce import Notes

ENVELOPE, FACE_UP, FACE_DOWN = "envelope", "face up", "face down"


class View(Struct, Drawable, frozen=True):
    """One seat's knowledge at one moment: the public table, its hand and what it witnessed.

    It holds no path back to the game, the other hands or the seed. The spectator's `seat` is None.
    """

    _table: Table
    seat: str | None
    hand: Hand
    events: tuple[Event, ...]
    legal_actions: tuple[Action, ...]
    """What this seat may do now. Empty while it waits for another."""

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return self._table.rules

    @property
    def deck(self) -> Deck:
        """The cards in play."""
        return self._table.deck

    @property
    def board(self) -> Board | None:
        """The floor plan, or None with the board off."""
        return self._table.board

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, clockwise."""
        return self._table.players

    @property
    def hand_sizes(self) -> Mapping[str, int]:
        """How many cards each player was dealt."""
        sizes = zip(self.players, self._table.hand_sizes, strict=True)
        return ByName(sizes, spellings(self.players, self.deck), "player")

    @property
    def face_up(self) -> Hand:
        """The leftover cards, which nobody holds."""
        return self._table.face_up

    @property
    def face_down_rooms(self) -> tuple[str, ...]:
        """The rooms in which a card lies face down."""
        return face_down_rooms(self.rules)

    @property
    def holders(self) -> tuple[str, ...]:
        """The columns of the sheet: the players, then any cards "face down", then "envelope"."""
        return holders_of(self.players, self.rules.face_down)

    @property
    def turn(self) -> int:
        """The number of the turn under way, from 1."""
        return self._table.turn

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._table.phase

    @property
    def current(self) -> str:
        """Whose turn it is."""
        return self._table.current

    @property
    def to_act(self) -> str | None:
        """Who must act now, a refuter included. None once the game is over."""
        return self._table.to_act

    @property
    def dice(self) -> tuple[int, int] | None:
        """The latest throw of this turn."""
        return self._table.dice

    @property
    def suggestion(self) -> Triple | None:
        """The suggestion made in this turn."""
        return self._table.suggestion

    @property
    def out(self) -> tuple[str, ...]:
        """The players who accused wrongly."""
        return self._table.out

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._table.phase is Phase.OVER

    @property
    def winner(self) -> str | None:
        """Who solved the case. None during the game, and if the murderer got away."""
        return self._table.winner

    @property
    def tokens(self) -> Mapping[str, Place]:
        """Where each suspect's token stands. Empty with the board off."""
        places = zip(self.deck.suspects, self._table.tokens, strict=False)
        return ByName(places, self.deck.spellings, "token")

    @property
    def weapons(self) -> Mapping[str, str]:
        """The room that each weapon lies in. Empty with the board off."""
        rooms = zip(self.deck.weapons, self._table.weapons, strict=False)
        return ByName(rooms, self.deck.spellings, "weapon")

    @property
    def place(self) -> Place | None:
        """Where this seat's token stands."""
        return self._table.place_of(self.seat) if self.seat else None

    @property
    def room(self) -> Card | None:
        """The room that this seat's token is in. None in a corridor or the centre."""
        return self._table.room_of(self.seat) if self.seat else None

    @property
    def left(self) -> str:
        """The player on this seat's left. For the spectator, on the left of whose turn it is."""
        return self._table.after(self.seat or self.current)[0]

    @property
    def routes(self) -> Mapping[Place, Route]:
        """This seat's shortest walk to each place, whatever the dice say, nearest first."""
        if not (self.board and self.seat and self.place):
            return {}
        return self.board.routes(self.place, self._table.blocked_for(self.seat))

    @property
    def may_stay_and_suggest(self) -> bool:
        """Whether this seat could suggest by staying where it is."""
        return (self.rules.stay_and_suggest or was_pulled(self)) and self.room is not None

    @property
    def seen(self) -> dict[Card, str]:
        """Each card that this seat has laid eyes on, with its holder, "face up" or "face down"."""
        seen = dict.fromkeys(self.face_up, FACE_UP)
        if self.seat:
            seen.update(dict.fromkeys(self.hand, self.seat))
        for event in self.events:
            if type(event) is ShowedCard:
                seen[event.card] = event.player
            elif type(event) is Called and event.holder:
                seen[event.card] = event.holder
            elif type(event) is Found:
                seen[event.card] = FACE_DOWN
            elif type(event) is Revealed:
                seen.update(dict.fromkeys(event.hand, event.player))
        return seen

    @property
    def envelope(self) -> Triple | None:
        """The solution, once this seat has seen it: after accusing, or when the game is over."""
        for event in reversed(self.events):
            if isinstance(event, Looked | Escaped):
                return event.envelope
            if isinstance(event, Accused) and event.right:
                return event.cards
        return None

    @property
    def notes(self) -> "Notes":
        """This seat's evidence so far, for facts, odds, proofs and advice."""
        from ..deduce.notes import notes_of

        return notes_of(self)

    def __repr__(self) -> str:
        who = f"{self.seat}'s view" if self.seat else "The spectator's view"
        return f"<{who} in turn {self.turn}{f', holding {self.hand}' if self.hand else ''}>"


def holders_of(players: tuple[str, ...], face_down: int) -> tuple[str, ...]:
    """Who can have a card that is not face up, in the order of the sheet's columns."""
    return (*players, *[FACE_DOWN] * bool(face_down), ENVELOPE)


def whereabouts(holder: str) -> str:
    """Where a holder's card is: "in Bo’s hand", "in the envelope", "face down"."""
    if holder in (FACE_UP, FACE_DOWN):
        return holder
    return "in the envelope" if holder == ENVELOPE else f"in {holder}’s hand"


def sealed(view: View) -> View:
    """The same view, with nothing in it from the opening of the envelope."""

    def opens(event: Event) -> bool:
        return isinstance(event, Looked | Escaped) or (isinstance(event, Accused) and event.right)

    witnessed = tuple(Sealed(e.turn, e.player) if opens(e) else e for e in view.events)
    return View(view._table, view.seat, view.hand, witnessed, view.legal_actions)


def unsearched(view: View) -> list[str]:
    """The rooms with a card face down that this seat has yet to look at."""
    if not view.rules.face_down:
        return []
    searched = {event.room for event in view.events if type(event) is Found}
    return [room for room in view.face_down_rooms if room not in searched]


def hides_cards(view: View) -> bool:
    """Whether some card lies face down that this seat has not seen."""
    return bool(unsearched(view) if view.board else view.rules.face_down)


def was_pulled(view: View) -> bool:
    """Whether a suggestion has moved this seat's token since its own last turn."""
    return view.seat in view._table.pulled
