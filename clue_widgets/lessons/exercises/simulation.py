"""Lesson 6."""

from collections.abc import Callable
from fractions import Fraction
from math import isclose, sqrt

from ...model.numerals import read_number
from ..marking import Count, Exercise, Probability, Quantity
from ..scenarios import NAMED, opening
from .functions import Calculation, Function

_HANDS = (
    ("White", "Green", "Lead Pipe", "Revolver", "Library", "Study"),
    ("White", "Green", "Peacock", "Lead Pipe", "Revolver", "Wrench"),
    ("Green", "Conservatory", "Dining Room", "Library", "Lounge", "Study"),
    ("White", "Green", "Peacock", "Wrench", "Lounge", "Study"),
)


def _fault_in_weight(weight: Callable[..., object]) -> str | None:
    """Any weight in proportion to the number of deals with that hand will do."""
    given = [read_number(weight(set(hand))) for hand in _HANDS]
    deals = [opening().has("Bo", *hand).odds().deals for hand in _HANDS]

    def in_proportion_to(values: list[float]) -> bool:
        ratios = [mine / value for mine, value in zip(given, values, strict=True)]
        return all(ratio > 0 and isclose(ratio, ratios[0], rel_tol=1e-6) for ratio in ratios)

    if in_proportion_to(list(map(float, deals))):
        return None
    if len(set(given)) == 1:
        return "Every hand gets the same weight, which changes nothing."
    if in_proportion_to([1 / count for count in deals]):
        return "Upside down: a hand that belongs to more deals should count for more."
    return "Once Bo has this hand, in how many ways can the deal be finished?"


def _errors_away(hits: int, n: int, truth: float) -> float:
    estimate = hits / n
    return (truth - estimate) / sqrt(estimate * (1 - estimate) / n)


def _covers(hits: int, n: int, truth: float) -> bool:
    return abs(_errors_away(hits, n, truth)) <= 2


def _near_the_truth(hits: int, n: int, truth: float) -> bool:
    return abs(hits / n - truth) <= 2 * sqrt(truth * (1 - truth) / n)


def exercises() -> list[Exercise]:
    before, passed = opening().odds(), opening().lacks("Bo", *NAMED).odds()
    chance, samples = Fraction(80, 400), 400
    variance, margin = Fraction(1, 4), Fraction(5, 1000)
    keep = before.chance("Bo lacks Plum, Rope, Hall", "Cy lacks Plum, Rope")
    return [
        Quantity(
            sqrt(chance * (1 - chance) / samples),
            "Find the estimate first, then use the formula for the standard error.",
            {
                "Now take the square root.": chance * (1 - chance) / samples,
                "That is the spread of a single sample, not of their average.": sqrt(
                    chance * (1 - chance)
                ),
                "That is two standard errors.": 2 * sqrt(chance * (1 - chance) / samples),
                "That is the estimate itself.": chance,
            },
            tolerance=0.001,
        ),
        Count(
            4 * variance / margin**2,
            "Set two standard errors equal to the margin, and solve for n.",
            {
                "That makes one standard error equal to the margin.": variance / margin**2,
                "The error falls with the square root of n, not with n.": 1 / margin,
                "The factor of two is squared along with the rest.": 2 * variance / margin**2,
                "That uses 1.96, which is fine in general. Here, use two standard errors.": (
                    Fraction("1.96") ** 2 * variance / margin**2
                ),
            },
        ),
        Quantity(
            1 / keep,
            "What share of all the deals fits both facts?",
            {
                "That is the share that is kept. How many tries does it take to keep one?": keep,
                "You multiplied the two chances, but what Bo lacks, Cy is likelier to have.": 1
                / before.chance("Bo lacks Plum, Rope, Hall")
                / before.chance("Cy lacks Plum, Rope"),
                "That allows for Bo alone.": 1 / before.chance("Bo lacks Plum, Rope, Hall"),
            },
            tolerance=0.5,
        ),
        Probability(
            Fraction(sum("Plum" in cards for cards, _ in passed.solutions), len(passed.solutions)),
            "Does this sampler ever throw an envelope away?",
            {
                "That is the true chance. Does the evidence ever affect this sampler's envelope?": (
                    passed.probability("Plum")
                )
            },
            tolerance=0.02,
        ),
        Function(_fault_in_weight),
        Calculation(
            _covers,
            [
                *((80, 400, truth) for truth in (0.15, 0.17, 0.21, 0.23, 0.241, 0.25)),
                *((50, 100, truth) for truth in (0.37, 0.58)),
                *((5000, 10_000, truth) for truth in (0.48, 0.507, 0.513)),
            ],
            "Find the estimate and its margin. How far from the estimate is the truth?",
            {
                "That allows one standard error. The margin is two.": (
                    lambda *case: abs(_errors_away(*case)) <= 1
                ),
                "Work out the margin from your estimate, not from the truth.": _near_the_truth,
                "The truth may also lie below the interval.": (
                    lambda *case: _errors_away(*case) <= 2
                ),
                "The truth may also lie above the interval.": (
                    lambda *case: _errors_away(*case) >= -2
                ),
            },
        ),
    ]
