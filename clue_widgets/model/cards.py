"""Cards and decks."""

from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple, Self

from .drawable import Drawable
from .errors import SetupError, UnknownName
from .names import fold, look_up, quoted
from .numbers import is_whole

Kind = Literal["suspect", "weapon", "room"]
KINDS: tuple[Kind, ...] = ("suspect", "weapon", "room")

SUSPECTS = ("Scarlet", "Mustard", "White", "Green", "Peacock", "Plum")
WEAPONS = ("Candlestick", "Knife", "Lead Pipe", "Revolver", "Rope", "Wrench")
ROOMS = (
    *("Kitchen", "Ballroom", "Conservatory", "Dining Room", "Billiard Room"),
    *("Library", "Lounge", "Hall", "Study"),
)

# The first title is the one we print.
_TITLES = {
    "Scarlet": ("Miss", "Ms"),
    "Mustard": ("Colonel", "Col"),
    "White": ("Mrs.", "Chef"),
    "Orchid": ("Dr.", "Doctor"),
    "Green": ("Reverend", "Rev", "Mr", "Mayor"),
    "Peacock": ("Mrs.", "Solicitor"),
    "Plum": ("Professor", "Prof"),
}
_OTHER_TITLES = ("Sir", "Lady", "Lord", "Madame", "Mme", "Mlle", "Monsieur", "Captain", "Major")
_OTHER_NAMES = {
    "Scarlet": ("Scarlett",),
    "Candlestick": ("Candle Stick",),
    "Knife": ("Dagger",),
    "Lead Pipe": ("Lead Piping", "Pipe", "Leadpipe"),
    "Revolver": ("Gun", "Pistol"),
    "Wrench": ("Spanner",),
    "Ballroom": ("Ball Room",),
    "Dining Room": ("Dining", "Diningroom"),
    "Billiard Room": ("Billiards", "Billiard", "Billiards Room"),
}
_LONGEST_NAME = 60


def full_name(name: str) -> str:
    """A character's name with its title, "Professor Plum". Other names are unchanged."""
    return f"{_TITLES[name][0]} {name}" if name in _TITLES else str(name)


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Every folded way to write each name. A name itself wins over another's nickname."""
    names = tuple(names)
    table = {}
    for name in names:
        usual = " ".join(word.capitalize() for word in fold(name).split())
        for form in (usual, *_OTHER_NAMES.get(usual, ())):
            for title in ("", *_TITLES.get(usual, ())):
                table[fold(f"{title} {form}")] = name
    return table | {fold(name): name for name in names}


def usual_name(name: str) -> str:
    """The standard card that a name means, "Mustard" for "Col. Mustard", or else the name."""
    return _usual_names().get(fold(name), name)


@cache
def _usual_names() -> dict[str, str]:
    titles = {*_OTHER_TITLES, *(title for own in _TITLES.values() for title in own)}
    titled = {
        fold(f"{title} {form}"): name
        for name in _TITLES
        for form in (name, *_OTHER_NAMES.get(name, ()))
        for title in titles
    }
    return titled | spellings((*_TITLES, *WEAPONS, *ROOMS))


class Card(str):
    """A card. It is its own short name, so `card == "Rope"` works, and it knows its `kind`."""

    kind: Kind

    def __new__(cls, name: str, kind: Kind) -> Self:
        card = super().__new__(cls, name)
        card.kind = kind
        return card

    def __reduce__(self) -> tuple[type[Self], tuple[str, Kind]]:
        return type(self), (str(self), self.kind)

    @property
    def phrase(self) -> str:
        """The card in a sentence: "Plum", "the Rope", "the Hall"."""
        bare = self.kind == "suspect" or self.casefold().startswith("the ")
        return str(self) if bare else f"the {self}"


class Triple(NamedTuple):
    """One card of each kind: a suggestion, an accusation or the envelope."""

    suspect: Card
    weapon: Card
    room: Card

    def __str__(self) -> str:
        return ", ".join(self)

    @property
    def phrase(self) -> str:
        """The three in a sentence: "Plum with the Rope in the Hall"."""
        return f"{self.suspect.phrase} with {self.weapon.phrase} in {self.room.phrase}"


