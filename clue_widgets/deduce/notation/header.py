"""The header of case notes: who plays, with which cards, and whose notes they are."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property

from ...model.cards import Card, Deck, Hand, checked_name, spellings, standard_deck
from ...model.errors import ClueError, NotesError
from ...model.names import ByName, counted, fold, listed, look_up, quoted
from ...model.numbers import is_whole
from .words import words, write_list

ENVELOPE = "envelope"
MOST_PLAYERS = 10
MOST_CARDS = 36
NOBODY = ("nobody", "no one", "noone", "no body", "none")
PRONOUNS = ("i", "me", "myself")

Names = Iterable[str] | str
"""Several names: a list, or one string with commas."""


def names_in(names: Names, what: str) -> list[str]:
    """The names as a list."""
    if isinstance(names, str):
        return [name for name in names.split(",") if name.strip()]
    if not isinstance(names, Iterable):
        raise NotesError(f"Give the {what} as a list of names, not {quoted(names)}.")
    return list(names)


@contextmanager
def blaming(*lines: int | None) -> Iterator[None]:
    """Report any mistake as one on these lines of typed text, if there are any."""
    try:
        yield
    except ClueError as error:
        known = sorted({line for line in lines if line})
        if not known or (isinstance(error, NotesError) and error.lines):
            raise
        raise NotesError(f"{numbered(known)}: {error}", known) from None


def numbered(lines: list[int]) -> str:
    """The numbers as "Line 7" or "Lines 7 and 12"."""
    return f"Line{'s' * (len(lines) > 1)} {listed(lines)}"


class Header:
    """A checked table. Holders are numbered in turn order, with the envelope last.

    `typed` gives the line of each header key in typed text, for messages.
    """

    def __init__(
        self,
        players: Names,
        me: str | None,
        hand: Names | None,
        face_up: Names,
        sizes: Iterable[int] | Mapping[str, int] | None,
        deck: Deck,
        typed: Mapping[str, int] | None = None,
    ) -> None:
        at = (typed or {}).get
        with blaming(at("suspects"), at("weapons"), at("rooms")):
            self.deck = _checked_deck(deck)
        self.bit = {card: 1 << index for index, card in enumerate(deck.cards)}
        self.kinds = tuple(self.mask(kind) for kind in deck.kinds)
        with blaming(at("players")):
            self.players = checked_players(names_in(players, "players"), deck)
        self.holders = (*self.players, ENVELOPE)
        self.seat = {holder: index for index, holder in enumerate(self.holders)}
        self._names = _player_spellings(self.players, deck)
        with blaming(at("me") or at("hand")):
            self.me = self._writer(me, hand is not None)
        with blaming(at("face up")):
            self.face_up = self.distinct(names_in(face_up, "face-up cards"))
        with blaming(at("hand")):
            self.hand = self.distinct(names_in(hand or (), "hand"))
        with blaming(at("hand"), at("face up")):
            if both := [card for card in self.hand if card in self.face_up]:
                raise NotesError(f"{listed(both)} cannot be both in your hand and face up.")
        with blaming(at("hand sizes") or at("face up") or at("players")):
            self.sizes = self._checked_sizes(sizes)
        with blaming(at("hand")):
            if self.me:
                self.check_whole_hand(self.me, self.hand)
        self.typed = dict(typed or {})

    def untyped(self) -> "Header":
        """The same header, for notes whose lines no longer follow any typed text."""
        if not self.typed:
            return self
        header = copy(self)
        header.typed = {}
        return header

    def _writer(self, me: str | None, has_hand: bool) -> str | None:
        if me is None and has_hand:
            me = next((word for word in PRONOUNS if word in self._names), None)
            if me is None:
                raise NotesError('Say whose hand this is, as in "me: Ann".')
        if me is None:
            return None
        player = look_up(me, self._names, "player")
        if not has_hand:
            raise NotesError(
                f'List all of {player}\'s cards after "hand:", or leave "me:" out for a spectator.'
            )
        return player

    def _checked_sizes(self, given: Iterable[int] | Mapping[str, int] | None) -> tuple[int, ...]:
        dealt, seats = len(self.deck) - 3 - len(self.face_up), len(self.players)
        if dealt < 0:
            raise NotesError("Too many cards are face up: the envelope needs three.")
        if given is None:
            if dealt % seats:
                raise NotesError(
                    f"{dealt} cards do not divide among {seats} players: give "
                    f'{"all " * bool(self.face_up)}the face-up cards ("face up:") '
                    'or the hand sizes ("hand sizes:").'
                )
            return (dealt // seats,) * seats
        if isinstance(given, Mapping):
            by_player = {self.player(name): size for name, size in given.items()}
            given = [by_player[player] for player in self.players if player in by_player]
        sizes = tuple(given) if isinstance(given, Iterable) else ()
        if len(sizes) != seats or not all(is_whole(size) and size >= 0 for size in sizes):
            raise NotesError(f"Give {seats} hand sizes: a whole number for each player, in order.")
        sizes = tuple(map(int, sizes))
        if sum(sizes) != dealt:
            raise NotesError(
                f"The hand sizes add up to {sum(sizes)}, but {dealt} cards are neither "
                "face up nor in the envelope."
            )
        return sizes

    def check_whole_hand(self, player: str, cards: Hand) -> None:
        """Refuse a whole hand of the wrong size."""
        size = self.sizes[self.seat[player]]
        if len(cards) != size:
            raise NotesError(
                f"{player} holds {counted(size, 'card')}, but this lists {len(cards)}. "
                "List the whole hand, or correct the hand sizes."
            )

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Every folded name of a holder."""
        pronouns = dict.fromkeys(PRONOUNS, self.me) if self.me else {}
        return self._names | {ENVELOPE: ENVELOPE} | pronouns | self._names

    def holder(self, name: str) -> str:
        """The player, or the envelope, that a forgiving string names."""
        if isinstance(name, str) and name in self.seat:
            return self.holders[self.seat[name]]
        return look_up(name, self.spellings, "player")

    def player(self, name: str) -> str:
        """The player that a forgiving string names."""
        if (holder := self.holder(name)) == ENVELOPE:
            raise NotesError(f"The envelope is not a player. Name {listed(self.players, 'or')}.")
        return holder

    def by_player(self, values: Iterable[Hand]) -> Mapping[str, Hand]:
        """One hand for each player, under forgiving keys."""
        return ByName(zip(self.players, values, strict=False), self.spellings, "player")

    def distinct(self, names: Iterable[str]) -> Hand:
        """The named cards in the deck's order, none of them twice."""
        cards = self.deck.hand(names)
        if len(set(cards)) < len(cards):
            twice = next(card for card in cards if cards.count(card) > 1)
            raise NotesError(f"{twice} is listed twice.")
        return cards

    def mask(self, cards: Iterable[Card]) -> int:
        """Distinct cards as a bit mask: bit `i` stands for `deck.cards[i]`."""
        return sum(map(self.bit.__getitem__, cards))

    def cards(self, mask: int) -> Hand:
        """The cards of a bit mask."""
        return Hand(card for card, bit in self.bit.items() if bit & mask)

    @cached_property
    def lines(self) -> tuple[str, ...]:
        """The header in clean notation."""
        lines = [f"players: {write_list(self.players)}"]
        for own, standard in zip(self.deck.kinds, standard_deck().kinds, strict=True):
            if own != standard:
                lines.append(f"{own[0].kind}s: {write_list(own)}")
        if self.me:
            lines += [f"me: {self.me}", f"hand: {self.hand}".rstrip()]
        if self.face_up:
            lines.append(f"face up: {self.face_up}")
        if len(set(self.sizes)) > 1:
            lines.append(f"hand sizes: {', '.join(map(str, self.sizes))}")
        return tuple(lines)


