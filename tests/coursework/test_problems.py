import hashlib
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count, product
from math import comb, erf, log2, sqrt

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.lessons import GradedProblem, Part, check_form, graded
from clue_widgets.lessons.coursework.variety import best_guess

LESSONS = range(1, 10)
SECRET = "autumn term"


@cache
def a_class(lesson):
    return [graded(lesson, 1000 + number, secret=SECRET) for number in range(120)]


def test_what_a_secret_draws_never_changes():
    """Lecturers draw a problem again from its secret. If this fails, mend the code."""
    assert graded(3, "1001", secret=SECRET).parts[1].answer == pytest.approx(0.5891822279)
    problems = [graded(n, who, secret=SECRET) for n in LESSONS for who in ("José", "李明", 7)]
    drawn = [(numbers(p.story), [round(part.answer, 7) for part in p.parts]) for p in problems]
    assert hashlib.sha256(ascii(drawn).encode()).hexdigest()[:16] == "7038d8d38f2a6122"
    # With other words, `assign` would refuse to add a late joiner to a folder from before.
    asked = list(map(repr, problems))
    assert hashlib.sha256(ascii(asked).encode()).hexdigest()[:16] == "45f4fb754a743642"


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_student_and_each_secret_has_its_own_problem(lesson):
    students = ["Amy Lee", "May Lee", "Lee Amy", "Amy Leé", "AmyLee", "Amy-Lee", "42", "042", "24"]
    drawn = [graded(lesson, who, secret=word) for who in students for word in (SECRET, "resit")]
    assert len({problem.parts[-1].question for problem in drawn}) == 18


def test_case_spacing_and_the_encoding_of_an_accent_make_no_other_student():
    forms = [("José Ng", SECRET), (" JOSE\u0301\xa0 ng\n", f" {SECRET}\r\n")]
    assert len({repr(graded(3, who, secret=word)) for who, word in forms}) == 1
    assert repr(graded(3, np.int64(1001), secret=SECRET)) == repr(graded(3, "1001", secret=SECRET))


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_fixed_answer_passes_for_one_student_in_ten(lesson):
    for parts in zip(*(problem.parts for problem in a_class(lesson)), strict=True):
        assert best_guess(parts) <= len(parts) / 10


def test_the_best_guess_may_lie_between_the_answers():
    parts = [Part("?", answer, "…", tolerance=0.3) for answer in (1, 1.5, 2.2, 2.5, 2.7, 9)]
    guesses = (sum(bool(part.check(n / 100)) for part in parts) for n in range(1000))
    assert best_guess(parts) == max(guesses) == 3


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solution_passes_and_a_named_mistake_does_not(lesson):
    for problem in a_class(lesson)[:30]:
        printed = re.findall(r"^Answer: (.*)", problem.solution, re.MULTILINE)
        assert len(printed) >= 4
        for part, answer in zip(problem.parts, printed, strict=True):
            assert part.check(answer) and part.check(part.answer) and check_form(answer, part.form)
            assert not part.check(part.answer + (1.1 * part.tolerance or 1))
            assert all(part.check(v).message in part.mistakes for v in part.mistakes.values())
            assert problem.story in part.question and part.working not in repr(problem)


def numbers(text):
    found = re.findall(r"\d[\d,]*\d(?:\.\d+)?|\d(?:\.\d+)?", text)
    return [float(n) if "." in n else int(n.replace(",", "")) for n in found]


def bits(weights):
    return -sum(w / sum(weights) * log2(w / sum(weights)) for w in weights)


def hand_shapes(kinds, size):
    """The chance of each shape, by dealing one card at a time."""
    shapes = {(0, 0, 0): 1.0}
    for dealt in range(size):
        before, shapes = shapes, Counter()
        for (shape, chance), kind in product(before.items(), range(3)):
            after = tuple(held + (k == kind) for k, held in enumerate(shape))
            shapes[after] += chance * (kinds[kind] - 1 - shape[kind]) / (sum(kinds) - 3 - dealt)
    return shapes


def counting(story, asks):
    kinds, size, shape = numbers(story)[:3], numbers(story)[3], tuple(numbers(story)[4:])
    envelopes = list(product(*(range(k - held) for k, held in zip(kinds, shape, strict=True))))
    shapes, marks = hand_shapes(kinds, size), asks[1]
    return [
        len(envelopes),
        sum(any(card < n for card, n in zip(each, marks, strict=True)) for each in envelopes),
        round(shapes[shape] * comb(sum(kinds) - 3, size)),
        shapes[shape],
        sum(chance for each, chance in shapes.items() if each[2] >= asks[4][0]),
    ]


