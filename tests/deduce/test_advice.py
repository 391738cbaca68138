import copy
import math
import pickle
import random
from collections import Counter
from contextlib import contextmanager
from itertools import product

import pytest
from hypothesis import given

from clue_widgets.deduce import Notes
from clue_widgets.deduce.advising import methods
from clue_widgets.model.cards import Deck
from clue_widgets.model.edition import Edition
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
        able = [player for player in asked if deal[player] & set(cards)]
        able = able if notes.everyone_shows else able[:1]
        choices = [refuter([card for card in cards if card in deal[p]]).items() for p in able]
        for shown in product(*choices):
            replies = tuple((p, card) for p, (card, _) in zip(able, shown, strict=True))
            envelope = frozenset(deal["envelope"])
            share = weight * math.prod(float(chance) for _, chance in shown)
            joint[replies, envelope] += share
            answers[replies] += share
            envelopes[envelope] += share
    bits = entropy(answers.values()) + entropy(envelopes.values()) - entropy(joint.values())
    return bits, {answer: weight / answers.total() for answer, weight in answers.items()}


@contextmanager
def advising_by(method):
    """Rules out the other methods. `Answers` gives way by itself if everyone shows."""
    with pytest.MonkeyPatch.context() as patch:
        if method != "Answers":
            patch.setattr(methods, "Answers", cases.refuse)
        if method == "Estimates":
            patch.setattr(methods, "Placings", cases.refuse)
        yield


@pytest.mark.parametrize("refuter", ["random", cases.by_length])
@examples(40)
@given(SEEDS)
def test_advice_matches_brute_force(refuter, seed):
    compare_with_brute_force(small_notes(seed), refuter, seed)


@pytest.mark.parametrize("everyone", [False, True])
@pytest.mark.parametrize("face_down", [0, 2])
@pytest.mark.parametrize("seed", range(4))
def test_each_method_matches_brute_force_under_each_rule(everyone, face_down, seed):
    rules = {"everyone": everyone, "face_down": face_down, "face_up": seed % 2, "extras": 0.2}
    table = Deck(3, 3, 4), 3 + seed // 2, 3, seed > 0
    notes = cases.played(random.Random(seed), *table, **rules)[0]
    compare_with_brute_force(notes, cases.by_length if seed % 2 else "random", seed)


def compare_with_brute_force(notes, refuter, seed):
    rng = random.Random(seed)
    asker = rng.choice(notes.players) if rng.random() < 0.2 or not notes.me else notes.me
    choice = refuter if callable(refuter) else cases.at_random
    deals = [(deal, float(cases.likelihood(notes, deal, choice))) for deal in all_deals(notes)]
    suggestions = list(product(*notes.deck.kinds))
    truth = {c: brute_force(notes, deals, asker, c, choice) for c in rng.sample(suggestions, 5)}
    for method in ("Answers", "Placings", "Estimates"):
        with advising_by(method):
            advice = copy.copy(notes).advise(refuter=refuter, asker=asker)
        assert advice.exact or method == "Estimates"
        assert sorted(question.cards for question in advice) == sorted(suggestions)
        bits = [round(question.bits, 10) for question in advice]
        assert bits == sorted(bits, reverse=True)
        for question in (question for question in advice if question.cards in truth):
            expected, answers = truth[question.cards]
            found = {answer.replies: answer.chance for answer in question.answers}
            if question.exact:
                assert question.bits == pytest.approx(expected, abs=1e-9)
                assert found == pytest.approx(answers)
            else:
                assert question.bits == pytest.approx(expected, abs=0.04)
                assert dict.fromkeys(answers, 0) | found == pytest.approx(answers, abs=0.02)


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


def test_a_large_opening_is_exact_because_its_cards_are_alike():
    advice = Notes(NAMES[:3], deck=cases.LARGEST_DECK).advise(asker="Ann")
    assert advice.exact and "about" not in str(advice) + repr(advice)
    # Nobody shows if Ann or the envelope has each card. `inside` of them are in the envelope.
    nobody = sum(
        math.comb(3, inside)
        * 11 ** (3 - inside)
        / 12**3
        * math.perm(11, 3 - inside)
        / math.perm(33, 3 - inside)
        for inside in range(4)
    )
    assert {a.refuter: a.chance for a in advice[0].answers}[None] == pytest.approx(nobody)


def test_an_answer_lists_every_reply_and_is_still_three_values():
    notes = Notes("Ann, Bo, Cy", "Ann", two_of_each().hand, everyone_shows=True)
    odds, best = notes.odds("random"), notes.advise("Hall")[0]
    assert best.exact and {len(answer.replies) for answer in best.answers} == {0, 1, 2}
    left = 0
    for answer in best.answers:
        refuter, card, chance = answer
        assert (refuter, card) == (*answer.replies, (None, None))[0]
        assert all(f"{player} shows {shown}" in str(answer) for player, shown in answer.replies)
        after = notes.suggests("Ann", *best.cards, refuter=dict(answer.replies) or None)
        left += chance * after.odds("random").entropy
    assert best.bits == pytest.approx(odds.entropy - left)
    assert len(set(best.answers)) == len(best.answers)
    assert pickle.loads(pickle.dumps(best.answers)) == best.answers


@pytest.mark.parametrize("everyone", [False, True])
def test_a_wide_table_gets_an_estimate_that_says_so_and_repeats(everyone):
    deck = Edition.named("manor").deck
    notes = cases.played(random.Random(3), deck, 8, 4, True, everyone=everyone)[0]
    advice = notes.advise(deck.rooms[0])
    assert not advice.exact and not advice[0].exact
    assert "about" in str(advice[0]) and "about" in repr(advice) and "about" in str(advice)
    assert "estimates" in advice.assumption
    assert sum(answer.chance for answer in advice[0].answers) == pytest.approx(1)
    again = copy.copy(notes)
    again.advise(deck.rooms[1])
    for other in (again.advise(deck.rooms[0]), pickle.loads(pickle.dumps(advice))):
        assert [(q.cards, q.bits, q.exact) for q in other] == [
            (q.cards, q.bits, q.exact) for q in advice
        ]


def test_estimates_are_close_to_exact_advice():
    notes = Notes.parse(next(p for p in cases.POSITIONS if p["name"] == "6p-9-turns")["notes"])
    exact = {question.cards: question.bits for question in notes.advise()}
    with advising_by("Estimates"):
        advice = copy.copy(notes).advise()
    errors = [abs(question.bits - exact[question.cards]) for question in advice]
    assert 0 < sum(errors) / len(errors) < 0.01 and max(errors) < 0.04
    assert exact[advice[0].cards] > max(exact.values()) - 0.02
