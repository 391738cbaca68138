"""The header of case notes: who plays, with which cards, and whose notes they are."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cached_property

from ...model.cards import SPARE, Card, Deck, Hand, standard_deck
from ...model.errors import ClueError, NotesError
from ...model.names import ByName, counted, fold, listed, look_up, quoted
from ...model.numbers import is_whole
from ...model.view import ENVELOPE, FACE_DOWN, holders_of
from .naming import checked_deck, checked_players, player_spellings
from .words import caseless, words, write_list

PRONOUNS = ("i", "me", "myself")
_PILE_WORDS = (("face", "down"), ("facedown",), ("face", "down", "pile"), ("face", "down", "cards"))

Names = Iterable[str] | str
"""Several names: a list, or one string with commas or line ends between them."""


def names_in(names: Names, what: str) -> list[str]:
    """The names as a list."""
    if isinstance(names, str):
        return [name for line in names.splitlines() for name in line.split(",") if name.strip()]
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
    """A checked table. Holders are numbered: the players, any face-down pile, the envelope.

    `sizes` has a number of cards for each but the envelope. `typed` gives the line of each header
    key in typed text, for messages.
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
        *,
        face_down: int = 0,
        everyone_shows: bool = False,
    ) -> None:
        at = (typed or {}).get
        with blaming(at("suspects"), at("weapons"), at("rooms")):
            self.deck = checked_deck(deck)
        self.bit = {card: 1 << index for index, card in enumerate(deck.cards)}
        self.kinds = tuple(self.mask(kind) for kind in deck.kinds)
        with blaming(at("players")):
            self.players = checked_players(names_in(players, "players"), deck)
        if not isinstance(everyone_shows, bool):
            raise NotesError(f"Set everyone_shows to True or False, not {quoted(everyone_shows)}.")
        self.everyone_shows = everyone_shows
        with blaming(at("face down")):
            self.face_down = self._checked_face_down(face_down)
        self.holders = holders_of(self.players, self.face_down)
        self.seat = {holder: index for index, holder in enumerate(self.holders)}
        self._names = player_spellings(self.players, deck)
        with blaming(at("me") or at("hand")):
            self.me = self._writer(me, hand is not None)
        with blaming(at("face up")):
            self.face_up = self.distinct(names_in(face_up, "face-up cards"))
        with blaming(at("hand")):
            self.hand = self.distinct(names_in(hand or (), "hand"))
        with blaming(at("hand"), at("face up")):
            if both := [card for card in self.hand if card in self.face_up]:
                raise NotesError(f"{listed(both)} cannot be both in your hand and face up.")
        with blaming(at("hand sizes") or at("face up") or at("face down") or at("players")):
            self.sizes = self._checked_sizes(sizes) + (self.face_down,) * bool(self.face_down)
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

    def _checked_face_down(self, count: object) -> int:
        if not (is_whole(count) and 0 <= count <= len(self.deck) - 3):
            most = len(self.deck) - 3
            raise NotesError(f"From 0 to {most} cards can be face down, not {quoted(count)}.")
        if count and any(words(player) in _PILE_WORDS for player in self.players):
            raise NotesError(
                f'"{FACE_DOWN}" has a meaning in these notes, so cannot name a player.'
            )
        return int(count)

    def _checked_sizes(self, given: Iterable[int] | Mapping[str, int] | None) -> tuple[int, ...]:
        dealt, seats = len(self.deck) - 3 - len(self.face_up) - self.face_down, len(self.players)
        if dealt < 0:
            piles = "face up" + " or face down" * bool(self.face_down)
            raise NotesError(f"Too many cards are {piles}: the envelope needs three.")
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
                f"face up{', face down' * bool(self.face_down)} nor in the envelope."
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
        pile = {" ".join(each): FACE_DOWN for each in _PILE_WORDS if self.face_down}
        return self._names | {ENVELOPE: ENVELOPE} | pile | pronouns | self._names

    def holder(self, name: str) -> str:
        """The player, or the envelope, that a forgiving string names."""
        if isinstance(name, str) and name in self.seat:
            return self.holders[self.seat[name]]
        if (
            isinstance(name, str)
            and words(name) in _PILE_WORDS
            and fold(name) not in self.spellings
        ):
            raise NotesError(
                'Say how many cards are face down, with a line such as "face down: 4".'
            )
        return look_up(name, self.spellings, "player")

    def player(self, name: str) -> str:
        """The player that a forgiving string names."""
        if (holder := self.holder(name)) not in self.players:
            pile = "The envelope" if holder == ENVELOPE else "The face-down pile"
            raise NotesError(f"{pile} is not a player. Name {listed(self.players, 'or')}.")
        return holder

    def by_player(self, values: Iterable[Hand]) -> Mapping[str, Hand]:
        """One hand for each player and any face-down pile, under forgiving keys."""
        return ByName(zip(self.holders[:-1], values, strict=False), self.spellings, "player")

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
        # Unless the suspects are listed, this word anywhere in the notes picks another edition.
        orchid = fold(SPARE.name) in words(" ".join((*self.players, *self.deck.cards)))
        for own, standard in zip(self.deck.kinds, standard_deck().kinds, strict=True):
            same = list(map(caseless, own)) == list(map(caseless, standard))
            if not same or (orchid and own is self.deck.suspects):
                lines.append(f"{own[0].kind}s: {write_list(own)}")
        if self.me:
            lines += [f"me: {self.me}", f"hand: {self.hand}".rstrip()]
        if self.face_up:
            lines.append(f"face up: {self.face_up}")
        if self.face_down:
            lines.append(f"face down: {self.face_down}")
        if len(set(sizes := self.sizes[: len(self.players)])) > 1:
            lines.append(f"hand sizes: {', '.join(map(str, sizes))}")
        if self.everyone_shows:
            lines.append("answers: everyone")
        return tuple(lines)
