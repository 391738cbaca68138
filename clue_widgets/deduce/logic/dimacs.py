"""Notes as a formula in DIMACS CNF, for a SAT solver or a model counter."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...model.view import ENVELOPE
from ..notation.entries import Entry
from ..notation.header import Header
from .evidence import bits, claim_of

Clause = list[int]


def dimacs(header: Header, entries: Sequence[Entry]) -> str:
    """The formula, whose models are exactly the deals that fit, one for one."""
    formula = _Formula(header)
    sections = [*formula.rules(), *map(formula.entry, entries)]
    lines = ["c Case notes of a game of Clue. Each model is one deal that fits them."]
    lines += [f"c {number} = {name}" for number, name in enumerate(formula.names, 1)]
    lines.append(f"p cnf {len(formula.names)} {sum(len(clauses) for _, clauses in sections)}")
    for title, clauses in sections:
        lines.append(f"c ({title})")
        lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join(lines) + "\n"


class _Formula:
    """One variable for each cell of the sheet, row by row, then counters for the hand sizes."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.names = [f"{at} has {card}" for card in header.deck.cards for at in header.holders]

    def cells(self, cards: int, slot: int) -> list[int]:
        width = len(self.header.holders)
        return [(bit.bit_length() - 1) * width + min(slot, width - 1) + 1 for bit in bits(cards)]

    def rules(self) -> Iterator[tuple[str, list[Clause]]]:
        header = self.header
        for card, bit in header.bit.items():
            row = [self.cells(bit, seat)[0] for seat in range(len(header.holders))]
            if card in header.face_up:
                yield f"{card} is face up", [[-cell] for cell in row]
            else:
                yield f"{card} has one holder", _exactly_one(row)
        for cards, kind in zip(header.deck.kinds, header.kinds, strict=True):
            one = _exactly_one(self.cells(kind, header.seat[ENVELOPE]))
            yield f"the envelope has one {cards[0].look.noun.name}", one
        hand = header.mask(header.hand)
        hidden = sum(header.kinds) & ~hand & ~header.mask(header.face_up)
        for seat, player in enumerate(header.holders[:-1]):
            if player == header.me:
                known = self.cells(hand, seat) + [-cell for cell in self.cells(hidden, seat)]
                yield f"{player}'s own hand", [[cell] for cell in known]
            else:
                yield f"{player} holds {header.sizes[seat]}", self.hand_size(seat, hidden)

    def hand_size(self, seat: int, cards: int) -> list[Clause]:
        """A sequential counter. The cells determine every counter, so none adds a model."""
        player, size = self.header.holders[seat], self.header.sizes[seat]
        clauses: list[Clause] = []
        at_least: list[int] = []
        for card, cell in zip(self.header.cards(cards), self.cells(cards, seat), strict=True):
            clauses.append([-cell, *(-full for full in at_least[-1:])] * (len(at_least) == size))
            before, at_least = at_least, []
            for number in range(min(len(before) + 1, size)):
                self.names.append(f"{player} holds at least {number + 1} of the cards up to {card}")
                now, already = len(self.names), before[number : number + 1]
                nearly = before[number - 1 : number] if number else []
                clauses += [[now, -old] for old in already]
                clauses.append([now, -cell, *(-old for old in nearly)])
                clauses += [[-now, *already, needed] for needed in (cell, *nearly)]
                at_least.append(now)
        return [clause for clause in (*clauses, at_least[-1:]) if clause]

    def entry(self, entry: Entry) -> tuple[str, list[Clause]]:
        claim = claim_of(self.header, entry)
        clauses = [[-cell] for slot, cards in claim.none_of for cell in self.cells(cards, slot)]
        clauses += [self.cells(cards, slot) for slot, cards in claim.one_of]
        if claim.wrong:
            clauses.append([-cell for cell in self.cells(claim.wrong, self.header.seat[ENVELOPE])])
        return f"turn {entry.turn}: {entry}", clauses


def _exactly_one(cells: list[int]) -> list[Clause]:
    return [cells, *([-one, -other] for one, other in combinations(cells, 2))]
