"""Cards and decks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from .drawable import Drawable
from .edition_file import Listed, shipped_contents
from .errors import SetupError, UnknownName
from .looks import KINDS, USUAL_NOUNS, Kind, Look, Noun
from .names import checked_name, fold, listed, look_up, quoted
from .numbers import is_whole

_STANDARD = shipped_contents("standard").cards
SUSPECTS, WEAPONS, ROOMS = (
    tuple(card.name for card in _STANDARD if card.kind == kind and not card.replaces)
    for kind in KINDS
)
SPARE = next(card for card in _STANDARD if card.replaces)
"""The standard suspect who may replace another."""

_OTHER_TITLES = ("Sir", "Lady", "Lord", "Madame", "Mme", "Mlle", "Monsieur", "Captain", "Major")


def spellings(names: Iterable[str], deck: "Deck | None" = None) -> dict[str, str]:
    """Every folded way to write each player. A name itself wins over another's nickname."""
    character = (deck or standard_deck()).character
    looks = {name: character(name).look for name in names}
    table = {form: name for name, look in looks.items() for form in look.forms(name)}
    return table | {fold(name): name for name in looks}


def usual_name(name: str) -> str:
    """The standard card that a name means, "Mustard" for "Col. Mustard", or else the name."""
    usual = _usual_cards().get(fold(name))
    return usual.name if usual else name


@cache
def _usual_cards() -> dict[str, Listed]:
    titles = {*_OTHER_TITLES, *(title for card in _STANDARD for title in card.look.titles)}
    return {
        form: card
        for card in _STANDARD
        for form in card.look.forms(card.name, titles if card.kind == "suspect" else ())
    }


def _borrowed_look(name: str, kind: Kind) -> Look:
    """Outside an edition, a card looks like any standard card that its name means."""
    look = Look(USUAL_NOUNS.get(kind, USUAL_NOUNS["room"]))
    if usual := _usual_cards().get(fold(name)):
        look = usual.look._replace(titles=(), spellings=()) if usual.kind == kind else look
        if fold(name) == fold(usual.name):
            look = look._replace(titles=usual.look.titles, spellings=usual.look.spellings)
    return look


class Card(str):
    """A card. It is its own short name, so `card == "Rope"` works, and it knows its `kind`.

    Cards of two editions can be equal and look different, so a cache's key needs the `look` too.
    """

    kind: Kind
    look: Look

    def __new__(cls, name: str, kind: Kind) -> Self:
        card = super().__new__(cls, name)
        card.kind, card.look = kind, _borrowed_look(card, kind)
        return card

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.kind), {"look": self.look}

    @property
    def full_name(self) -> str:
        """The name with any title: "Professor Plum"."""
        return " ".join([*self.look.titles[:1], self])

    @property
    def phrase(self) -> str:
        """The card in a sentence: "Plum", "the Rope", "the Hall"."""
        article = "" if self.casefold().startswith("the ") else self.look.noun.article
        return f"{article} {self}".lstrip()


def linked(card: Card) -> str:
    """The card as a suggestion names it: "with the Rope", "in the Hall"."""
    return f"{card.look.noun.link} {card.phrase}".lstrip()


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
        return " ".join(map(linked, self))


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
        self.__setstate__(
            (
                _cards(suspects, "suspect", SUSPECTS),
                _cards(weapons, "weapon", WEAPONS),
                _cards(rooms, "room", ROOMS),
            )
        )

    def __getstate__(self) -> tuple[tuple[Card, ...], ...]:
        return self.kinds

    def __setstate__(self, kinds: tuple[tuple[Card, ...], ...]) -> None:
        self.kinds = self.suspects, self.weapons, self.rooms = kinds
        self.cards = self.suspects + self.weapons + self.rooms
        self._by_name: dict[str, Card] = {}
        for card in self.cards:
            if fold(card) in self._by_name:
                raise SetupError(f"The deck has {quoted(card)} twice. Give each card its own name.")
            self._by_name[fold(card)] = card
        self._exact: dict[str, Card] = {card: card for card in self.cards}
        self._by_name = {
            form: card for card in self.cards for form in card.look.forms(card)
        } | self._by_name
        self._order = {card: index for index, card in enumerate(self.cards)}
        self._key = kinds, tuple(card.look for card in self.cards)
        self._hash = hash(self._key)

    @property
    def spellings(self) -> Mapping[str, Card]:
        """Every folded name that `card` accepts."""
        return MappingProxyType(self._by_name)

    @property
    def nouns(self) -> tuple[Noun, ...]:
        """What the suspects, the weapons and the rooms are called."""
        return tuple(kind[0].look.noun for kind in self.kinds)

    def character(self, player: str) -> Card:
        """The suspect whom a player is named after, or else a card that stands for the player."""
        card = self._exact.get(player)
        return card if card and card.kind == "suspect" else Card(player, "suspect")

    def card(self, name: str, kind: Kind | None = None) -> Card:
        """The card that a forgiving string names: "dagger", "Col. Mustard", "the hall"."""
        card = self._exact.get(name) if isinstance(name, str) else None
        card = card or look_up(name, self._by_name, "card")
        if kind and card.kind != kind:
            choices = self.kinds[KINDS.index(kind)]
            raise UnknownName(
                f"{card} is {card.look.noun.one}, not {choices[0].look.noun.one}. "
                f"Choose from: {', '.join(choices)}."
            )
        return card

    def triple(self, *names: str) -> Triple:
        """One suspect, one weapon and one room, named in any order."""
        cards = self.hand(names)
        if tuple(card.kind for card in cards) != KINDS:
            given = ", ".join(f"{card} ({card.look.noun.one})" for card in cards) or "nothing"
            wanted = listed(f"one {noun.name}" for noun in self.nouns)
            raise UnknownName(f"Name {wanted}, not {given}.")
        return Triple(*cards)

    def hand(self, names: Iterable[str]) -> Hand:
        """The named cards, in the deck's order."""
        return Hand(sorted(map(self.card, names), key=self._order.__getitem__))

    def __len__(self) -> int:
        return len(self.cards)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Deck) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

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


def deck_from(listing: Sequence[Listed], spare: bool = False) -> Deck:
    """The deck that an edition lists, with its spare suspect in play if asked."""
    stand_ins = {each.replaces: each for each in listing if spare}
    cards = []
    for each in (stand_ins.get(each.name, each) for each in listing if not each.replaces):
        cards.append(Card(each.name, each.kind))
        cards[-1].look = each.look
    deck = Deck.__new__(Deck)
    deck.__setstate__(tuple(tuple(c for c in cards if c.kind == kind) for kind in KINDS))
    return deck


@cache
def standard_deck(orchid: bool = False) -> Deck:
    """The 21 cards, with Dr. Orchid for Mrs. White if asked."""
    return deck_from(_STANDARD, orchid)
