import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from pysat.formula import CNF
from pysat.solvers import Solver

from clue_widgets.deduce import Notes
from clue_widgets.model.cards import Deck
from clue_widgets.model.errors import Contradiction
from tests.deduce import cases
from tests.deduce.cases import NAMES, SEEDS, all_deals, cells, examples, small_notes, two_of_each
from tests.deduce.checker import Checker


def check_all(notes, most=None):
    """Check the facts, and the proofs of the certain cells. Returns those proofs."""
    checker, facts = Checker(notes), notes.facts()
    assert all(facts.get(cell) == checker.verdict(*cell) for cell in cells(notes))
    chosen = random.Random(0).sample(list(facts), min(most or len(facts), len(facts)))
    proofs = [notes.why(*cell) for cell in chosen]
    for cell, proof in zip(chosen, proofs, strict=True):
        assert proof.verdict is facts[cell]
        checker.check(proof)
    return proofs


def test_a_proof_reads_as_plain_sentences():
    notes = Notes("Ann, Bo, Cy", "Ann", "Scarlet, Mustard, Rope, Knife, Kitchen, Ballroom").add(
        "Cy has Study",
        "Ann suggests Plum, Wrench, Lounge; Cy shows Wrench",
        "Bo lacks Library",
        "Ann suggests Plum, Rope, Hall; Bo shows a card",
    )
    proof = notes.why("hall", "bo")
    assert [(step.rule, step.text) for step in proof.steps] == [
        (
            "the last option",
            "Bo showed one of Plum, Rope, Hall (turn 4). "
            "You hold the Rope, and Bo passed on Plum (turn 2). So Bo has the Hall.",
        )
    ]
    assert (proof.card, proof.holder, proof.verdict, proof.lines) == ("Hall", "Bo", True, (2, 4))
    assert str(proof).startswith("Bo has the Hall.\n1. Bo showed")


def test_every_certain_cell_of_the_reference_positions():
    proofs = [p for position in cases.POSITIONS for p in check_all(Notes.parse(position["notes"]))]
    assert max(len(proof.steps) for proof in proofs) <= 10


@examples(120)
@given(SEEDS)
def test_proofs_on_small_decks(seed):
    check_all(small_notes(seed))


def test_hard_notes_need_every_rule():
    rng, proofs = random.Random(5), []
    for turns in (10, 14, 18, 22):
        notes, _ = cases.played(rng, Deck(4, 4, 5), 5, turns, False, extras=0.1, quick=True)
        proofs += check_all(notes)
    proofs += check_all(cases.played(random.Random(14), Deck(3, 4, 5), 5, 22, False, quick=True)[0])
    for turns in (0, 2, 4) * 5:
        notes, hands = cases.played(rng, Deck(4, 4, 5), 4, turns, False, quick=True)
        for holder, hand in hands.items():
            others = [card for card in notes.deck.cards if card not in hand]
            notes = notes.lacks(holder, *rng.sample(others, rng.randint(4, 8)))
        proofs += check_all(notes)
    steps = [step for proof in proofs for step in proof.steps]
    assert {step.rule for step in steps} >= {
        "one holder per card",
        "one of each kind in the envelope",
        "a full hand",
        "the last option",
        "counting across hands",
        "case split",
    }
    assert max(step.depth for step in steps) >= 2


def test_proofs_at_the_largest_table():
    notes, _ = cases.played(random.Random(2), cases.LARGEST_DECK, 10, 45, seated=False)
    check_all(notes, most=40)


def test_a_pigeonhole_argument_is_one_step_however_large():
    deck = cases.LARGEST_DECK
    shared = [card for kind in deck.kinds for card in kind[:6]]
    notes = Notes(NAMES, hand_sizes=[3] * 7 + [4] * 3, deck=deck)
    for player in NAMES[:6]:
        notes = notes.lacks(player, *(card for card in deck.cards if card not in shared))
    assert not set(notes.facts().possible("Jo")) & set(shared)
    proof = notes.why("W3", "Jo")
    assert [step.rule for step in proof.steps] == ["counting across hands"]
    assert proof.lines == (1, 2, 3, 4, 5, 6)