def logic(story, asks):
    def named(text):
        return {card for card in clue.Deck().cards if re.search(rf"\b{card}\b", text)}

    def is_true(claim):
        given, _, then = (claim + " then" * ("both" in claim)).rpartition("then")
        all_of, any_of = named(given), named(then)
        return lambda hand: not all_of <= hand or bool(any_of & hand)

    cards = named(story.splitlines()[0])
    claims = [is_true(line) for line in story.splitlines() if line.startswith("Claim")]
    rows = [set(hand) for size in range(len(cards) + 1) for hand in combinations(cards, size)]
    lies = [(hand, sum(not claim(hand) for claim in claims)) for hand in rows]
    sized = [(hand, false) for hand, false in lies if len(hand) == asks[1][0]]
    return [
        sum(false == 0 for _, false in lies),
        sum(false == 0 for _, false in sized),
        sum(false == 0 and not named(asks.text[2]) <= hand for hand, false in sized),
        sum(false == 1 for _, false in sized),
    ]


def bayes(story, asks):
    deals, guilty, *percents = numbers(story)

    def chance(guilt=(0, 1), frown=(0, 1), sigh=(0, 1)):
        total = 0
        for g, f, s in product(guilt, frown, sigh):
            p, q = percents[1 - g] / 100, percents[3 - g] / 100
            total += (deals - guilty, guilty)[g] / deals * (1 - p, p)[f] * (1 - q, q)[s]
        return total

    return [
        chance(frown=[1]),
        chance([1], [1]) / chance(frown=[1]),
        chance(frown=[1], sigh=[0]),
        chance([1], [1], [0]) / chance(frown=[1], sigh=[0]),
        chance(frown=[1], sigh=[1]) / chance(frown=[1]),
    ]


def habits(story, asks):
    size, *unseen, suspect, weapon, room = numbers("".join(story.splitlines()[:2]))
    liking = (suspect, weapon, room)
    shown, asked = (
        ("suspect", "weapon", "room").index(clue.Deck().card(re.search(form, story)[1]).kind)
        for form in (r"shows you (.*?)\.", r"envelope has (.*?) in")
    )
    deals = Counter()  # Card 0 of each kind is the one that was named.
    for envelope in product(*map(range, unseen)):
        out = [kind for kind in range(3) if envelope[kind]]
        for held in (some for n in range(4) for some in combinations(out, n) if shown in some):
            deals[held, envelope[asked] == 0] += comb(2 * size - len(out), size - len(held))
    rows = {held: [deals[held, False] + deals[held, True], deals[held, True]] for held, _ in deals}
    assert sorted(rows.values()) == sorted(map(numbers, story.splitlines()[3:]))
    weights = {k: n * liking[shown] / sum(liking[c] for c in k[0]) for k, n in deals.items()}
    total, lazy = sum(weights.values()), asks[4][0] / 100
    return [
        liking[shown] / sum(liking),
        total / deals.total(),
        sum(w for (held, _), w in weights.items() if held == (shown,)) / total,
        sum(w for (_, guilty), w in weights.items() if guilty) / total,
        lazy * deals.total() / (lazy * deals.total() + (1 - lazy) * total),
    ]


def information(story, asks):
    total, *counts, hit, slip = numbers(story)
    yes = [n * chance / 100 for n, chance in zip(counts, [hit] * 2 + [slip] * 3, strict=True)]
    no = [n - said for n, said in zip(counts, yes, strict=True)]

    def gain(*cases):
        return bits(counts) - sum(sum(case) / total * bits(case) for case in cases)

    truly = gain(counts[:2], counts[2:])
    return [bits(counts), bits(counts[2:]), truly, sum(yes) / total, gain(yes, no)]


def simulation(story, asks):
    suspects, weapons, size, some, others, kept, hits = numbers(story)
    allowed = [("s", n + 1) for n in range(some)] + [("w", n) for n in range(others)]
    plum = Counter(sum(kind == "s" for kind, _ in bo) for bo in combinations(allowed, size))
    deals = {s: n * (suspects - s) * (weapons - size + s) for s, n in plum.items()}
    p = hits / kept
    return [
        sqrt(p * (1 - p) / kept),
        next(n for n in count(1) if 2 * sqrt(p * (1 - p) / n) <= asks[1][-1]),
        sum(deals.values()),
        np.average([1 / (suspects - s) for s in plum], weights=list(deals.values())),
        np.average([1 / (suspects - s) for s in plum], weights=list(plum.values())),
    ]


