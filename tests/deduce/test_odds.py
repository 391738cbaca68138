import math
import random
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given

from clue_widgets.deduce import Notes, OverBudget, percent
from clue_widgets.deduce.counting import deals as counting
from clue_widgets.model.cards import Deck
from clue_widgets.model.edition import Edition
from clue_widgets.model.errors import ClueError, Contradiction
from tests.deduce import cases
from tests.deduce.cases import NAMES, SEEDS, all_deals, cells, examples, small_notes, two_of_each


@pytest.mark.parametrize("position", cases.POSITIONS, ids=lambda position: position["name"])
def test_reference_positions(position):
    notes = Notes.parse(position["notes"])
    odds, weighted, facts = notes.odds(), notes.odds("random"), notes.facts()
    assert odds.deals == weighted.deals == position["deals"]
    assert set(notes.deck.cards) - set(position["counts"]) == set(notes.face_up)
    for card, holder in product(position["counts"], notes.holders):
        count = position["counts"][card][holder]
        assert odds.count(card, holder) == count
        assert odds.probability(card, holder) == Fraction(count, odds.deals)
        assert facts.get((card, holder)) == {0: False, odds.deals: True}.get(count)
        expected = position["random_refuter"][card][holder]
        assert weighted.probability(card, holder) == pytest.approx(expected, abs=1e-12)
    for card in position["counts"]:
        inside = sum(chance for cards, chance in odds.solutions if card in cards)
        assert inside == Fraction(position["counts"][card]["envelope"], odds.deals)


