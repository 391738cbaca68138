"""Setting up a real table: who plays and with which cards, then who holds what."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from ...deduce import Notes
from ...deduce.casebook import renaming
from ...deduce.notation.header import checked_players, names_in
from ...model.cards import KINDS, Card, Deck, standard_deck
from ...model.errors import ClueError, NotesError
from ...model.names import quoted
from ...render.cards import captioned
from ...render.markup import Content, Html, tag
from ..picker import chips, toggles

_WATCHING = "Just watching"


class SetupForm:
    """Two steps: a typed form, then taps. `done` may refuse the result with a ClueError."""

    def __init__(self, base: Notes | None, done: Callable[[Notes], None]) -> None:
        self._done = done
        self._deck = base.deck if base else standard_deck()
        self._players = base.players if base else ()
        self._sizes = list(base.hand_sizes.values()) if base else []
        self._sizes = self._sizes if len(set(self._sizes)) > 1 else []
        self._seat = (*base.players, None).index(base.me) if base else 0
        self._places = dict.fromkeys(base.hand if base else (), "yours")
        self._places |= dict.fromkeys(base.face_up if base else (), "face up")
        self._placing = "yours"
        self._typed = {
            "players": ", ".join(self._players),
            "sizes": ", ".join(map(str, self._sizes)),
        }
        self._typed |= {kind[0].kind: ", ".join(kind) for kind in self._deck.kinds}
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
                self._placing = ("yours", "face up")[int(rest)]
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
        deck = Deck(*(names_in(self._typed[kind], kind) for kind in KINDS))
        players = checked_players(names_in(self._typed["players"], "players"), deck)
        sizes = self._typed["sizes"].replace(",", " ").split()
        if sizes and not all(size.isdecimal() and len(size) < 3 for size in sizes):
            raise NotesError(f"Give hand sizes as numbers, not {quoted(self._typed['sizes'])}.")
        if self._me in players:
            self._seat = players.index(self._me)
        places: dict[Card, str] = {}
        for old, new in zip(self._deck.kinds, deck.kinds, strict=True):
            names = renaming(old, new)
            places |= {deck.card(names[c]): at for c, at in self._places.items() if c in names}
        self._deck, self._players, self._sizes = deck, players, list(map(int, sizes))
        self._places, self._typing = places, False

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
            tag("details", tag("summary", "My edition has other cards"), renamed),
            problem,
            tag("button.submit", "Next"),
            data_do="typed",
        )

    def _taps(self, problem: Content) -> Content:
        places = {card: at for card, at in self._places.items() if self._me or at != "yours"}
        modes = [
            f"{name} ({len(self._cards(at))})"
            for name, at in (("My hand", "yours"), ("Face up", "face up"))
        ]
        placing = toggles("placing", "Tap the cards of", modes, modes[self._placing != "yours"])
        return tag(
            "div.stack",
            tag("h2", "What can you see?"),
            toggles("me", "You are", [*self._players, _WATCHING], self._me or _WATCHING),
            placing if self._me else captioned("Tap any cards that lie face up", None),
            chips(self._deck, self._deck.kinds, places, places, strike=False),
            problem,
            tag(
                "div.inline",
                tag("button.close", "Back", data_do="back"),
                tag("button.submit", "Start", data_do="start"),
            ),
        )
