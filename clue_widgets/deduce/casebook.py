"""Case notes while they are being kept, when a slip may leave them contradicting themselves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from msgspec.structs import replace

from ..model.cards import Card
from ..model.errors import ClueError, NotesError
from .errors import Conflict
from .notation import reader
from .notation.entries import Entry
from .notation.grammar import Grammar
from .notes import Notes

MOST_ENTRIES = 500


class Problem(NamedTuple):
    """Why an entry is set aside. `indices` are the entries involved, that one last."""

    message: str
    indices: tuple[int, ...]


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
    def parse(cls, text: str) -> Self:
        """Read case notes, even ones that contradict themselves."""
        header, entries = reader.read(text)
        return cls(Notes.parse("\n".join(header.lines)), entries)

    @classmethod
    def of_lines(cls, header: str, lines: Iterable[str]) -> Self:
        """From `str(base)` and each entry's text, whatever is wrong between the entries."""
        base = Notes.parse(header)
        grammar = Grammar(base._header)
        return cls(base, tuple(map(grammar.entry, lines)))

    @property
    def notes(self) -> Notes:
        """The entries that are not set aside. Each one's turn is its place in the list."""
        return self._sorted_out[0]

    @property
    def problems(self) -> tuple[Problem, ...]:
        """One for each entry that is set aside."""
        return self._sorted_out[1]

    @cached_property
    def _sorted_out(self) -> tuple[Notes, tuple[Problem, ...]]:
        entries = [replace(entry, turn=index + 1) for index, entry in enumerate(self.entries)]
        try:
            return self.base.with_entries(entries), ()
        except ClueError:
            notes, problems = self.base, []
        for index, entry in enumerate(entries):
            try:
                notes = notes.add(entry)
            except Conflict as conflict:
                indices = tuple(sorted({index, *(each.turn - 1 for each in conflict.entries)}))
                message = "These entries cannot all be true, given the set-up."
                alone = "This entry contradicts the set-up: your hand, or the cards face up."
                problems.append(Problem(message if len(indices) > 1 else alone, indices))
            except ClueError as error:
                problems.append(Problem(str(error), (index,)))
        return notes, tuple(problems)

    def put(self, index: int, *entries: Entry) -> Self:
        """With an entry replaced, deleted if none is given, or added if `index` is past the end."""
        return type(self)(self.base, (*self.entries[:index], *entries, *self.entries[index + 1 :]))

    def with_base(self, base: Notes) -> Self:
        """The same entries under another set-up. A name that was changed in place carries over."""
        old = self.base
        players = renaming(old.holders, base.holders)
        cards = {
            name: new
            for kinds in zip(old.deck.kinds, base.deck.kinds, strict=True)
            for name, new in renaming(*kinds).items()
        }

        def card(name: str) -> Card:
            return base.deck.card(cards[name])

        entries = []
        for number, entry in enumerate(self.entries, 1):
            try:
                entries.append(
                    replace(
                        entry,
                        player=players[entry.player],
                        cards=base.deck.hand(map(card, entry.cards)),
                        refuter=entry.refuter and players[entry.refuter],
                        shown=card(entry.shown) if entry.shown else None,
                    )
                )
            except KeyError as missing:
                raise NotesError(
                    f"Entry {number} names {missing.args[0]}, which this set-up lacks. "
                    "Put it back, or first edit that entry."
                ) from None
        return type(self)(base, tuple(entries))

    def __str__(self) -> str:
        return f"{self.base}\n" + "".join(f"{entry}\n" for entry in self.entries)


def renaming(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """What each old name is now called. If the count is the same, new names replace lost ones."""
    kept = {name: name for name in old if name in new}
    if len(old) != len(new):
        return kept
    gone, fresh = [n for n in old if n not in new], [n for n in new if n not in old]
    return kept | dict(zip(gone, fresh, strict=True))
