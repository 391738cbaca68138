"""Entries made in Python, before they have a place in any notes."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from ...model.cards import Hand
from . import reader
from .entries import Entry
from .grammar import Grammar
from .header import Header, names_in
from .words import Verb

_grammar = lru_cache(maxsize=8)(Grammar)


def draft(header: Header, holder: str, verb: Verb, cards: Iterable[str]) -> Entry:
    """An entry from its parts."""
    names = [name for card in cards for name in names_in(card, "cards")]
    who = header.holder(holder) if verb in ("has", "lacks") else header.player(holder)
    if verb in ("suggests", "accuses"):
        return Entry(who, verb, Hand(header.deck.triple(*names)))
    return Entry(who, verb, header.distinct(names))


def drafts_of(header: Header, lines: Iterable[str | Entry]) -> list[Entry]:
    """Entries from lines of notation, or from those of other notes."""
    grammar, drafts = _grammar(header), []
    for line in lines:
        if isinstance(line, Entry):
            drafts.append(replace(grammar.entry(line.text), turn=line.turn))
        else:
            found = reader.lines_of(line) or [(0, line)]
            drafts += [grammar.entry(text) for _, text in reader.joined(grammar, found)]
    return drafts
