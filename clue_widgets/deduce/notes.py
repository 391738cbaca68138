"""One person's evidence."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..files.text import read_text
from ..model.cards import Deck, Hand, standard_deck
from ..model.drawable import Drawable
from ..model.edition import Edition
from ..model.errors import ClueError, NotesError
from ..model.memo import recent
from ..model.names import ByName, counted, quoted
from ..model.view import ENVELOPE
from .advising.advice import Advice
from .advising.adviser import Adviser, checked_asker
from .counting.history import History
from .counting.odds import Odds
from .counting.weights import Model, Refuter, Weights
from .logic.dimacs import dimacs
from .logic.evidence import Evidence
from .logic.premises import Premises
from .notation import reader, witness
from .notation.drafts import draft, drafts_of
from .notation.entries import Entry, answered
from .notation.header import Header, Names
from .notation.words import caseless
from .proving.proof import Proof
from .proving.refusal import conflict_in, reason
from .proving.why import explain
from .results import Facts

if TYPE_CHECKING:
    from ..model.view import View


class Notes(Drawable):
    """What one player, or a spectator, knows about the deal. At least one deal always fits.

    Notes never change: each method that adds or edits a line returns new notes.
    """

    def __init__(
        self,
        players: Names,
        me: str | None = None,
        hand: Names | None = None,
        *,
        face_up: Names = (),
        hand_sizes: Iterable[int] | Mapping[str, int] | None = None,
        deck: Deck | None = None,
        edition: Edition | None = None,
        face_down: int = 0,
        everyone_shows: bool = False,
    ) -> None:
        if edition is not None and not (isinstance(edition, Edition) and deck is None):
            raise NotesError('Give a deck, or else an edition such as Edition.named("manor").')
        deck = (edition.deck if edition else standard_deck()) if deck is None else deck
        table = players, me, hand, face_up, hand_sizes, deck
        header = Header(*table, face_down=face_down, everyone_shows=everyone_shows)
        self._premises = _consistent(Premises(header))

    @classmethod
    def _of(cls, premises: Premises) -> "Notes":
        notes = object.__new__(cls)
        notes._premises = premises
        return notes

    @property
    def _header(self) -> Header:
        return self._premises.header

    @classmethod
    def parse(cls, text: str, edition: Edition | None = None) -> "Notes":
        """Read case notes as people type them, with the cards and spellings of any `edition`."""
        return cls._of(_consistent(Premises(*reader.read(text, edition=edition))))

    @classmethod
    def read(cls, path: str | os.PathLike[str], edition: Edition | None = None) -> "Notes":
        """Read a text file of case notes."""
        return cls.parse(read_text(path, reader.MOST_BYTES, NotesError), edition)

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, in turn order."""
        return self._header.players

    @property
    def holders(self) -> tuple[str, ...]:
        """The columns of the sheet: the players, then any cards "face down", then "envelope"."""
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
    def face_down(self) -> int:
        """How many cards are set aside, in no hand and not in the envelope."""
        return self._header.face_down

    @property
    def everyone_shows(self) -> bool:
        """Whether every player who can answers a suggestion, and not only the first."""
        return self._header.everyone_shows

    @property
    def hand_sizes(self) -> Mapping[str, int]:
        """How many cards each player holds."""
        sizes = zip(self.players, self._header.sizes, strict=False)
        return ByName(sizes, self._header.spellings, "player")

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The event lines, in order."""
        return self._premises.entries

    def add(self, *lines: str | Entry) -> "Notes":
        """With more lines of notation at the end: `notes.add("Bo has Rope")`."""
        return self._extended(drafts_of(self._header, lines))

    def suggests(
        self,
        player: str,
        *cards: str,
        refuter: str | Mapping[str, str | None] | None,
        shown: str | None = None,
    ) -> "Notes":
        """With a suggestion. `refuter` is None if nobody showed, `shown` if you didn't see.

        If several showed, give each one's card or None: `refuter={"Bo": "Rope", "Di": None}`.
        """
        if shown is not None and (refuter is None or isinstance(refuter, Mapping)):
            raise NotesError(f"Name the refuter who showed {quoted(shown)}.")
        given = refuter.items() if isinstance(refuter, Mapping) else [(refuter, shown)]
        replies = [
            (self._header.player(by), None if card is None else self.deck.card(card))
            for by, card in given
            if by is not None
        ]
        return self._extended([answered(draft(self._header, player, "suggests", cards), replies)])

    def accuses(self, player: str, *cards: str, right: bool) -> "Notes":
        """With an accusation, right or wrong."""
        if not isinstance(right, bool):
            raise NotesError(f"Set right to True or False, not {quoted(right)}.")
        return self._extended([replace(draft(self._header, player, "accuses", cards), right=right)])

    def has(self, holder: str, *cards: str) -> "Notes":
        """With the fact that a player, or the envelope, has each of these cards."""
        return self._extended([draft(self._header, holder, "has", cards)])

    def lacks(self, holder: str, *cards: str) -> "Notes":
        """With the fact that a player, or the envelope, has none of these cards."""
        return self._extended([draft(self._header, holder, "lacks", cards)])

    def reveals(self, player: str, *cards: str) -> "Notes":
        """With a player's whole hand turned face up."""
        return self._extended([draft(self._header, player, "reveals", cards)])

    def with_entries(self, lines: Iterable[str | Entry]) -> "Notes":
        """The same header over other lines: the way to edit, delete or keep only some.

        `notes.with_entries(notes.entries[:5])` is the notes as they stood after five lines.
        """
        lines = [lines] if isinstance(lines, str) or not isinstance(lines, Iterable) else lines
        header = self._header.untyped()
        return self._of(_consistent(Premises(header).plus(drafts_of(self._header, lines))))

    def _extended(self, drafts: Iterable[Entry]) -> "Notes":
        return self._of(_consistent(self._premises.plus(drafts)))

    def facts(self) -> Facts:
        """Every certain cell, as a mapping from (card, holder) to True or False."""
        return Facts(self._header, self._premises.settled)

    def odds(self, refuter: Refuter | None = None, *, weights: Weights | None = None) -> Odds:
        """The exact chances. With no arguments, every deal that fits counts the same.

        `refuter` is "random", or a function that says which matching card a player would show.
        `weights` is soft evidence: {("Rope", "Bo"): 0.5} halves each deal where Bo has the Rope.
        """
        return Odds(self, Model(self._premises, refuter, weights))

    def why(self, card: str, holder: str = ENVELOPE) -> Proof:
        """A proof that the holder has or lacks the card, or else an account of the chance."""
        cell = self.deck.card(card), self._header.holder(holder)
        return explain(self._premises, *cell, lambda: self._history)

    @cached_property
    def _history(self) -> History:
        return History(Evidence.of(self._header), self.entries, self._premises.claims)

    def dimacs(self) -> str:
        """The notes as DIMACS CNF with named variables. Its models are the deals that fit."""
        return dimacs(self._header, self.entries)

    def advise(
        self,
        room: str | None = None,
        refuter: Refuter = "random",
        *,
        asker: str | None = None,
        weights: Weights | None = None,
    ) -> Advice:
        """The suggestions about a room, or about all rooms, by expected information.

        A spectator names the `asker`, and is taken to see the card that is shown. Where exact
        figures would take too long they are estimated, and the advice's `exact` is False.
        """
        rooms = self.deck.rooms if room is None else [self.deck.card(room, "room")]
        who = checked_asker(self._header, asker)
        if refuter is None:
            raise ClueError('Advice needs to know how a card is picked: use refuter="random".')
        model = Model(self._premises, refuter, weights)
        if callable(refuter) or weights is not None:
            return Adviser(who, model).rank(rooms)
        if who not in self._advisers:
            self._advisers[who] = Adviser(who, model)
        return self._advisers[who].rank(rooms)

    @cached_property
    def _advisers(self) -> dict[str, Adviser]:
        return {}

    def __str__(self) -> str:
        header = "\n".join(self._header.lines) + "\n"
        return header + "\n" * bool(self.entries) + "".join(f"{e.text}\n" for e in self.entries)

    def __repr__(self) -> str:
        whose = f"{self.me}'s" if self.me else "A spectator's"
        return f"<{whose} notes, {counted(len(self.entries), 'line')}>"

    @cached_property
    def _key(self) -> tuple[str, ...]:
        return tuple(map(caseless, str(self).splitlines()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Notes) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (Premises(self._header, self.entries),)


@dataclass(frozen=True)
class ByDeals:
    """Notes as a cache's key. Equal ones fit the same deals: facts and plain odds are the same."""

    notes: Notes = field(compare=False)
    deals: Hashable


def by_deals(notes: Notes) -> ByDeals:
    """A key that most lines which teach nothing leave unchanged."""
    return ByDeals(notes, (notes.holders, notes.deck, notes._premises.evidence.simplified()))


def _consistent(premises: Premises) -> Premises:
    if premises.deal is None:
        raise conflict_in(premises.header, premises.entries)
    return premises


@recent(12, own_size=2)
def _shared(header: Header, entries: tuple[Entry, ...]) -> Notes:
    return Notes._of(Premises(header, entries))


def read_disputed(text: str, edition: Edition | None) -> tuple[Notes, tuple[Entry, ...]]:
    """The set-up as notes with no entries, and the entries, which may contradict it."""
    header, entries = reader.read(text, disputed=True, edition=edition)
    return Notes._of(_consistent(Premises(header))).with_entries([]), entries


def why_impossible(notes: Notes, entries: Sequence[Entry]) -> str:
    """The steps from these entries, under the set-up of the notes, to something impossible."""
    return reason(notes._header, entries, "entry")


def notes_of(view: "View") -> Notes:
    """A seat's notes. Until it learns more it gets the same object, with the work done so far."""
    header = witness.header_of(view)
    return _shared(header, witness.entries_of(view, header))
