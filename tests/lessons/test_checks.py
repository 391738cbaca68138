from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.lessons import check
from clue_widgets.lessons.exercises import exercises_of
from clue_widgets.lessons.exercises.functions import Calculation
from clue_widgets.lessons.marking import Quantity
from clue_widgets.model.numerals import read_number
from tests.lessons.figures import values_in

EXERCISES = {label: e for lesson in range(1, 10) for label, e in exercises_of(lesson).items()}
NUMERIC = [label for label, exercise in EXERCISES.items() if isinstance(exercise, Quantity)]
CALCULATIONS = [label for label, each in EXERCISES.items() if isinstance(each, Calculation)]
WITH_MISTAKES = [label for label, exercise in EXERCISES.items() if hasattr(exercise, "mistakes")]


@pytest.mark.parametrize(
    "quarter",
    [
        *(1 / 4, Fraction(1, 4), Decimal("0.25"), np.float32(0.25), 0.2509, 0.249),
        *("1/4", " 2 / 8 ", "0.25", ".25", "0,25", "25%", "25,0 %", "25 per cent", "2.5e-1"),
        *("¼", "1 in 4", "1 out of 4", "= 0.25", "２５％", "25\u202f%", "0,250", "25,872/103,488"),
    ],
)
def test_a_quarter_is_a_quarter_however_it_is_written(quarter):
    assert check("3.1", quarter).status == "right"


@pytest.mark.parametrize("count", [41580, 41580.0, np.int64(41580), "41,580", "41.580", "41 580"])
def test_a_count_may_have_its_digits_grouped(count):
    assert check("1.3", count)


def test_a_comma_is_a_decimal_point_unless_a_count_is_wanted():
    assert (read_number("1,750"), read_number("1,750", whole=True)) == (Fraction(7, 4), 1750)
    assert all(check("5.1", form) for form in ["1,750", "1¾", "1 3/4", "1.75 bits"])


def test_the_tolerance_is_stated_and_kept():
    assert "0.001" in check("3.1", ...).message and "0.001" in check("3.1", 0.25).message
    assert not check("3.1", 0.2511) and not check("1.3", 41581)
    assert "rounded too far" in check("3.2", "34%").message


def test_slips_of_notation_are_explained():
    assert "comma" in check("3.1", (0, 25)).message
    assert "between 0 and 1" in check("3.1", 25).message
    assert "whole number" in check("1.1", 0.3).message
    assert "twice" in check("1.2", 0.33).message


@pytest.mark.parametrize("label", EXERCISES)
def test_a_blank_is_unanswered_and_nonsense_is_never_right(label):
    assert {check(label, blank).status for blank in [..., None, "", " ... "]} == {"unanswered"}
    odd = [True, float("nan"), float("inf"), "1/0", "1e999999999", "9" * 9000, 10**5000, 1j, -7]
    for answer in [*odd, [], [[[]]], {1: 2}, np.zeros(3), object(), "<b>no</b>", print, int]:
        verdict = check(label, answer)
        assert not verdict and "<b>no" not in verdict._repr_html_()


@given(st.sampled_from(list(EXERCISES)), st.text("0123456789.,/%e- ¼²٣") | st.text() | st.floats())
def test_no_answer_raises(label, answer):
    assert repr(check(label, answer))


@pytest.mark.parametrize("label", WITH_MISTAKES)
def test_each_common_mistake_fails_and_is_named(label):
    exercise = EXERCISES[label]
    assert check(label, exercise.right)
    for why, wrong in exercise.mistakes.items():
        verdict = check(label, wrong)
        assert (verdict.status, verdict.message) == ("wrong", why)


@pytest.mark.parametrize("label", NUMERIC)
def test_no_message_gives_the_number_away(label):
    exercise = EXERCISES[label]
    near_miss = check(label, exercise.right + (3 * exercise.tolerance or 1))
    assert near_miss.status == "wrong"
    said = " ".join([exercise.hint, exercise.wanted, near_miss.message, *exercise.mistakes])
    assert not any(check(label, value) for value in values_in(said))


def test_no_message_gives_a_card_or_a_clause_away():
    for label in ["2.1", "2.2", "2.3", "2.4", "2.6"]:
        exercise = EXERCISES[label]
        said = " ".join([exercise.hint, exercise.wanted, *exercise.mistakes])
        parts = [exercise.right] if label == "2.6" else set().union(*exercise.right)
        assert not any(part in said for part in parts)


