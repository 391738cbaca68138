"""Facts as English clauses."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ...model.looks import Noun
from ...model.names import listed
from ...model.view import ENVELOPE, FACE_DOWN
from ..notation.entries import Entry
from ..notation.header import Header
from .inference import GIVEN, Fact, How

Cite = Literal["turn", "line", "entry", "clue"]
"""How an entry is cited: by turn, by its line in a text, or by its place at a table or a puzzle."""
_IN_THE_NOTES = set(GIVEN) - {How.MARKED}


def stated(fact: Fact) -> Fact:
    """The fact as a sentence would give it: "Cy has the Rope", for Bo not having it."""
    return fact.reason.premises[0] if fact.reason.how is How.HELD_ELSEWHERE else fact


def sentence(clause: str) -> str:
    """The clause with a full stop, and a capital unless it starts with a name."""
    opening = clause.startswith(("the ", "you ", "you,", "your ", "only ", "nobody "))
    return f"{clause[0].upper() + clause[1:] if opening else clause}."


def joined(clauses: Sequence[str]) -> str:
    """Two plain clauses as one sentence. More, or lists, would run together, so get one each."""
    if len(clauses) == 2 and not any(" and " in clause for clause in clauses):
        return sentence(", and ".join(clauses))
    return " ".join(map(sentence, clauses))


class Wording:
    """Words for one table."""

    def __init__(self, header: Header, cite: Cite = "turn") -> None:
        self.header, self._cite = header, cite
        self.envelope = header.seat[ENVELOPE]

    def cite(self, entry: Entry) -> str:
        """Where an entry is: "(turn 4)"."""
        number = {"line": entry.line, "clue": entry.number}.get(self._cite, entry.turn)
        return f"({self._cite} {number})"

    def cards(self, mask: int, last: str = "and") -> str:
        """The cards as "Plum, the Rope and the Hall"."""
        return listed((card.phrase for card in self.header.cards(mask)), last)

    def kind(self, cards: int) -> Noun:
        """The kind of the first of these cards."""
        return self.header.cards(cards)[0].look.noun

    def name(self, holder: int | str) -> str:
        """A holder: "Bo", "you", "the face-down pile" or "the envelope"."""
        seat = self.header.seat[holder] if isinstance(holder, str) else holder
        name = self.header.holders[seat]
        if name == FACE_DOWN and self.header.face_down:
            return "the face-down pile"
        return (
            "the envelope" if seat == self.envelope else "you" if name == self.header.me else name
        )

    def verb(self, holder: int, one: str, many: str) -> str:
        """A holder and the form of a verb that agrees: "Bo has", "you have"."""
        is_me = self.header.holders[holder] == self.header.me
        return f"{self.name(holder)} {many if is_me else one}"

    def says(self, cards: int, holder: int, held: bool) -> str:
        """That a holder has all of these cards, or none."""
        if holder == self.envelope:
            be = "are" if cards.bit_count() > 1 else "is"
            return f"{self.cards(cards)} {be} {'' if held else 'not '}in the envelope"
        if held:
            return f"{self.verb(holder, 'has', 'hold')} {self.cards(cards)}"
        return f"{self.verb(holder, 'does not have', 'do not hold')} {self.cards(cards, 'or')}"

    def entry(self, entry: Entry) -> str:
        """That an accusation was wrong, or that a suggestion was answered unseen."""
        if entry.verb == "accuses":
            return f"{self.name(entry.player)} wrongly accused {entry.cards} {self.cite(entry)}"
        return f"{self.name(entry.refuter or '')} showed one of {entry.cards} {self.cite(entry)}"

    def clauses(self, facts: Iterable[Fact]) -> list[str]:
        """The facts in as few clauses as will hold them: what the notes say, with its source."""
        by_holder: dict[tuple[How | None, Entry | None, bool, int], int] = {}
        for cell, reason in map(stated, facts):
            assert cell is not None
            how = reason.how if reason.how in _IN_THE_NOTES else None
            entry = reason.entries[0] if how is How.WRITTEN else None
            key = how, entry, cell[2], 0 if how is How.FACE_UP else cell[1]
            by_holder[key] = by_holder.get(key, 0) | cell[0]
        merged: dict[tuple[How | None, Entry | None, bool, int], list[int]] = {}
        for (how, entry, held, holder), cards in by_holder.items():
            merged.setdefault((how, entry, held, cards), []).append(holder)
        order = sorted(merged, key=lambda key: (key[0] is None, key[1].number if key[1] else 0))
        return [clause for key in order for clause in self._clauses(*key, merged[key])]

    def _clauses(
        self, how: How | None, entry: Entry | None, held: bool, cards: int, holders: list[int]
    ) -> list[str]:
        if how is How.FACE_UP:
            return [f"{self.cards(cards)} {'lie' if cards.bit_count() > 1 else 'lies'} face up"]
        if entry and entry.verb == "suggests":
            who = listed(map(self.name, sorted(holders)))
            did = "showed" if held else "passed on"
            return [f"{who} {did} {self.cards(cards)} {self.cite(entry)}"]
        if entry and entry.verb == "reveals":
            what = self.cards(cards) if held else f"a hand without {self.cards(cards, 'or')}"
            return [f"{self.name(entry.player)} revealed {what} {self.cite(entry)}"]
        if entry and entry.verb == "accuses":
            return [f"{self.name(entry.player)} rightly accused {entry.cards} {self.cite(entry)}"]
        source = f" {self.cite(entry)}" if entry else ""
        players = [holder for holder in holders if holder != self.envelope]
        if len(players) < 2:
            return [self.says(cards, holder, held) + source for holder in holders]
        rest = [self.says(cards, self.envelope, held)] * (self.envelope in holders)
        return [f"{listed(map(self.name, players))} do not have {self.cards(cards, 'or')}", *rest]
