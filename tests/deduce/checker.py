"""Checks proofs with a SAT solver, on its own encoding of the rules."""

import re
from itertools import count, product

from pysat.card import CardEnc
from pysat.solvers import Solver

from tests.deduce.cases import with_passers


class Checker:
    """The rules and header of some notes, with a switch for each event line."""

    def __init__(self, notes):
        self.notes, self.solver = notes, Solver(name="cadical153")
        self.var = dict(zip(product(notes.deck.cards, notes.holders), count(1)))
        self.top = len(self.var)
        for card in notes.deck.cards:
            self.exactly([(card, at) for at in notes.holders], int(card not in notes.face_up))
        for kind in notes.deck.kinds:
            self.exactly([(card, "envelope") for card in kind], 1)
        for player, size in notes.hand_sizes.items():
            self.exactly([(card, player) for card in notes.deck.cards], size)
        if notes.face_down:
            self.exactly([(card, "face down") for card in notes.deck.cards], notes.face_down)
        self.solver.append_formula([[self.var[card, notes.me]] for card in notes.hand])
        self.switch = {}
        for entry, passers in with_passers(notes):
            self.top += 1
            self.switch[entry.number] = self.top
            self.solver.append_formula([[-self.top, *c] for c in self.clauses(entry, passers)])

    def exactly(self, cells, number):
        encoding = CardEnc.equals([self.var[cell] for cell in cells], number, top_id=self.top)
        self.top = max(self.top, encoding.nv)
        self.solver.append_formula(encoding.clauses)

    def clauses(self, entry, passers):
        var, cards = self.var, entry.cards
        if entry.verb == "suggests":
            answer = [
                [var[c, by] for c in ([card] if card else cards)] for by, card in entry.replies
            ]
            return answer + [[-var[cell]] for cell in product(cards, passers)]
        if entry.verb == "accuses":
            inside = [var[card, "envelope"] for card in cards]
            return [[v] for v in inside] if entry.right else [[-v for v in inside]]
        sign = -1 if entry.verb == "lacks" else 1
        return [[sign * var[card, entry.player]] for card in cards]

    def possible(self, lines, marks=()):
        literals = [self.var[card, at] * (1 if held else -1) for card, at, held in marks]
        return self.solver.solve([self.switch[line] for line in lines] + literals)

    def verdict(self, card, holder):
        has, lacks = (self.possible(self.switch, [(card, holder, held)]) for held in (True, False))
        return None if has and lacks else has

    def check(self, proof):
        """Every step follows from what it cites; the lines suffice; none can be dropped."""
        goal = proof.card, proof.holder, proof.verdict
        denial = [opposite(goal)]
        assert not self.possible(proof.lines, denial)
        for line in proof.lines:
            assert self.possible(set(proof.lines) - {line}, denial), f"line {line} is not needed"
        assert {line for step in proof.steps for line in step.lines} == set(proof.lines)
        scopes, supposed, impossible = [set()], [], False
        for step in proof.steps:
            self.check_wording(step)
            if impossible:
                scopes.pop()
                assert (step.rule, step.marks) == ("case split", (opposite(supposed.pop()),))
            elif step.rule == "case split":
                (mark,) = step.marks
                scopes.append(set(scopes[-1]))
                supposed.append(mark)
            else:
                assert set(step.uses) <= scopes[-1], f"{step} uses what was not shown"
                for denied in [[opposite(mark)] for mark in step.marks] or [[]]:
                    assert not self.possible(step.lines, [*step.uses, *denied]), (
                        f"{step} is unsound"
                    )
            assert step.depth == len(supposed)
            scopes[-1] |= set(step.marks)
            impossible = not step.marks
        assert not supposed
        assert goal in proof.steps[-1].marks

    def check_wording(self, step):
        """The sentences cite the step's own turns, and name every card that it relies on."""
        turns = {self.notes.entries[line - 1].turn for line in step.lines}
        assert {int(turn) for turn in re.findall(r"\(turn (\d+)\)", step.text)} == turns
        named = step.marks if step.rule == "contradiction" else step.uses + step.marks
        assert all(card in step.text for card, _, _ in named)


def opposite(mark):
    return mark[0], mark[1], not mark[2]