def test_clauses_are_judged_by_their_meaning():
    assert check("2.1", [["cy lacks the hall"], {"Cy lacks Prof. Plum"}, ("Cy  lacks Rope",)])
    assert check("2.2", {"Bo has Hall", "Bo has Rope", "Bo has Plum"})
    roundabout = [{"Cy lacks Plum"}, {"Cy has Plum", "Cy lacks Rope"}, {"Cy lacks Hall"}]
    assert check("2.1", roundabout)
    assert not check("2.1", roundabout[1:])
    assert not check("2.1", [*roundabout, {"Bo has Knife"}])
    assert "one clause or several" in check("2.1", ["Cy lacks Plum", "Cy lacks Rope"]).message
    assert "did you mean Plum" in check("2.1", [{"Cy lacks Plumb"}]).message


def test_the_weight_of_a_sample_may_have_any_scale():
    kinds = [set(kind) for kind in clue.Deck().kinds]

    def weight(bo):
        return np.prod([len(kind - bo) - 2 for kind in kinds])

    assert check("6.5", lambda bo: weight(bo) / 7)
    assert "Upside down" in check("6.5", lambda bo: 1 / weight(bo)).message
    assert "same weight" in check("6.5", lambda bo: 1).message
    assert check("6.5", lambda bo: len(kinds[0] - bo) - 2).status == "wrong"
    assert check("6.5", lambda bo: ...).status == "unanswered"
    assert "ZeroDivisionError" in check("6.5", lambda bo: 1 / 0).message


def test_the_choice_of_card_is_tried_on_several_hands():
    assert check("8.4", lambda cards, seen: max(cards, key=seen.__contains__))
    assert "something new" in check("8.4", lambda cards, seen: cards[0]).message
    assert "does not answer" in check("8.4", lambda cards, seen: max(seen)).message
    assert "no brackets" in check("8.4", "Rope").message


@pytest.mark.parametrize("label", CALCULATIONS)
def test_a_function_must_be_right_in_every_case(label):
    exercise = EXERCISES[label]
    results = [exercise.right(*case) for case in exercise.cases]
    assert len(results) >= 3
    for bad, result in zip(exercise.cases, results, strict=True):
        assert not check(label, lambda *_, result=result: result)

        def slip(*case, bad=bad, result=result):
            if case != bad:
                return exercise.right(*case)
            if isinstance(result, dict):
                return {key: value + 0.002 for key, value in result.items()}
            return not result if isinstance(result, bool) else result + 0.002

        verdict = check(label, slip)
        assert verdict.status == "wrong"
        assert verdict.message.endswith(exercise.hint) or verdict.message in exercise.mistakes


def test_a_wrong_function_is_shown_its_case_but_not_the_result():
    message = check("1.6", lambda suspects, weapons, rooms: 7).message
    assert message.startswith("With suspects=3, weapons=3, rooms=3, your function returns 7.")
    assert "2430" not in message


def test_a_function_that_returns_the_wrong_kind_of_thing_is_told_so():
    assert "True or False" in check("2.7", lambda statement, worlds: len(worlds)).message
    assert "keys ['envelope', 'Bo', 'Cy']" in check("3.6", lambda *_: [0.4, 0, 0.6]).message
    assert "Return a number" in check("9.1", lambda chances: chances).message
    assert (
        "calls itself for ever" in check("7.6", endless := lambda d, die: endless(d, die)).message
    )
    assert "TypeError" in check("8.6", lambda p: p).message
    assert check("5.6", lambda envelopes, answers: print(envelopes)).status == "unanswered"


def test_a_function_may_use_numpy_round_its_result_or_change_its_arguments():
    def bayes(priors, likelihoods):
        total = sum(priors[h] * likelihoods[h] for h in priors)
        for h in priors:
            priors[h] = round(priors[h] * likelihoods[h] / total, 3)
        return priors

    assert check("3.6", bayes) and check("3.6", bayes)
    assert check("6.6", lambda k, n, truth: abs(k - n * truth) < 1.96 * np.sqrt(k * (1 - k / n)))
    likings = {"suspect": 3, "weapon": 2, "room": 1}
    assert check("4.7", lambda held: Fraction(2, sum(likings[card.kind] for card in held)))


def test_a_near_miss_by_a_wrong_method_fails():
    assert check("8.1", 1.96 * np.sqrt(0.24 / 300)) and not check("8.1", 2 * np.sqrt(2 / 9 / 300))
    assert check("1.4", 0.011) and not check("1.4", 200 / 18564)


def test_a_column_of_likelihoods_is_read_in_any_form():
    assert check("4.6", ("50%", 1.0, Fraction(0)))
    assert not check("4.6", [1, 0.5, 0])
    assert all("list of 3" in check("4.6", short).message for short in [0.5, [0.5, 1]])


@pytest.mark.parametrize("label", ["10.1", "9.7", "0.1", "1.9", "three", None, 3])
def test_an_unknown_exercise_is_explained(label):
    with pytest.raises(clue.ClueError, match="no exercise"):
        check(label, 1)