def dice(story, asks):
    spin, door = np.array([0, *numbers(story)[1:8:2]]) / 100, numbers(story)[8]

    def turns(start, called=0):
        moves = np.zeros((door + 1, door + 1))
        for left, steps in product(range(1, door + 1), range(1, 5)):
            if steps < left:
                moves[left, left - steps] += spin[steps] * (1 - called)
                moves[left, door] += spin[steps] * called
        return np.linalg.solve(np.eye(door + 1) - moves, np.ones(door + 1))[start]

    two = np.convolve(spin, spin)
    within = np.convolve(two, spin)[door:].sum()
    return [two[asks[0][0]], within, turns(asks[2][0]), turns(door), turns(door, asks[4][0] / 100)]


def detective(story, asks):
    seats, wins, games = numbers(story)[:3]
    rate, fair = wins / games, 1 / seats

    def distance(n):
        return (rate - fair) / sqrt(fair * (1 - fair) / n)

    luck, tried = asks[3][2:]
    tail = sum(comb(games, k) * fair**k * (1 - fair) ** (games - k) for k in range(wins, games + 1))
    assert luck == pytest.approx(tail, abs=0.00005)
    heard, _, unheard, bluff_heard, bluff_unheard = asks[4]
    return [
        2 * sqrt(rate * (1 - rate) / games),
        distance(games),
        next(n for n in count(1) if distance(n) >= 3),
        sum(luck * (1 - luck) ** earlier for earlier in range(tried)),
        np.linalg.solve([[heard - bluff_heard, unheard - bluff_unheard], [1, 1]], [0, 1])[0],
    ]


def random_variables(story, asks):
    *kinds, size = numbers(story)
    rooms = Counter()
    for shape, chance in hand_shapes(kinds, size).items():
        rooms[shape[2]] += chance
    expected = sum(x * chance for x, chance in rooms.items())
    games, wanted, least = asks[3]
    hits = np.polynomial.Polynomial([1 - rooms[wanted], rooms[wanted]]) ** games
    mean, spread, many, limit = asks[4]
    return [
        expected,
        sum((x - expected) ** 2 * chance for x, chance in rooms.items()),
        rooms[asks[2][0]],
        hits.coef[least:].sum(),
        (1 + erf((limit / many - mean) / (spread / sqrt(many)) / sqrt(2))) / 2,
    ]


class Asks(list):
    """The numbers in each part's words."""

    def __init__(self, problem):
        self.text = [part.ask for part in problem.parts]
        super().__init__(map(numbers, self.text))


SOLVERS = (
    *(counting, logic, bayes, habits, information, simulation, dice, detective),
    random_variables,
)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_answer_follows_from_the_words_by_another_method(lesson):
    for problem in a_class(lesson)[:4]:
        worked = SOLVERS[lesson - 1](problem.story, Asks(problem))
        assert [part.answer for part in problem.parts] == pytest.approx(worked, abs=1e-9)


@pytest.mark.parametrize(
    ("answer", "form", "status", "words"),
    [
        (..., "count", "unanswered", "three dots"),
        ("1,250", "count", "readable", "is 1,250."),
        (2.5, "count", "unreadable", "whole number"),
        ("25%", "probability", "readable", "is 0.25."),
        (25, "probability", "unreadable", "between 0 and 1"),
        ((0, 25), "number", "unreadable", "comma"),
        (float("nan"), "number", "unreadable", "nan"),
        (Fraction(10**400), "number", "unreadable", "15 digits"),
    ],
    ids=range(8),
)
def test_a_student_can_check_the_form_of_an_answer(answer, form, status, words):
    verdict = check_form(answer, form)
    assert (verdict.status, bool(verdict)) == (status, status == "readable")
    assert words in verdict.message


def test_an_answer_rounded_at_a_half_passes_either_way():
    part = Part("?", Fraction(247, 2000), "…", form="probability")
    assert [bool(part.check(n / 1000)) for n in (122, 123, 124, 125)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: graded(10, "Ada", secret=SECRET), "1 to 9"),
        (lambda: graded(3, " ", secret=SECRET), "name or number"),
        (lambda: graded(3, "Ada", secret=" \n"), "course secret"),
        (lambda: graded(3, "Ada", secret=None), "course secret"),
        (lambda: graded(lambda draws: 4, "Ada", secret=SECRET), "return a GradedProblem"),
        (lambda: Part("?", 1.5, "…", form="probability"), "between 0 and 1"),
        (lambda: Part("?", 1.5, "…", form="whole"), '"count", "probability" or "number"'),
        (lambda: Part("?", 1.5, "…", tolerance=0), "at least 0.0001"),
        (lambda: Part("?", 2, "…", form="count", tolerance=1), "no tolerance"),
        (lambda: Part("?", 2, "…", points=0.5), "whole number from 1"),
        (lambda: Part("?", 2, ""), "working as text"),
        (lambda: GradedProblem("A story", []), "1 to 26 parts"),
    ],
)
def test_a_mistake_is_explained(call, cause):
    with pytest.raises(clue.ClueError, match=cause):
        call()
