"""One person's evidence."""

import os
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..files.text import read_text
from ..model.cards import Deck, Hand, standard_deck
from ..model.drawable import Drawable
from ..model.errors import ClueError, NotesError
from ..model.names import ByName, counted, quoted
from .advising.advice import Advice, Adviser, checked_asker
from .counting.history import History
from .counting.odds import Odds
from .counting.weights import Model, Refuter, Weights
from .logic.dimacs import dimacs
from .logic.evidence import Claim, Evidence, Slots, claim_of
from .logic.search import find_deal, settled
from .notation import reader, witness
from .notation.entries import Entry, clean_line, placed
from .notation.grammar import Grammar
from .notation.header import Header, Names, names_in
from .notation.naming import ENVELOPE
from .notation.words import Verb, caseless
from .proving.proof import Proof
from .proving.refusal import conflict_in
from .proving.why import explain
from .results import Facts

if TYPE_CHECKING:
    from ..model.view import View


class Notes(Drawable):
    """What one player, or a spectator, knows about the deal. At least one deal always fits.

    Notes never change: each method that adds or edits a line returns new notes.
    """

    _header: Header
    _entries: tuple[Entry, ...]

    def __init__(
        self,
        players: Names,
        me: str | None = None,
        hand: Names | None = None,
        *,
        face_up: Names = (),
        hand_sizes: Iterable[int] | Mapping[str, int] | None = None,
        deck: Deck | None = None,
    ) -> None:
        deck = standard_deck() if deck is None else deck
        self._header = Header(players, me, hand, face_up, hand_sizes, deck)
        self._entries = ()
        self._checked()

    @classmethod
    def _of(cls, header: Header, entries: tuple[Entry, ...]) -> "Notes":
        notes = object.__new__(cls)
        notes._header, notes._entries = header, entries
        return notes

    @classmethod
    def parse(cls, text: str) -> "Notes":
        """Read case notes as people type them."""
        return cls._of(*reader.read(text))._checked()

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Notes":
        """Read a text file of case notes."""
        return cls.parse(read_text(path, reader.MOST_BYTES, NotesError))

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, in turn order."""
        return self._header.players

    @property
    def holders(self) -> tuple[str, ...]:
        """The columns of the sheet: the players, then "envelope"."""
        return self._header.holders

    @property
    def me(self) -> str | None:
        """Whose notes these are. None for a spectator."""
        return self._header.me

    @property
    def deck(self) -> Deck:
        """The cards in play."""
        return self._header.deck

    @property
    def hand(self) -> Hand:
        """The writer's own cards."""
        return self._header.hand

    @property
    def face_up(self) -> Hand:
        """The cards that nobody holds and that are not in the envelope."""
        return self._header.face_up

    @property
    def hand_sizes(self) -> Mapping[str, int]:
        """How many cards each player holds."""
        sizes = zip(self.players, self._header.sizes, strict=True)
        return ByName(sizes, self._header.spellings, "player")

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The event lines, in order."""
        return self._entries

    def add(self, *lines: str | Entry) -> "Notes":
        """With more lines of notation at the end: `notes.add("Bo has Rope")`."""
        return self._extended(self._drafts(lines))

    def suggests(
        self, player: str, *cards: str, refuter: str | None, shown: str | None = None
    ) -> "Notes":
        """With a suggestion. `refuter` is None if nobody showed, `shown` if you didn't see."""
        if refuter is None and shown is not None:
            raise NotesError(f"Name the refuter who showed {quoted(shown)}.")
        return self._extended(
            [
                replace(
                    self._draft(player, "suggests", cards),
                    refuter=None if refuter is None else self._header.player(refuter),
                    shown=None if shown is None else self.deck.card(shown),
                )
            ]
        )

    def accuses(self, player: str, *cards: str, right: bool) -> "Notes":
        """With an accusation, right or wrong."""
        if not isinstance(right, bool):
            raise NotesError(f"Set right to True or False, not {quoted(right)}.")
        return self._extended([replace(self._draft(player, "accuses", cards), right=right)])

    def has(self, holder: str, *cards: str) -> "Notes":
        """With the fact that a player, or the envelope, has each of these cards."""
        return self._extended([self._draft(holder, "has", cards)])

    def lacks(self, holder: str, *cards: str) -> "Notes":
        """With the fact that a player, or the envelope, has none of these cards."""
        return self._extended([self._draft(holder, "lacks", cards)])

    def reveals(self, player: str, *cards: str) -> "Notes":
        """With a player's whole hand turned face up."""
        return self._extended([self._draft(player, "reveals", cards)])

    def with_entries(self, lines: Iterable[str | Entry]) -> "Notes":
        """The same header over other lines: the way to edit, delete or keep only some.

        `notes.with_entries(notes.entries[:5])` is the notes as they stood after five lines.
        """
        lines = [lines] if isinstance(lines, str) or not isinstance(lines, Iterable) else lines
        header = self._header.untyped()
        return self._of(header, placed(header, self._drafts(lines)))._checked()

    def _draft(self, holder: str, verb: Verb, cards: Iterable[str]) -> Entry:
        header = self._header
        names = [name for card in cards for name in names_in(card, "cards")]
        who = header.holder(holder) if verb in ("has", "lacks") else header.player(holder)
        if verb in ("suggests", "accuses"):
            return Entry(who, verb, Hand(self.deck.triple(*names)))
        return Entry(who, verb, header.distinct(names))

    def _drafts(self, lines: Iterable[str | Entry]) -> list[Entry]:
        grammar, drafts = _grammar(self._header), []
        for line in lines:
            if isinstance(line, Entry):
                drafts.append(replace(grammar.entry(line.text), turn=line.turn))
            else:
                found = reader.lines_of(line) or [(0, line)]
                drafts += [grammar.entry(text) for _, text in reader.joined(grammar, found)]
        return drafts

    def _placed(self, drafts: Iterable[Entry]) -> tuple[Entry, ...]:
        before = self._entries
        if self._header.typed:
            before = tuple(replace(e, line=clean_line(self._header, e.number)) for e in before)
        return placed(self._header, drafts, before)

    def _extended(self, drafts: Iterable[Entry]) -> "Notes":
        notes = self._of(self._header.untyped(), self._placed(drafts))
        claims = [claim_of(self._header, entry) for entry in notes.entries[len(self._entries) :]]
        notes._claims = (*self._claims, *claims)
        notes._evidence = self._evidence.plus(claims)
        return notes._checked()

    def _checked(self) -> "Notes":
        if self._deal is None:
            raise conflict_in(self._header, self._entries)
        return self

    @cached_property
    def _claims(self) -> tuple[Claim, ...]:
        return tuple(claim_of(self._header, entry) for entry in self._entries)

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence.of(self._header).plus(self._claims)

    @cached_property
    def _deal(self) -> Slots | None:
        return find_deal(self._evidence)

    @cached_property
    def _settled(self) -> Evidence:
        return settled(self._evidence)

    def facts(self) -> Facts:
        """Every certain cell, as a mapping from (card, holder) to True or False."""
        return Facts(self._header, self._settled)

    def odds(self, refuter: Refuter | None = None, *, weights: Weights | None = None) -> Odds:
        """The exact chances. With no arguments, every deal that fits counts the same.

        `refuter` is "random", or a function that says which matching card a player would show.
        `weights` is soft evidence: {("Rope", "Bo"): 0.5} halves each deal where Bo has the Rope.
        """
        return Odds(self, Model(self._header, refuter, weights))

    def why(self, card: str, holder: str = ENVELOPE) -> Proof:
        """A proof that the holder has or lacks the card, or else an account of the chance."""
        return explain(self, self.deck.card(card), self._header.holder(holder))

    @cached_property
    def _history(self) -> History:
        return History(Evidence.of(self._header), self._entries, self._claims)

    def dimacs(self) -> str:
        """The notes as DIMACS CNF with named variables. Its models are the deals that fit."""
        return dimacs(self._header, self._entries)

    def advise(
        self,
        room: str | None = None,
        refuter: Refuter = "random",
        *,
        asker: str | None = None,
        weights: Weights | None = None,
    ) -> Advice:
        """The suggestions about a room, or about all rooms, by expected information.

        A spectator names the `asker`, and is taken to see the card that is shown.
        """
        rooms = self.deck.rooms if room is None else [self.deck.card(room, "room")]
        who = checked_asker(self, asker)
        if refuter is None:
            raise ClueError('Advice needs to know how a card is picked: use refuter="random".')
        model = Model(self._header, refuter, weights)
        if callable(refuter) or weights is not None:
            return Adviser(self, who, model).rank(rooms)
        if who not in self._advisers:
            self._advisers[who] = Adviser(self, who, model)
        return self._advisers[who].rank(rooms)

    @cached_property
    def _advisers(self) -> dict[str, Adviser]:
        return {}

    def __str__(self) -> str:
        header = "\n".join(self._header.lines) + "\n"
        return header + "\n" * bool(self._entries) + "".join(f"{e.text}\n" for e in self._entries)

    def __repr__(self) -> str:
        whose = f"{self.me}'s" if self.me else "A spectator's"
        return f"<{whose} notes, {counted(len(self._entries), 'line')}>"

    @cached_property
    def _key(self) -> tuple[str, ...]:
        return tuple(map(caseless, str(self).splitlines()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notes) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._header, self._entries)


_grammar = lru_cache(maxsize=8)(Grammar)
_shared = lru_cache(maxsize=12)(Notes._of)


def notes_of(view: "View") -> Notes:
    """A seat's notes. Until it learns more it gets the same object, with the work done so far."""
    header = witness.header_of(view)
    return _shared(header, witness.entries_of(view, header))
