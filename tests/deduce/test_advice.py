import math
import random
from collections import Counter

import pytest
from hypothesis import given

from clue_widgets.deduce import Notes, OverBudget
from clue_widgets.model.errors import ClueError
from tests.deduce import cases
from tests.deduce.cases import NAMES, SEEDS, all_deals, examples, small_notes, two_of_each


def entropy(weights):
    total = sum(weights)
    return -sum(w / total * math.log2(w / total) for w in weights if w)


def brute_force(notes, deals, asker, cards, refuter):
    """The information in a suggestion, and the chance of each answer."""
    revealed = {entry.player for entry in notes.entries if entry.verb == "reveals"}
    seat = notes.players.index(asker)
    asked = [p for p in notes.players[seat + 1 :] + notes.players[:seat] if p not in revealed]
    joint, answers, envelopes = Counter(), Counter(), Counter()
    for deal, weight in deals:
        player = next((p for p in asked if deal[p] & set(cards)), None)
        choice = refuter([card for card in cards if card in deal[player]]) if player else {None: 1}
        for card, chance in choice.items():
            envelope, share = frozenset(deal["envelope"]), weight * float(chance)
            joint[player, card, envelope] += share
            answers[player, card] += share
            envelopes[envelope] += share
    bits = entropy(answers.values()) + entropy(envelopes.values()) - entropy(joint.values())
    return bits, {answer: weight / answers.total() for answer, weight in answers.items()}


@pytest.mark.parametrize("refuter", ["random", cases.by_length])
@examples(40)
@given(SEEDS)
def test_advice_matches_brute_force(refuter, seed):
    notes, rng = small_notes(seed), random.Random(seed)
    asker = rng.choice(notes.players) if rng.random() < 0.2 or not notes.me else notes.me
    choice = refuter if callable(refuter) else cases.at_random
    deals = [(deal, float(cases.likelihood(notes, deal, choice))) for deal in all_deals(notes)]
    advice = notes.advise(refuter=refuter, asker=asker)
    assert len({question.cards for question in advice}) == math.prod(map(len, notes.deck.kinds))
    bits = [round(question.bits, 10) for question in advice]
    assert bits == sorted(bits, reverse=True)
    for question in rng.sample(advice, 5):
        expected, answers = brute_force(notes, deals, asker, question.cards, choice)
        assert question.bits == pytest.approx(expected, abs=1e-9)
        assert {(a.refuter, a.card): a.chance for a in question.answers} == pytest.approx(answers)


def test_naming_your_own_cards_tells_more():
    bits = {str(question.cards): question.bits for question in two_of_each().advise()}
    assert round(bits["Plum, Knife, Kitchen"], 4) == 0.8113
    assert round(bits["Plum, Rope, Kitchen"], 4) == 0.7661
    assert round(bits["Plum, Rope, Hall"], 4) == 0.5376
    assert bits["Scarlet, Knife, Kitchen"] == 0


@pytest.mark.parametrize("name", ["6p-3-turns", "6p-9-turns", "4p-spectator-6-turns"])
def test_advice_agrees_with_the_odds_after_each_answer(name):
    notes = Notes.parse(next(p for p in cases.POSITIONS if p["name"] == name)["notes"])
    odds, room, asker = notes.odds("random"), "Lounge", notes.me or "Di"
    advice = notes.advise(room, asker=asker)
    assert {question.cards.room for question in advice} == {room}
    best, left = advice[0], 0
    for refuter, card, chance in best.answers:
        after = notes.suggests(asker, *best.cards, refuter=refuter, shown=card)
        assert chance == pytest.approx(odds.chance(after.entries[-1].text))
        left += chance * after.odds("random").entropy
    assert best.bits == pytest.approx(odds.entropy - left) != 0


def test_soft_evidence_shapes_advice():
    notes = two_of_each()
    soft = notes.advise("Hall", weights={("Plum", "Bo"): 0})
    hard = notes.lacks("Bo", "Plum").advise("Hall")
    assert [(q.cards, round(q.bits, 9)) for q in soft] == [
        (q.cards, round(q.bits, 9)) for q in hard
    ]


def test_cards_with_equal_soft_evidence_are_interchangeable():
    weights = {(card, "Bo"): 0.5 for card in ("Hall", "Lounge", "Study", "Plum")}
    weights["Library", "Cy"] = weights["Conservatory", "Bo"] = 0.25
    notes = two_of_each()
    shared = {q.cards: q.bits for q in notes.advise(weights=weights)}
    one_by_one = {q.cards: q.bits for q in notes.advise(refuter=cases.at_random, weights=weights)}
    assert shared == pytest.approx(one_by_one)


def test_advice_says_what_it_needs():
    with pytest.raises(ClueError, match="asker="):
        Notes("Ann, Bo, Cy").advise()
    with pytest.raises(ClueError, match="not a room"):
        two_of_each().advise("Rope")
    with pytest.raises(ClueError, match="random"):
        two_of_each().advise(refuter=None)
    with pytest.raises(OverBudget):
        Notes(NAMES[:3], deck=cases.LARGEST_DECK).advise(asker="Ann")
