import re
from functools import cache

import clue_widgets as clue
from tests.deduce.checker import Checker, opposite

LEVELS = (1, 2, 3, 4)
_RULES = {"a full hand": 2, "counting across hands": 3, "case split": 4}


@cache
def made(level, seed, **table):
    """Shared between tests, so not for `hint`, which remembers."""
    return clue.puzzle(level, seed, **table)


def hardest(steps):
    return max(_RULES.get(step.rule, 1) for step in steps)


def check_steps(notes, steps, marks=()):
    """By a SAT solver, each step follows from its clues, earlier steps and any `marks`."""
    checker, scopes, supposed, impossible = Checker(notes), [set()], [], False
    for step in steps:
        assert {int(n) for n in re.findall(r"\(clue (\d+)\)", step.text)} == set(step.lines)
        if impossible:
            scopes.pop()
            assert step.marks == (opposite(supposed.pop()),)
        elif step.rule == "case split":
            supposed += step.marks
            scopes.append(set(scopes[-1]))
        elif step.rule != "a supposition":
            assert set(step.uses) <= scopes[-1]
            for denied in [[opposite(mark)] for mark in step.marks] or [[]]:
                assert not checker.possible(step.lines, [*marks, *step.uses, *denied]), step
        scopes[-1] |= set(step.marks)
        impossible = not step.marks
    assert not supposed
    return scopes[0]


def guess_rates(puzzles):
    """How often each shallow guess names a card of the answer, among the cards not in sight."""
    names = ("at random", "named most", "named least", "in the last clue", "in the first clue")
    hits = dict.fromkeys((*names, "first in the deck", "last in the deck"), 0)
    for puzzle in puzzles:
        notes = puzzle.notes
        for place, (kind, answer) in enumerate(zip(notes.deck.kinds, puzzle.solution, strict=True)):
            hidden = [card for card in kind if card not in (*notes.hand, *notes.face_up)]
            named = [entry.cards[place] for entry in notes.entries]
            counts = [named.count(card) for card in hidden]
            guesses = [
                hidden,
                *([c for c in hidden if named.count(c) == f(counts)] for f in (max, min)),
                *([card] if card in hidden else hidden for card in (named[-1], named[0])),
                hidden[:1],
                hidden[-1:],
            ]
            for name, cards in zip(hits, guesses, strict=True):
                hits[name] += (answer in cards) / len(cards)
    return {name: count / (3 * len(puzzles)) for name, count in hits.items()}