@contextmanager
def counting_by(method):
    """Counts and samples by this method alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "FEW_STATES", -1 if method == "Blocks" else math.inf)
        patch.setattr(counting, "FEW_WIDE_MOVES", math.inf)
        if method == "Blocks":
            patch.setattr(counting, "_listed", cases.refuse)
        yield


def by_each_method(test):
    """Runs a test once for each way of counting."""

    def run(method):
        with counting_by(method):
            assert type(two_of_each().odds()._deals).__name__ == method
            test()

    return pytest.mark.parametrize("method", ["Diagram", "Blocks"])(run)


@by_each_method
@examples(150)
@given(SEEDS)
def test_counts_facts_and_solutions_match_brute_force(seed):
    notes = small_notes(seed)
    deals, odds = all_deals(notes), notes.odds()
    counts = {(card, at): sum(card in deal[at] for deal in deals) for card, at in cells(notes)}
    assert odds.deals == len(deals)
    assert {cell: odds.count(*cell) for cell in counts} == counts
    certain = {cell: bool(count) for cell, count in counts.items() if count in (0, len(deals))}
    assert dict(notes.facts()) == certain
    assert len(notes.facts()) == len(certain)
    envelopes = Counter(frozenset(deal["envelope"]) for deal in deals)
    assert {frozenset(cards): p * len(deals) for cards, p in odds.solutions} == envelopes
    chances = [solution.chance for solution in odds.solutions]
    assert chances == sorted(chances, reverse=True)
    assert odds.entropy == pytest.approx(-sum(p * math.log2(p) for p in chances))


@by_each_method
@examples(80)
@given(SEEDS)
def test_weighted_odds_match_brute_force(seed):
    notes, rng = small_notes(seed, seated=True), random.Random(seed)
    soft = {cell: Fraction(rng.randint(1, 9), 4) for cell in rng.sample(cells(notes), 5)}
    deals, odds = all_deals(notes), notes.odds(cases.by_length, weights=soft)
    weights = [
        cases.likelihood(notes, deal, cases.by_length)
        * math.prod(factor for (card, at), factor in soft.items() if card in deal[at])
        for deal in deals
    ]

    def chance(event):
        return sum(w for w, deal in zip(weights, deals, strict=True) if event(deal)) / sum(weights)

    for card, at in cells(notes):
        expected = chance(lambda deal, card=card, at=at: card in deal[at])
        assert odds.probability(card, at) == pytest.approx(expected, abs=1e-12)
        assert (odds.probability(card, at) in (0, 1)) == (expected in (0, 1))
    for cards, found in odds.solutions:
        assert found == pytest.approx(chance(lambda deal, e=cards: deal["envelope"] == set(e)))
    (one, first), (other, second) = rng.sample(cells(notes), 2)
    joint = chance(lambda deal: one in deal[first] and other not in deal[second])
    assert odds.chance({one: first}, f"{second} lacks {other}") == pytest.approx(joint, abs=1e-12)


@by_each_method
def test_joint_and_conditional_chances():
    odds = two_of_each().odds()
    assert (odds.deals, len(odds.solutions)) == (103_488, 112)
    assert odds.chance("envelope has Plum, Rope") == Fraction(1, 16)
    assert odds.chance({"Plum": "envelope"}, given="Bo lacks Plum, Rope, Hall") == Fraction(
        211, 487
    )
    holds_one = "Ann suggests Plum, Rope, Hall; Bo shows a card"
    assert odds.chance("envelope has Plum", given=[holds_one]) == Fraction(135, 659)
    assert odds.chance("Bo has Plum", "Cy has Plum") == 0
    with pytest.raises(Contradiction):
        odds.chance("Bo has Plum", given="Bo has Knife")


@pytest.mark.parametrize(
    ("refuter", "expected"),
    [
        (lambda cards: next((c for c in cards if c.kind == "weapon"), cards[0]), 1 / 4),
        ("random", 124 / 415),
        (lambda cards: [1 / len(cards)] * len(cards), 124 / 415),
        (lambda cards: cards[0], 11 / 29),
    ],
)
def test_monty_hall(refuter, expected):
    notes = two_of_each().suggests("Ann", "Plum", "Rope", "Hall", refuter="Bo", shown="Rope")
    assert notes.odds(refuter).probability("Plum") == pytest.approx(expected, abs=1e-12)


@by_each_method
def test_a_refuter_who_never_shows_that_card_rules_deals_out():
    notes = two_of_each().add("Ann suggests Plum, Rope, Hall; Bo shows Rope")
    assert notes.odds(lambda cards: cards[0]).probability("Plum", "Bo") == 0
    with pytest.raises(Contradiction, match="no chance"):
        notes.has("Bo", "Plum").odds(lambda cards: cards[0])


@by_each_method
def test_a_thousand_repeats_neither_underflow_nor_fake_a_certainty():
    notes = two_of_each().add(*["Ann suggests Plum, Rope, Hall; Bo shows Rope"] * 1200)
    assert 0 < notes.odds("random").probability("Plum", "Bo") < 1e-100
    assert 0 < notes.lacks("Cy", "Plum").odds("random").probability("Plum") < 1
    assert 0.999 < notes.odds("random").chance("Bo lacks Plum") < 1
    assert notes.odds("random").chance("Cy lacks Rope") == 1
    forced = notes.has("Bo", "Plum")
    expected = forced.lacks("Bo", "Hall").odds().probability("Hall")
    assert forced.odds("random").probability("Hall") == pytest.approx(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"refuter": "greedy"},
        {"refuter": lambda cards: [0.9] * len(cards)},
        {"refuter": lambda cards: "Study"},
        {"refuter": lambda cards: None},
        {"weights": {("Rope", "Bo"): -1}},
        {"weights": {("Rope", "Bo"): math.nan}},
        {"weights": {"Rope": 1}},
    ],
)
def test_bad_models_are_refused(options):
    with pytest.raises(ClueError):
        two_of_each().add("Ann suggests Plum, Rope, Hall; Bo shows Rope").odds(**options)


def test_weighted_odds_are_calibrated_where_counting_is_not():
    """The truth should come up as often as promised, for cards named beside the one shown."""
    rng, surprise, variance = random.Random(1), Counter(), Counter()
    for _ in range(700):
        notes, hands = cases.played(rng, Deck(3, 3, 4), 3, 4, seated=True)
        seen = [entry for entry in notes.entries if entry.shown and entry.player == notes.me]
        for refuter in (None, "random"):
            odds = notes.odds(refuter)
            for entry in seen[:1]:
                for card in entry.cards:
                    p = float(odds.probability(card, entry.refuter))
                    for bucket in (refuter, (refuter, min(int(p * 4), 3))):
                        surprise[bucket] += (card in hands[entry.refuter]) - p
                        variance[bucket] += p * (1 - p)
    z = {key: abs(surprise[key]) / math.sqrt(variance[key]) for key in variance if variance[key]}
    assert all(z["random", bucket] < 3 for bucket in range(3))
    assert z["random"] < 3 < z[None]


class Counting(random.Random):
    """Draws 0, 1, 2 and so on."""

    drawn = -1

    def randrange(self, stop):
        self.drawn += 1
        return self.drawn % stop


@by_each_method
@examples(30)
@given(SEEDS)
def test_sampling_maps_each_random_number_to_its_own_deal(seed):
    notes = small_notes(seed)
    deals = all_deals(notes)
    drawn = [cases.as_sets(deal) for deal in notes.odds().sample(len(deals), Counting())]

    def key(deal):
        return [sorted(deal[holder]) for holder in notes.holders]

    assert sorted(map(key, drawn)) == sorted(map(key, deals))


@by_each_method
def test_weighted_samples_follow_the_weights_and_the_seed():
    odds = two_of_each().add("Ann suggests Plum, Rope, Hall; Bo shows Rope").odds("random")
    deals = odds.sample(6000, seed=3)
    share = sum(deal.holder("Plum") == "Bo" for deal in deals) / len(deals)
    assert share == pytest.approx(odds.probability("Plum", "Bo"), abs=0.02)
    assert abs(share - odds.notes.odds().probability("Plum", "Bo")) > 0.05
    assert odds.sample(3, seed=3) == odds.sample(3, seed=3) != odds.sample(3, seed=4)


@by_each_method
def test_counts_past_64_bits_are_exact():
    odds = Notes(NAMES[:4], hand_sizes=[9, 8, 8, 8], deck=cases.LARGEST_DECK).odds()
    assert odds.deals == 12**3 * math.factorial(33) // math.factorial(9) // math.factorial(8) ** 3
    assert odds.deals > 2**64
    assert odds.probability("R7", "Ann") == Fraction(11, 12) * Fraction(9, 33)
    assert len(odds.sample(1, seed=0)[0].hands["ann"]) == 9


def test_facts_and_proofs_outlast_the_budget():
    notes = Notes(NAMES, hand_sizes=[4] * 3 + [3] * 7, deck=cases.LARGEST_DECK)
    notes = notes.add("Ann suggests S1, W1, R1; Bo shows a card", "Bo lacks S1, W1")
    notes = notes.add(*cases.TANGLED)
    with pytest.raises(OverBudget, match="budget"):
        notes.odds()
    assert notes.facts().held("Bo") == ("R1",)
    assert notes.why("R1", "Bo").lines == (1, 2)
    proof = notes.why("R2", "Bo")
    assert (proof.verdict, proof.chance) == (None, None)
    assert [deal.holder("R2") == "Bo" for deal in proof.examples] == [True, False]


@pytest.mark.parametrize(
    ("chance", "digits", "text"),
    [
        (0, 0, "0%"),
        (Fraction(1), 2, "100%"),
        (Fraction(1, 10**400), 0, "<1%"),
        (1 - Fraction(1, 10**30), 0, ">99%"),
        (0.995, 0, "99%"),
        (Fraction(995, 1000), 0, ">99%"),
        (0.0004, 1, "<0.1%"),
        (Fraction(211, 487), 1, "43.3%"),
    ],
)
def test_percent(chance, digits, text):
    assert percent(chance, digits) == text


def test_the_text_sheet_shows_chances_and_the_assumption():
    odds = two_of_each().odds()
    rows = [line.split() for line in str(odds).splitlines()]
    assert ["Plum", "-", "38%", "38%", "25%"] in rows
    assert ["Knife", "yes", "-", "-", "-"] in rows
    assert odds.assumption in " ".join(str(odds).split())
    assert "at random" in two_of_each().odds("random").assumption


def manor(players, turns, seed, seated=False, **rules):
    deck = Edition.named("manor").deck
    return cases.played(random.Random(seed), deck, players, turns, seated, **rules)[0]


@pytest.mark.parametrize("rules", [{}, {"everyone": True}, {"face_down": 4}], ids=str)
def test_both_methods_agree_on_thirty_cards(rules):
    notes, found = manor(5, 5, seed=1, **rules), []
    for method in ("Diagram", "Blocks"):
        with counting_by(method):
            odds, weighted = notes.odds(), notes.odds(weights={(notes.deck.cards[0], "Bo"): 3})
            exact = odds.deals, [odds.count(*cell) for cell in cells(notes)], odds.solutions
            found.append((exact, [weighted.probability(*cell) for cell in cells(notes)]))
    assert found[0][0] == found[1][0]
    assert found[0][1] == pytest.approx(found[1][1], abs=1e-12)


def test_the_opening_of_a_wide_table_is_counted_exactly():
    odds = manor(9, 0, seed=0).odds()
    assert odds.deals == 960 * math.factorial(27) // 6**9 > 2**64
    assert odds.probability(odds.notes.deck.rooms[0], "Ivy") == Fraction(11, 12) / 9
    assert {chance for _, chance in odds.solutions} == {Fraction(1, 960)}


def test_a_wide_table_adds_up_and_can_be_sampled():
    notes = manor(10, 8, seed=2)
    odds = notes.odds()
    for card in notes.deck.cards:
        assert sum(odds.count(card, holder) for holder in notes.holders) == odds.deals
    card = notes.entries[0].cards[0]
    assert notes.lacks("Jo", card).odds().deals == odds.deals - odds.count(card, "Jo")
    assert sum(p for cards, p in odds.solutions if card in cards) == odds.probability(card)
    assert all(cases.fits(notes, cases.as_sets(deal)) for deal in odds.sample(50, seed=1))


def test_a_seed_draws_the_same_deals_whichever_method_counts(monkeypatch):
    notes = Notes.parse(cases.POSITIONS[0]["notes"])
    listed = notes.odds().sample(20, seed=1)
    monkeypatch.setattr(counting, "FEW_STATES", -1)
    assert notes.odds().sample(20, seed=1) == listed
