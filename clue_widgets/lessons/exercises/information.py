"""Lesson 5."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log, log2

from ...deduce.results import entropy
from ..marking import Count, Exercise, Quantity
from ..scenarios import opening
from .functions import Calculation


def _bits_left(answers: Sequence[tuple[float, int]]) -> float:
    return sum(chance * log2(left) for chance, left in answers)


def _information(envelopes: int, answers: Sequence[tuple[float, int]]) -> float:
    return log2(envelopes) - _bits_left(answers)


def exercises() -> list[Exercise]:
    odds = opening().odds()
    chances = [1 / 2, 1 / 4, 1 / 8, 1 / 8]
    plum, hall = odds.probability("Plum"), odds.probability("Hall")
    cards = ("Scarlet", "Knife", "Hall")
    (about_hall,) = (q for q in opening().advise("Hall") if q.cards == cards)
    shown = opening().has("Bo", "Plum").odds()
    passed = opening().lacks("Bo", "Plum")
    cards = ("Plum", "Knife", "Kitchen")
    (about_plum,) = (q for q in passed.advise("Kitchen") if q.cards == cards)
    return [
        Quantity(
            entropy(*chances),
            "Work out the surprise of each suspect, then weigh each surprise by its chance.",
            {
                "That is for four equally likely suspects.": log2(4),
                "You averaged the surprises without weighing them.": -sum(map(log2, chances)) / 4,
                "You added the surprises without weighing them.": -sum(map(log2, chances)),
                "You used natural logarithms. Bits need base 2.": entropy(*chances) * log(2),
                "Check the sign: a surprise is never negative.": -entropy(*chances),
            },
        ),
        Count(
            ceil(odds.entropy),
            "How many envelopes can one question tell apart? Two questions? Three?",
            {
                "That many questions have too few patterns of answers.": floor(odds.entropy),
                "A question can rule out far more than one envelope.": len(odds.solutions) - 1,
                "One question rules out half. So does the next.": len(odds.solutions) // 2,
            },
        ),
        Quantity(
            odds.entropy - shown.entropy,
            "How many envelopes were there before, and how many are there now?",
            {
                "That is the average over all the answers. This asks about one of them.": entropy(
                    plum, 1 - plum
                ),
                "That is the gain when Plum turns out to be in the envelope.": -log2(plum),
                "That is the entropy that is left, not how far it fell.": shown.entropy,
                "That is your surprise at the answer, which includes who had the card.": -log2(
                    odds.probability("Plum", "Bo")
                ),
            },
        ),
        Quantity(
            about_hall.bits,
            "Make a table of the three answers. How many envelopes does each leave?",
            {
                "That is for a suspect. The Hall has a different chance.": entropy(plum, 1 - plum),
                "Learning whether it is the Hall is worth a whole bit only at even odds.": 1,
                "That measures how hard the answer is to predict. Who shows the card says nothing "
                "about the envelope.": entropy(*(answer.chance for answer in about_hall.answers)),
                "That is the gain if nobody shows. Average over the answers.": -log2(hall),
            },
        ),
        Quantity(
            about_plum.bits,
            "First find the new chance that Plum is in the envelope.",
            {
                "That uses Plum's old chance. What you know of Bo has changed it.": entropy(
                    plum, 1 - plum
                ),
                "Plum is with Cy or in the envelope, but not at even odds.": entropy(
                    Fraction(1, 2), Fraction(1, 2)
                ),
                "That is Plum's chance. Turn it into bits.": passed.odds().probability("Plum"),
            },
        ),
        Calculation(
            _information,
            [
                (8, [(0.5, 4), (0.5, 4)]),
                (112, [(0.375, 84), (0.375, 84), (0.25, 28)]),
                (20, [(0.4, 16), (0.4, 16), (0.2, 4)]),
                (10, [(0.1, 1), (0.2, 2), (0.7, 7)]),
                (30, [(1.0, 30)]),
            ],
            "Find the bits before, and take away the bits that you expect to be left with.",
            {
                "That is the entropy that is left, not how far it falls.": (
                    lambda _, answers: _bits_left(answers)
                ),
                "The answers are not equally likely. Weigh each by its chance.": (
                    lambda n, answers: _information(n, [(1 / len(answers), k) for _, k in answers])
                ),
                "Turn each count into bits first, and average afterwards.": (
                    lambda n, answers: log2(n / sum(chance * left for chance, left in answers))
                ),
                "That is how hard the answer is to predict. Two may leave the same envelopes.": (
                    lambda _, answers: entropy(*(chance for chance, _ in answers))
                ),
            },
        ),
    ]