def test_a_wrong_accusation_is_a_reason():
    notes = two_of_each().has("envelope", "Plum", "Rope")
    notes = notes.accuses("Bo", "Plum", "Rope", "Hall", right=False)
    assert [step.rule for step in notes.why("Hall").steps] == ["a wrong accusation"]


def test_the_checker_rejects_bad_proofs():
    lines = [
        "Bo lacks Plum, Rope",
        "Ann suggests Plum, Rope, Hall; Bo shows a card",
        "Cy has Study",
    ]
    notes = two_of_each().add(*lines)
    proof, checker = notes.why("Hall", "Cy"), Checker(notes)
    checker.check(proof)
    first, last = proof.steps
    for bad in (
        replace(proof, entries=notes.entries),
        replace(proof, entries=notes.entries[:1]),
        replace(proof, steps=(last, first)),
        replace(proof, steps=(first._replace(marks=(*first.marks, ("Rope", "Cy", True))), last)),
    ):
        with pytest.raises(AssertionError):
            checker.check(bad)


@examples(40)
@given(SEEDS)
def test_an_open_cell_has_its_count_its_largest_shift_and_a_deal_each_way(seed):
    notes = small_notes(seed)
    stages = [
        all_deals(notes.with_entries(notes.entries[:n])) for n in range(len(notes.entries) + 1)
    ]
    for card, holder in [cell for cell in cells(notes) if cell not in notes.facts()][::5]:
        proof = notes.why(card, holder)
        chances = [Fraction(sum(card in d[holder] for d in deals), len(deals)) for deals in stages]
        assert (proof.verdict, proof.deals, proof.chance) == (None, len(stages[-1]), chances[-1])
        assert f"{proof.count:,} of them" in proof.steps[0].text
        moves = [abs(after - before) for before, after in pairwise(chances)]
        if any(moves):
            line = moves.index(max(moves)) + 1
            assert proof.shift == (notes.entries[line - 1], chances[line - 1], chances[line])
        assert proof.lines == ((line,) if any(moves) else ())
        with_card, without = map(cases.as_sets, proof.examples)
        assert with_card in stages[-1] and without in stages[-1]
        assert card in with_card[holder] and card not in without[holder]


@examples(60)
@given(SEEDS)
def test_a_contradiction_names_a_smallest_set_of_lines(seed):
    rng, deck = random.Random(seed), Deck(3, 3, 3)
    games = [cases.played(rng, deck, 3, 4, seated=False)[0] for _ in range(3)]
    blank = games[0].with_entries([])
    entries = [entry for notes in games for entry in notes.entries]
    deals = all_deals(blank)
    fitting = [{n for n, d in enumerate(deals) if cases.is_true(e, d, e.passed)} for e in entries]
    if set.intersection(*fitting):
        assert blank.add(*entries).odds().deals == len(set.intersection(*fitting))
        return
    with pytest.raises(Contradiction) as caught:
        blank.add(*entries)
    guilty = [fitting[entry.number - 1] for entry in caught.value.entries]
    assert not set.intersection(*guilty)
    assert all(set.intersection(*fewer) for fewer in combinations(fitting, len(guilty) - 1))


@examples(40)
@given(SEEDS)
def test_the_models_of_the_dimacs_formula_are_the_deals(seed):
    notes = small_notes(seed)
    text = notes.dimacs()
    comments = [line[2:].split(" = ") for line in text.splitlines() if " = " in line]
    names = {int(number): name for number, name in comments}
    formula = CNF(from_string=text)
    assert f"p cnf {len(names)} {len(formula.clauses)}\n" in text
    with Solver(bootstrap_with=formula.clauses) as solver:
        models = [
            sorted(names[var] for var in model if var > 0 and " has " in names[var])
            for model in solver.enum_models()
        ]
    deals = [sorted(f"{at} has {c}" for at in deal for c in deal[at]) for deal in all_deals(notes)]
    assert sorted(models) == sorted(deals)