def _checked_deck(deck: Deck) -> Deck:
    if not isinstance(deck, Deck):
        raise NotesError(f"Give the deck as a Deck, such as Deck(3, 3, 3), not {quoted(deck)}.")
    if len(deck) > MOST_CARDS:
        raise NotesError(f"Notes take decks of up to {MOST_CARDS} cards, not {len(deck)}.")
    _check_apart(deck.cards, "cards")
    if "a card" in deck.spellings:
        raise NotesError('"a card" has a meaning in notes, so it cannot name a card.')
    return deck


def checked_players(given: list[str], deck: Deck) -> tuple[str, ...]:
    """The players as notes will call them."""
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise NotesError(
            f"List 2 to {MOST_PLAYERS} players with commas between them, not {len(given)}."
        )
    names = [checked_name(name, "player") for name in given]
    for name in names:
        if fold(name) in (ENVELOPE, *NOBODY):
            raise NotesError(f"{quoted(name)} has a meaning in notes, so it cannot name a player.")
    _check_apart(names, "players")
    # "Col. Mustard" is the character Mustard, but a lone "Scarlett" among friends is a friend.
    characters = [_character(name, deck) for name in names]
    short = [
        str(character) if character and (all(characters) or " " in fold(name)) else name
        for name, character in zip(names, characters, strict=True)
    ]
    return tuple(short if len(set(map(fold, short))) == len(short) else names)


def _character(name: str, deck: Deck) -> Card | None:
    card = deck.spellings.get(fold(name))
    return card if card and card.kind == "suspect" else None


def _player_spellings(players: tuple[str, ...], deck: Deck) -> dict[str, str]:
    played = {card: player for player in players if (card := _character(player, deck))}
    table = {key: played[card] for key, card in deck.spellings.items() if card in played}
    return table | spellings(players)


def _check_apart(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if not (key := words(fold(name))):
            raise NotesError(f"{quoted(name)} needs a letter or a digit to be a name.")
        if key in seen:
            raise NotesError(f"Two {what} are called {quoted(name)}. Give each its own name.")
        seen.add(key)
