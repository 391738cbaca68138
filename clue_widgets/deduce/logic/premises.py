"""What odds, proofs and advice all start from."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from ..notation.entries import Entry, clean_line, placed
from ..notation.header import Header
from .evidence import Claim, Evidence, Slots, claim_of
from .search import find_deal, settled


class Premises:
    """A header and entries, with their logic worked out once. They may contradict each other."""

    def __init__(self, header: Header, entries: tuple[Entry, ...] = ()) -> None:
        self.header, self.entries = header, entries

    @cached_property
    def claims(self) -> tuple[Claim, ...]:
        """What each entry says."""
        return tuple(claim_of(self.header, entry) for entry in self.entries)

    @cached_property
    def evidence(self) -> Evidence:
        """What the header and all the entries say together."""
        return Evidence.of(self.header).plus(self.claims)

    @cached_property
    def deal(self) -> Slots | None:
        """One deal that fits, if any does."""
        return find_deal(self.evidence)

    @cached_property
    def settled(self) -> Evidence:
        """The evidence with every certain cell filled in."""
        return settled(self.evidence)

    def plus(self, drafts: Iterable[Entry]) -> "Premises":
        """With more entries at the end. Only those are worked out."""
        header, before = self.header, self.entries
        if header.typed:
            before = tuple(replace(e, line=clean_line(header, e.number)) for e in before)
        more = Premises(header.untyped(), placed(header, drafts, before))
        claims = [claim_of(header, entry) for entry in more.entries[len(before) :]]
        more.claims, more.evidence = (*self.claims, *claims), self.evidence.plus(claims)
        return more
