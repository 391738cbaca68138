"""Setting up a real table: who plays and with which cards, then who holds what."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl

from ...deduce import Notes
from ...deduce.casebook import card_renaming, renaming
from ...deduce.notation.naming import checked_deck, checked_players
from ...deduce.notation.reader import read_sizes
from ...deduce.notation.words import read_list, write_list
from ...model.cards import KINDS, Card, Deck, standard_deck
from ...model.errors import ClueError, NotesError
from ...render.cards import captioned
from ...render.markup import Content, Html, tag
from ..picker import chips, toggles

_PLACES = {"yours": "My hand", "face up": "Face up"}
_BULLET = re.compile(r"^\s*(?:[-*•–]|\d{1,2}[.)])\s+")


class SetupForm:
    """Two steps: a typed form, then taps. `done` may refuse the result with a ClueError."""

    def __init__(
        self, base: Notes | None, done: Callable[[Notes], None], new_deal: bool = False
    ) -> None:
        self._done = done
        self._deck = base.deck if base else standard_deck()
        self._players = base.players if base else ()
        self._sizes = list(base.hand_sizes.values()) if base else []
        self._sizes = self._sizes if len(set(self._sizes)) > 1 else []
        self._seat = (*base.players, None).index(base.me) if base else 0
        self._places: dict[Card, str] = {}
        if base and not new_deal:
            self._places = dict.fromkeys(base.hand, "yours")
            self._places |= dict.fromkeys(base.face_up, "face up")
        self._placing = "yours"
        self._typed = {
            "players": write_list(self._players),
            "sizes": ", ".join(map(str, self._sizes)),
        }
        self._typed |= {kind[0].kind: write_list(kind) for kind in self._deck.kinds}
        self._typing = True
        self._problem = ""

    def click(self, value: str) -> None:
        """A tap, or the typed form."""
        verb, _, rest = value.replace("?", ":", 1).partition(":")
        self._problem = ""
        try:
            if verb == "typed":
                self._typed |= dict(parse_qsl(rest, keep_blank_values=True))
                self._read_typed()
            elif verb == "back":
                self._typing = True
            elif verb == "me":
                self._seat = int(rest)
            elif verb == "placing":
                self._placing = list(_PLACES)[int(rest)]
            elif verb == "pick":
                self._place(self._deck.cards[int(rest)])
            elif verb == "start":
                self._done(self._notes())
        except ClueError as error:
            self._problem = str(error)

    def html(self) -> Content:
        """The current step."""
        problem = tag("p.problem", self._problem, role="alert") if self._problem else None
        return self._form(problem) if self._typing else self._taps(problem)

    @property
    def _me(self) -> str | None:
        return (*self._players, None)[min(self._seat, len(self._players))]

    def _place(self, card: Card) -> None:
        place = self._placing if self._me else "face up"
        if self._places.pop(card, None) != place:
            self._places[card] = place

    def _read_typed(self) -> None:
        deck = checked_deck(Deck(*(_names(self._typed[kind]) for kind in KINDS)))
        players = checked_players(_names(self._typed["players"]), deck)
        sizes = read_sizes(self._typed["sizes"])
        if self._players and self._me is None:
            self._seat = len(players)
        elif me := renaming(self._players, players).get(self._me or ""):
            self._seat = players.index(me)
        cards = card_renaming(self._deck, deck)
        self._places = {cards[card]: at for card, at in self._places.items() if card in cards}
        self._deck, self._players, self._sizes, self._typing = deck, players, sizes, False

    def _cards(self, place: str) -> list[Card]:
        return [card for card, at in self._places.items() if at == place]

    def _notes(self) -> Notes:
        dealt = len(self._deck) - 3 - len(self._cards("face up"))
        if not self._sizes and dealt % len(self._players):
            raise NotesError(
                f"{dealt} cards do not divide among {len(self._players)} players. Mark the cards "
                "that lie face up, or go back and give the hand sizes."
            )
        return Notes(
            self._players,
            self._me,
            self._cards("yours") if self._me else None,
            face_up=self._cards("face up"),
            hand_sizes=self._sizes or None,
            deck=self._deck,
        )

    def _form(self, problem: Content) -> Content:
        def field(name: str, label: str, example: str = "") -> Html:
            value = self._typed[name]
            if name in KINDS:
                return tag("label.field", label, tag("textarea", value, name=name, rows=3))
            return tag(
                "label.field", label, tag("input", name=name, value=value, placeholder=example)
            )

        renamed = (field(kind, f"{kind.capitalize()}s") for kind in KINDS)
        return tag(
            "form.stack",
            tag("h2", "Who is playing?"),
            field("players", "Names in turn order, with commas", "Ann, Bo, Cy, Di"),
            field("sizes", "Hand sizes, only if they are uneven", "5, 5, 4, 4"),
            tag(
                "details",
                tag("summary", "My edition has other cards"),
                tag("p.minor", "Put commas between the names, or one on each line."),
                renamed,
                open=any(self._typed[k[0].kind] != write_list(k) for k in standard_deck().kinds),
            ),
            problem,
            tag("button.submit", "Next"),
            data_do="typed",
        )

    def _taps(self, problem: Content) -> Content:
        places = {card: at for card, at in self._places.items() if self._me or at != "yours"}
        modes = {at: f"{name} ({len(self._cards(at))})" for at, name in _PLACES.items()}
        placing = toggles("placing", "Tap the cards of", modes, self._placing)
        seats = dict(enumerate([*self._players, "Just watching"]))
        return tag(
            "div.stack",
            tag("h2", "What can you see?"),
            toggles("me", "You are", seats, min(self._seat, len(self._players))),
            placing if self._me else captioned("Tap any cards that lie face up", None),
            chips(self._deck, self._deck.kinds, places, places, strike=False),
            problem,
            tag(
                "div.inline",
                tag("button.close", "Back", data_do="back"),
                tag("button.submit", "Start", data_do="start"),
            ),
        )


def _names(typed: str) -> list[str]:
    """The names in a box: a list as in case notes, or one to a line, or cells of a spreadsheet."""
    lines = [line for line in re.split("[\r\n\t]", typed) if line.strip()]
    if len(lines) == 1:
        return read_list(lines[0])
    lines = [_BULLET.sub("", line) for line in lines]
    # A line that holds one name stays whole, even if it is "Salt and Pepper".
    return [name for line in lines for name in read_list(line if "," in line else f"{line},")]
