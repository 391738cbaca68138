"""Lesson 8: whether a bot is really better, and when it should bluff."""

from fractions import Fraction
from math import ceil, comb, sqrt

from ....rules.luck import Draws
from ..parts import GradedProblem, Part
from .writing import decimal


def detective(draws: Draws) -> GradedProblem:
    """A margin, a distance from the fair share, the luckiest of many, and a break-even point."""
    seats, games = draws.one(range(3, 7)), draws.one(range(9, 31)) ** 2 + draws.one(range(18))
    fair = Fraction(1, seats)
    error = sqrt(fair * (1 - fair) / games)
    wins = round(games * (fair + error * draws.one(range(120, 260)) / 100))
    rate, tried = Fraction(wins, games), draws.one(range(5, 31))
    needed = 9 * fair * (1 - fair) / (rate - fair) ** 2
    if not 0.05 < needed % 1 < 0.95:
        return detective(draws)
    ways = sum(comb(games, k) * (seats - 1) ** (games - k) for k in range(wins, games + 1))
    luck = round(Fraction(ways, seats**games), 4)
    honest = [draws.one(range(30, 150)), draws.one(range(310, 460))]
    bluffs = [draws.one(range(220, 410)), honest[1] - draws.one(range(30, 200))]
    gain, loss = bluffs[0] - honest[0], honest[1] - bluffs[1]
    return GradedProblem(
        f"Your bot takes one of {seats} seats, and wins {wins} of {games} independent games. A bot "
        f"that is exactly average wins each game with probability 1/{seats}: its fair share.",
        [
            Part(
                "The interval for your bot is its win rate plus or minus two standard errors, "
                "with the win rate as p. What is that margin, as a decimal?",
                2 * sqrt(rate * (1 - rate) / games),
                f"p = {wins}/{games} = {decimal(rate)}, and the margin is 2 × √({decimal(rate)} × "
                f"{decimal(1 - rate)}/{games}).",
                tolerance=0.0001,
                mistakes={"That is one standard error.": sqrt(rate * (1 - rate) / games)},
            ),
            Part(
                "Suppose that your bot is exactly average, so that p is the fair share. How many "
                "standard errors above the fair share is its win rate?",
                float(rate - fair) / error,
                f"The standard error is √(1/{seats} × {seats - 1}/{seats}/{games}) = "
                f"{decimal(error)}. The gap is {decimal(rate)} − {decimal(fair)} = "
                f"{decimal(rate - fair)}. Divide the gap by the standard error.",
                tolerance=0.005,
                mistakes={
                    "For an average bot, p is the fair share.": float(rate - fair)
                    / sqrt(rate * (1 - rate) / games)
                },
            ),
            Part(
                f"What is the least number of games for which a win rate of {wins}/{games} would "
                "lie at least three standard errors above the fair share? Use the fair share as "
                "p, and do not round until the end.",
                ceil(needed),
                f"The gap is {rate - fair}. 3 × √(p(1 − p)/n) ≤ gap means n ≥ 9p(1 − p)/gap² = "
                f"{float(needed):,.2f}. Round up.",
                form="count",
                mistakes={"Round up: that many fall just short.": ceil(needed) - 1},
            ),
            Part(
                f"An average bot wins {wins} or more of {games} games with probability "
                f"{decimal(luck)}. You test {tried} average bots, independently. Using that "
                "figure, what is the probability that at least one of them does so well?",
                1 - (1 - luck) ** tried,
                f"All of them fall short with probability {decimal(1 - luck)} to the power "
                f"{tried}, which is {decimal((1 - luck) ** tried)}. Take that from 1.",
                form="probability",
                mistakes={"Adding counts a test with two lucky bots twice.": tried * luck},
            ),
            Part(
                f"In another contest, an honest bot wins {honest[0]} games in 1,000 at a table "
                f"that listens, and {honest[1]} at one that does not. A bluffer wins {bluffs[0]} "
                f"and {bluffs[1]}. Take these rates as exact. Your table listens with probability "
                "q. For which q do the two bots have the same chance to win?",
                Fraction(loss, gain + loss),
                f"Bluffing gains {gain} wins if the table listens, and loses {loss} if not. The "
                f"two balance when {gain}q = {loss}(1 − q), so q = {loss}/{gain + loss}.",
                form="probability",
                mistakes={"That is the chance that it does not listen.": gain / (gain + loss)},
            ),
        ],
    )
