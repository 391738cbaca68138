"""Lesson 9: the rooms in a hand, and the length of a day of games."""

from fractions import Fraction
from math import comb, sqrt
from statistics import NormalDist

from ....rules.luck import Draws
from ...scenarios import by_kind
from ..parts import GradedProblem, Part
from .writing import decimal, plus


def random_variables(draws: Draws) -> GradedProblem:
    """Indicators, the hypergeometric, the binomial and the central limit theorem."""
    kinds = [draws.one(range(6, 16)), draws.one(range(6, 16)), draws.one(range(8, 24))]
    size, rooms, dealt = draws.one(range(4, 11)), kinds[2] - 1, sum(kinds) - 3
    share = Fraction(rooms, dealt)
    wanted = round(size * share) + draws.one((-1, 0, 1))
    ways = comb(rooms, wanted) * comb(dealt - rooms, size - wanted) if 0 < wanted < size else 0
    chance, independent = Fraction(ways, comb(dealt, size)), size * share * (1 - share)
    games, least = draws.one(range(6, 16)), draws.one((2, 3, 4))
    fewer = [comb(games, k) * chance**k * (1 - chance) ** (games - k) for k in range(least)]
    if not 0.08 < sum(fewer) < 0.92:
        return random_variables(draws)
    mean, spread, many = draws.one(range(18, 41)), draws.one(range(5, 13)), draws.one(range(30, 81))
    deviation = spread * sqrt(many)
    limit = many * mean + round(deviation * draws.one(range(-140, 141)) / 100)
    distance = (limit - many * mean) / deviation
    if abs(distance) < 0.05:
        return random_variables(draws)
    return GradedProblem(
        f"An edition of Clue has {by_kind(kinds)}. One card of each kind goes into the envelope. "
        f"The rest are shuffled, and you are dealt {size} of them. Let X be the number of rooms in "
        "your hand.",
        [
            Part(
                "What is the expectation of X?",
                size * share,
                f"Of the {dealt} cards that are shuffled, {rooms} are rooms. Give each of your "
                f"cards an indicator, which is 1 if it is a room. Their expectations add: {size} × "
                f"{rooms}/{dealt}.",
                mistakes={"The envelope's cards are not dealt.": size * kinds[2] / sum(kinds)},
            ),
            Part(
                "What is the variance of X?",
                independent * Fraction(dealt - size, dealt - 1),
                f"X is hypergeometric, so its variance is {size} × {rooms}/{dealt} × "
                f"{dealt - rooms}/{dealt} × ({dealt} − {size})/({dealt} − 1).",
                mistakes={"That is the binomial's. A dealt card is not put back.": independent},
            ),
            Part(
                f"What is the probability that X = {wanted}?",
                chance,
                f"C({rooms}, {wanted}) × C({dealt - rooms}, {size - wanted}) = {ways:,} hands have "
                f"that many rooms, of C({dealt}, {size}) = {comb(dealt, size):,}.",
                form="probability",
                mistakes={
                    "That is the binomial's. A dealt card is not put back.": comb(size, wanted)
                    * share**wanted
                    * (1 - share) ** (size - wanted)
                },
            ),
            Part(
                f"You play {games} games, each with a fresh deal. What is the probability that "
                f"X = {wanted} in at least {least} of them?",
                1 - sum(fewer),
                f"The number of such games is binomial, with n = {games} and "
                f"p = {decimal(chance)}. Take the chances of 0 to {least - 1} games from 1: "
                f"1 − ({plus(map(decimal, fewer))}).",
                form="probability",
                tolerance=0.002,
                mistakes={f"That is the chance of fewer than {least}.": sum(fewer)},
            ),
            Part(
                f"The length of a game has mean {mean} minutes and standard deviation {spread}. By "
                f"the central limit theorem, about what is the probability that {many} independent "
                f"games take less than {limit:,} minutes in all?",
                NormalDist().cdf(distance),
                f"The total has mean {many} × {mean} = {many * mean:,}, and standard deviation "
                f"{spread} × √{many} = {decimal(deviation)}. Find "
                f"NormalDist({many * mean}, {decimal(deviation)}).cdf({limit}).",
                form="probability",
                tolerance=0.003,
                mistakes={
                    "Variances add, and standard deviations do not.": NormalDist().cdf(
                        distance / sqrt(many)
                    )
                },
            ),
        ],
    )
