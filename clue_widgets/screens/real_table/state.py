"""The notes of a real table as lines of text, with the forms that are open and the undo history."""

from functools import lru_cache
from typing import NamedTuple, Self

from msgspec.structs import replace

from ...deduce.casebook import Casebook
from ...model.edition import from_stored, has_cards
from ...session.packing import pack, unpack
from ...session.schema import LATEST_FORMAT
from ..parts import Value
from ..sheet.state import Sheet
from .entry import EntryForm
from .setup import SetupForm


class Edit(NamedTuple):
    """`lines` take the place of those from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[str, ...]


class _Packed(NamedTuple):
    header: str
    entries: tuple[str, ...]
    edition: str = ""


class RealTable(Value, frozen=True):
    """Every change can be undone, and an entry that cannot be true is set aside, not dropped."""

    lines: tuple[str, ...] = ()
    """The whole set-up, then each entry, in clean notation. Empty until the table is set up."""
    undo: tuple[Edit, ...] = ()
    setup: SetupForm | None = None
    entry_forms: tuple[EntryForm, ...] = (EntryForm(),)
    """The new entry, then the edits that are open. The last is on screen."""
    sheet: Sheet = Sheet("odds")
    room: str = ""
    """The room that advice is asked for, if not any."""
    edition: str = ""
    """The text of an edition file. While the notes list its cards, they take its looks."""

    @classmethod
    def of(cls, text: str) -> Self:
        """A table with these case notes, even ones that contradict themselves."""
        return cls(lines_of(Casebook.parse(text)))

    @classmethod
    def unpacked(cls, text: str) -> Self:
        """A table with the notes in a T1- or T2- string."""
        header, entries, edition = unpack("T", text, _Packed, "table's record")
        from_stored(edition)
        return replace(cls.of("\n".join([header, *entries])), edition=edition)

    @property
    def packed(self) -> str:
        """The notes as a T1- string, or as T2- if they have an edition or a rule that is newer."""
        base, packed = self.casebook.base, _Packed(self.lines[0], self.lines[1:], self.edition)
        if self.edition or base.face_down or base.everyone_shows:
            return pack("T", packed, number=LATEST_FORMAT)
        return pack("T", packed[:2])

    @property
    def casebook(self) -> Casebook:
        """What the lines say."""
        return _parsed(self.lines, self.edition)

    @property
    def setting_up(self) -> SetupForm | None:
        """The set-up form, if it is on screen."""
        return self.setup or (None if self.lines else SetupForm())


def lines_of(casebook: Casebook) -> tuple[str, ...]:
    """The set-up, then each entry."""
    return str(casebook.base), *map(str, casebook.entries)


@lru_cache(maxsize=2)
def _parsed(lines: tuple[str, ...], stored: str) -> Casebook:
    plain = Casebook.parse(text := "\n".join(lines))
    if stored and has_cards(edition := from_stored(stored), plain.base.deck):
        return Casebook.parse(text, edition)
    return plain
