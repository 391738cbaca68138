"""Case notes while they are being kept, when a slip may leave them contradicting themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from msgspec.structs import replace

from ..model.cards import Card, Deck, usual_name
from ..model.edition import Edition
from ..model.errors import ClueError, NotesError
from ..model.names import fold
from .errors import Conflict
from .notation.entries import Entry, answered
from .notes import Notes, read_disputed, why_impossible

MOST_ENTRIES = 500

Name = TypeVar("Name", bound=str)


class Dispute(NamedTuple):
    """Why an entry is set aside. `indices` are the entries involved, that one last."""

    message: str
    indices: tuple[int, ...]
    reason: str = ""
    """The steps that lead from those entries to something impossible."""


@dataclass(frozen=True)
class Casebook:
    """A set-up and a list of entries. An entry that cannot be true is kept, but set aside."""

    base: Notes
    """The set-up, as notes with no entries."""
    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        if len(self.entries) > MOST_ENTRIES:
            raise NotesError(f"This screen holds at most {MOST_ENTRIES} entries.")

    @classmethod
    def parse(cls, text: str, edition: Edition | None = None) -> Self:
        """Read case notes, even ones that contradict themselves. `str` gives such a text."""
        return cls(*read_disputed(text, edition))

    @property
    def notes(self) -> Notes:
        """The entries that are not set aside. Each one's turn is its place in the list."""
        return self._sorted_out[0]

    @property
    def disputes(self) -> tuple[Dispute, ...]:
        """One for each entry that is set aside."""
        return self._sorted_out[1]

    @property
    def set_aside(self) -> tuple[int, ...]:
        """The places of the entries that are left out of `notes`."""
        return tuple(dispute.indices[-1] for dispute in self.disputes)

    @cached_property
    def _sorted_out(self) -> tuple[Notes, tuple[Dispute, ...]]:
        entries = [replace(entry, turn=index + 1) for index, entry in enumerate(self.entries)]
        try:
            return self.base.with_entries(entries), ()
        except ClueError:
            notes, disputes = self.base, []
        for index, entry in enumerate(entries):
            try:
                notes = notes.add(entry)
            except Conflict as conflict:
                indices = tuple(sorted({index, *(each.turn - 1 for each in conflict.entries)}))
                message = "These entries cannot all be true, given the set-up."
                alone = "This entry contradicts the set-up: your hand, or the cards face up."
                why = why_impossible(notes, conflict.entries)
                disputes.append(Dispute(message if len(indices) > 1 else alone, indices, why))
            except ClueError as error:
                disputes.append(Dispute(str(error), (index,)))
        return notes, tuple(disputes)

    def with_base(self, base: Notes) -> Self:
        """The same entries under another set-up. A name that was changed in place carries over."""
        players = holder_renaming(self.base, base)
        cards = card_renaming(self.base.deck, base.deck)
        entries = []
        for number, entry in enumerate(self.entries, 1):
            try:
                named = base.deck.hand(cards[card] for card in entry.cards)
                replies = [
                    (players[by], cards[card] if card else None) for by, card in entry.replies
                ]
                entries.append(
                    answered(replace(entry, player=players[entry.player], cards=named), replies)
                )
            except KeyError as missing:
                raise NotesError(
                    f"Entry {number} names {missing.args[0]}, which this set-up lacks. "
                    "Put it back, or first edit that entry."
                ) from None
            if entry.later_replies and not base.everyone_shows:
                raise NotesError(
                    f"In entry {number} several players show a card, which this set-up does not "
                    "allow. Change it back, or first edit that entry."
                )
        return type(self)(base, tuple(entries))

    def __str__(self) -> str:
        return f"{self.base}\n" + "".join(f"{entry}\n" for entry in self.entries)


def renaming(old: Sequence[str], new: Sequence[Name]) -> dict[str, Name]:
    """What each old name is now called. If the count is the same, new names replace lost ones."""
    renamed: dict[str, Name] = {}
    for key in (str, fold, usual_name):
        fresh = {key(name): name for name in new if name not in renamed.values()}
        for name in old:
            if name not in renamed and key(name) in fresh:
                renamed[name] = fresh.pop(key(name))
    if len(old) != len(new):
        return renamed
    gone = [name for name in old if name not in renamed]
    return renamed | dict(zip(gone, [n for n in new if n not in renamed.values()], strict=True))


def holder_renaming(old: Notes, new: Notes) -> dict[str, str]:
    """What each holder is called under another set-up."""
    piles = {pile: pile for pile in new.holders[len(new.players) :]}
    return renaming(old.players, new.players) | piles


def card_renaming(old: Deck, new: Deck) -> dict[str, Card]:
    """What each card of a deck is in another, kind by kind."""
    kinds = zip(old.kinds, new.kinds, strict=True)
    return {name: card for pair in kinds for name, card in renaming(*pair).items()}