class Hand(tuple[Card, ...], Drawable):
    """Some cards, as a tuple that draws itself in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(self)


class Deck:
    """The suspects, weapons and rooms in play. `Deck()` is the standard 21.

    Give names for a kind, or a number to take the first few standard ones: `Deck(3, 3, 3)`.
    """

    def __init__(
        self,
        suspects: Iterable[str] | int = SUSPECTS,
        weapons: Iterable[str] | int = WEAPONS,
        rooms: Iterable[str] | int = ROOMS,
    ) -> None:
        self.suspects = _cards(suspects, "suspect", SUSPECTS)
        self.weapons = _cards(weapons, "weapon", WEAPONS)
        self.rooms = _cards(rooms, "room", ROOMS)
        self.kinds = (self.suspects, self.weapons, self.rooms)
        self.cards = self.suspects + self.weapons + self.rooms
        self._by_name: dict[str, Card] = {}
        for card in self.cards:
            if fold(card) in self._by_name:
                raise SetupError(f"The deck has {quoted(card)} twice. Give each card its own name.")
            self._by_name[fold(card)] = card
        self._exact: dict[str, Card] = {card: card for card in self.cards}
        self._by_name = {key: self._exact[name] for key, name in spellings(self.cards).items()}
        self._order = {card: index for index, card in enumerate(self.cards)}
        self._hash = hash(self.kinds)

    @property
    def spellings(self) -> Mapping[str, Card]:
        """Every folded name that `card` accepts."""
        return MappingProxyType(self._by_name)

    def card(self, name: str, kind: Kind | None = None) -> Card:
        """The card that a forgiving string names: "dagger", "Col. Mustard", "the hall"."""
        card = self._exact.get(name) if isinstance(name, str) else None
        card = card or look_up(name, self._by_name, "card")
        if kind and card.kind != kind:
            choices = ", ".join(self.kinds[KINDS.index(kind)])
            raise UnknownName(f"{card} is a {card.kind}, not a {kind}. Choose from: {choices}.")
        return card

    def triple(self, *names: str) -> Triple:
        """One suspect, one weapon and one room, named in any order."""
        cards = self.hand(names)
        if tuple(card.kind for card in cards) != KINDS:
            given = ", ".join(f"{card} (a {card.kind})" for card in cards) or "nothing"
            raise UnknownName(f"Name one suspect, one weapon and one room, not {given}.")
        return Triple(*cards)

    def hand(self, names: Iterable[str]) -> Hand:
        """The named cards, in the deck's order."""
        return Hand(sorted(map(self.card, names), key=self._order.__getitem__))

    def __len__(self) -> int:
        return len(self.cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self.kinds == other.kinds

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Card, ...], ...]]:
        return type(self), self.kinds

    def __repr__(self) -> str:
        return f"Deck({', '.join(repr(list(kind)) for kind in self.kinds)})"


def _cards(names: Iterable[str] | int, kind: Kind, standard: tuple[str, ...]) -> tuple[Card, ...]:
    if is_whole(names):
        if not 1 <= names <= len(standard):
            raise SetupError(
                f"Take 1 to {len(standard)} of the standard {kind}s, not {names}, "
                "or list names of your own."
            )
        names = standard[:names]
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise SetupError(f"Give the {kind}s as a list of names or a number, not {quoted(names)}.")
    cards = tuple(Card(checked_name(name, kind), kind) for name in names)
    if not cards:
        raise SetupError(f"A deck needs at least one {kind}.")
    return cards


def checked_name(name: object, what: str) -> str:
    """A name that case notes can hold, with its spacing tidied."""
    tidy = " ".join(name.split()) if isinstance(name, str) else ""
    if len(tidy) > _LONGEST_NAME or not fold(tidy) or not tidy.isprintable() or {*tidy} & {*",;:#"}:
        raise SetupError(
            f"{quoted(name)} cannot name a {what}: use 1 to {_LONGEST_NAME} printable characters, "
            "without a comma, semicolon, colon or #."
        )
    return tidy


@cache
def standard_deck(orchid: bool = False) -> Deck:
    """The 21 cards, with Dr. Orchid for Mrs. White if asked."""
    return Deck(["Orchid" if orchid and name == "White" else name for name in SUSPECTS])
