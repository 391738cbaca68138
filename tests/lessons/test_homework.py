import csv
import hashlib
import io
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, log2, prod, sqrt

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.lessons import answer_key, homework

LESSONS = range(1, 9)


@cache
def key(*students):
    return list(csv.DictReader(io.StringIO(answer_key(students))))


def test_the_problems_never_change():
    """Teachers hold keys from earlier releases. If this fails, mend the code, not the test."""
    assert " ".join(row["answer"] for row in key("Ada Lovelace")) == (
        "3088800 45 0.21555 0.31818 6.78056 0.63874 5.12612 2.89414"
    )
    rows = key("José Núñez", "李明", "s0042", *range(1, 28))
    problems = [(r["answer"], r["notes"], re.findall(r"\d+", r["question"])) for r in rows]
    assert hashlib.sha256(ascii(problems).encode()).hexdigest()[:16] == "e3367acfa9fce462"


@pytest.mark.parametrize(
    "forms",
    [
        ["Ada Lovelace", " ada   LOVELACE\n", "AdaLovelace", "Lovelace, Ada", "Ada\xa0Lovelace"],
        ["José O'Neil-Strauß", "Jose\u0301 O’Neil Strauss", "JOSE ONEILSTRAUSS"],
        ["Işıl İnce", "IŞIL İNCE", "isil ince"],
        [20417, "20417", "0020417", "20 417", "２０４１７", np.int64(20417)],
    ],
)
def test_a_student_may_write_their_name_in_any_way(forms):
    problems = [homework(4, form) for form in forms]
    assert len({(problem.question, str(problem.notes)) for problem in problems}) == 1


def test_a_class_gets_different_problems_and_the_key_passes_their_checks():
    rows = key("José Núñez", "李明", "s0042", *range(1, 28))
    for row in rows:
        problem = homework(int(row["lesson"]), row["student"])
        assert problem.question.startswith(row["question"])
        assert problem.check(row["answer"])
        assert not problem.check(float(row["answer"]) + (3 * float(row["tolerance"]) or 1))
    answers = Counter(lesson for lesson, _ in {(row["lesson"], row["answer"]) for row in rows})
    assert len(answers) == 8 and min(answers.values()) >= 25


def fitting_deals(notes):
    """Each deal that fits, by brute force, as a mapping from holder to cards."""
    unseen = set(notes.deck.cards) - set(notes.hand)
    for envelope in product(*([c for c in kind if c in unseen] for kind in notes.deck.kinds)):
        rest = unseen.difference(envelope)
        for bo in combinations(rest, len(notes.hand)):
            deal = {"Ann": notes.hand, "Bo": bo, "Cy": rest.difference(bo), "envelope": envelope}
            if all(fits(deal, entry) for entry in notes.entries):
                yield deal


def fits(deal, entry):
    def holds(player, cards=entry.cards):
        return any(card in deal[player] for card in cards)

    if entry.verb == "lacks":
        return not holds(entry.player)
    shown = [entry.shown] if entry.shown else entry.cards
    return not any(map(holds, entry.passed)) and (not entry.refuter or holds(entry.refuter, shown))


def worked_by_hand(lesson, problem):
    """The answer from the words of the question alone, without the library's counting."""
    numbers = [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", problem.question)]
    deals = list(fitting_deals(problem.notes)) if problem.notes else []
    if asked := re.search(r"that (?:the )?(\w+) has (?:the )?([\w ]+)", problem.question):
        hits = [asked[2] in deal[asked[1]] for deal in deals]
    match lesson:
        case 1:
            left = [kind - held for kind, held in zip(numbers[:3], numbers[4:], strict=True)]
            return prod(left) * comb(sum(left) - 3, numbers[3])
        case 2:
            return len(deals)
        case 3 | 6:
            return Fraction(sum(hits), len(deals))
        case 4:
            (entry,) = problem.notes.entries
            liking = dict(zip(entry.cards, numbers, strict=False))
            weights = [1 / sum(liking.get(card, 0) for card in deal["Bo"]) for deal in deals]
            return np.average(hits, weights=weights)
        case 5:
            counts = Counter(deal["envelope"] for deal in deals).values()
            return sum(count / len(deals) * log2(len(deals) / count) for count in counts)
        case 7:
            rolls = [a + b for a in range(1, numbers[1] + 1) for b in range(1, numbers[3] + 1)]
            turns = cache(lambda d: d > 0 and 1 + sum(turns(d - r) for r in rolls) / len(rolls))
            return turns(numbers[4])
        case 8:
            seats, wins, games = numbers[:3]
            return (wins / games - 1 / seats) / sqrt(1 / seats * (1 - 1 / seats) / games)


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_key_answers_the_question_as_it_is_worded(lesson):
    answer = float(key("Ada Lovelace")[lesson - 1]["answer"])
    worked = worked_by_hand(lesson, homework(lesson, "Ada Lovelace"))
    assert float(worked) == pytest.approx(answer, abs=1e-5)


def test_lesson_9_has_a_key_when_it_is_asked_for():
    rows = list(csv.DictReader(io.StringIO(answer_key(["Ada Lovelace", *range(1, 30)], [9]))))
    assert rows[0]["answer"] == "0.91837" and len({row["answer"] for row in rows}) >= 25
    for row in rows:
        *kinds, size = map(int, re.findall(r"\d+", row["question"]))
        rooms, others = kinds[2] - 1, kinds[0] + kinds[1] - 2
        hands = [comb(rooms, k) * comb(others, size - k) for k in range(size + 1)]
        variance = np.cov(range(size + 1), fweights=hands, ddof=0)
        assert float(row["answer"]) == pytest.approx(variance, abs=1e-5)


def test_a_problem_shows_its_question_but_not_its_answer():
    problem, answer = homework(1, "<i>Ada</i>"), key("<i>Ada</i>")[0]["answer"]
    shown = [repr(problem), problem._repr_html_(), repr(problem.check(1)), repr(problem.check(...))]
    assert problem.question in shown[0] and "<i>" not in shown[1]
    assert not any(answer in text.replace(",", "") for text in shown)


@pytest.mark.parametrize("blank", ["", "  ", ..., None, "-"])
def test_without_a_name_the_homework_asks_for_one(blank):
    problem = homework(3, blank)
    assert "your name" in repr(problem) and problem.notes is None
    assert problem.check(0.25).status == "unanswered"


@pytest.mark.parametrize(
    ("lesson", "student", "cause"),
    [(0, "Ada", "1 to 9"), ("3", "Ada", "1 to 9"), (True, "Ada", "1 to 9"), (3, ["Ada"], "name")],
)
def test_a_bad_request_is_explained(lesson, student, cause):
    with pytest.raises(clue.ClueError, match=cause):
        homework(lesson, student)


def test_no_name_in_the_key_can_act_as_a_formula():
    names = ["=1+1", "@Ada", "+44", "-Bo", "Cy;=2", 'Di "D", Jr']
    rows = csv.DictReader(io.StringIO(answer_key(names, [7])))
    assert [row["student"] for row in rows] == [
        *("'=1+1", "'@Ada", "'+44", "'-Bo", "Cy;'=2", 'Di "D", Jr')
    ]
    with pytest.raises(clue.ClueError, match="list of students"):
        answer_key("Ada")
