"""Lesson 9, on random variables and their sums."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, sqrt
from statistics import NormalDist

from ...deduce import Notes
from ..marking import Exercise, Probability, Quantity
from ..scenarios import NAMED, PLAYERS
from .functions import Calculation


def _mean(chances: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in chances.items())


def _variance(chances: Mapping[int, float]) -> float:
    return sum((value - _mean(chances)) ** 2 * chance for value, chance in chances.items())


def _wins(games: int, p: float) -> dict[int, float]:
    return {k: comb(games, k) * p**k * (1 - p) ** (games - k) for k in range(games + 1)}


def _above(value: float, mean: float, spread: float) -> float:
    return 1 - NormalDist(mean, spread).cdf(value)


def exercises() -> list[Exercise]:
    odds = Notes(PLAYERS).odds()
    held = [odds.probability(card, "Ann") for card in NAMED]
    suspects = {k: comb(5, k) * comb(13, 6 - k) / comb(18, 6) for k in range(6)}
    evening, season = _wins(6, 1 / 3), _wins(72, 1 / 3)
    games, length, spread, limit = 100, 25, 8, 2600
    return [
        Calculation(
            _variance,
            [
                ({0: 0.5, 1: 0.5},),
                ({0: 0.25, 4: 0.75},),
                ({1: 0.2, 2: 0.5, 10: 0.3},),
                ({7: 1.0},),
            ],
            "Find E[X] first, weighing each value by its chance. Square each distance from it.",
            {
                "That is the standard deviation. The variance is its square.": (
                    lambda chances: sqrt(_variance(chances))
                ),
                "Take the mean away from each value before you square it.": (
                    lambda chances: _variance(chances) + _mean(chances) ** 2
                ),
                "The values are not equally likely. Weigh each by its chance.": lambda chances: (
                    sum((value - _mean(chances)) ** 2 for value in chances) / len(chances)
                ),
                "Misses above and below the mean cancel unless you square them.": lambda _: 0,
            },
        ),
        Quantity(
            sum(held),
            "Give each card an indicator. To reach you, a card must first miss the envelope.",
            {
                "A card may also be in the envelope.": Fraction(len(NAMED), len(PLAYERS)),
                "Plum is likelier than the Hall to be in the envelope.": Fraction(3 * 6, 21),
                "The Hall is less likely than Plum to be in the envelope.": 3 * held[0],
                "That is for all three hands together.": sum(held) * len(PLAYERS),
                "That is for one of the cards. Add up all three.": held[0],
            },
            tolerance=0.001,
        ),
        Probability(
            evening[3],
            "Find the chance of one order of wins and losses. How many such orders are there?",
            {
                "That is the chance of one order of wins and losses.": evening[3] / comb(6, 3),
                "You must also lose the other games.": (1 / 3) ** 3,
                "That is for an even chance in each game. Here three play.": _wins(6, 1 / 2)[3],
                "That is the chance of three or more.": sum(evening[k] for k in range(3, 7)),
            },
        ),
        Probability(
            _above(limit, games * length, spread * sqrt(games)),
            "Find the total's mean and standard deviation, and give them to NormalDist.",
            {
                "That is the chance of staying under the limit.": (
                    1 - _above(limit, games * length, spread * sqrt(games))
                ),
                "Variances add. Standard deviations do not.": (
                    _above(limit, games * length, spread * games)
                ),
                "NormalDist takes the standard deviation, not the variance.": (
                    _above(limit, games * length, spread**2 * games)
                ),
                "A total varies more than one game does.": _above(limit, games * length, spread),
            },
            tolerance=0.002,
        ),
        Quantity(
            _variance(suspects),
            "How many of the cards that are dealt are suspects? Are your six cards independent?",
            {
                "That is for cards that are put back. Yours are not.": _variance(_wins(6, 5 / 18)),
                "That is the standard deviation.": sqrt(_variance(suspects)),
                "The envelope's cards are not dealt.": _variance(_wins(6, 6 / 21)) * 15 / 20,
                "That is the mean.": _mean(suspects),
            },
        ),
        Probability(
            _above(29.5, _mean(season), sqrt(_variance(season))),
            "Find the mean and the standard deviation of your wins. Where does the bar begin?",
            {
                "That leaves out half of a bar. Start from its left edge.": (
                    _above(30, _mean(season), sqrt(_variance(season)))
                ),
                "That leaves out a whole bar. Start from its left edge.": (
                    _above(30.5, _mean(season), sqrt(_variance(season)))
                ),
                "NormalDist takes the standard deviation, not the variance.": (
                    _above(29.5, _mean(season), _variance(season))
                ),
            },
            tolerance=0.003,
        ),
    ]
