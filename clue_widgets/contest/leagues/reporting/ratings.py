"""Ratings and their intervals, by Luce's choice model.

Each bot has a strength, and wins a game with the chance of its share of the strength at the table.
Games on one deal share their luck, so it is whole deals that count as independent.
"""

import math
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

import choix
import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

AVERAGE = 1500
POINTS = 400 / math.log(10)
"""For one unit of log strength, as on Elo's scale."""
NOBODY = -1
RISK = 0.05


class Ratings(NamedTuple):
    """Each bot's rating, and how far its 95% interval reaches either way."""

    ratings: Floats
    margins: Floats


def rate(bots: int, tables: Integers, winners: Integers) -> Ratings:
    """`tables[deal, game]` lists the bots of a game, and `winners[deal, game]` is one or NOBODY."""
    deals, _ = np.nonzero(decided := winners != NOBODY)
    tables, winners = tables[decided], winners[decided]
    strengths = _log_strengths(bots, tables, winners)
    wins = np.bincount(winners, minlength=bots)
    # The strength of a bot that always or never wins is hardly known, so it sets no average.
    usual = (wins > 0) & (wins < np.bincount(tables.ravel(), minlength=bots))
    usual |= usual.sum() < 2
    from_average = np.eye(bots) - usual / usual.sum()
    covariance = _covariance(strengths, tables, winners, deals, len(decided))
    errors = np.sqrt(np.diag(from_average @ covariance @ from_average.T))
    margins = student(len(decided) + 1, RISK) * errors
    return Ratings(AVERAGE + POINTS * from_average @ strengths, POINTS * margins)


def _log_strengths(bots: int, tables: Integers, winners: Integers) -> Floats:
    """Each bot also wins and loses once against an imaginary one, which keeps all finite."""
    games = [
        (winner, tuple(bot for bot in table if bot != winner))
        for table, winner in zip(tables.tolist(), winners.tolist(), strict=True)
    ]
    games += [game for bot in range(bots) for game in ((bot, (bots,)), (bots, (bot,)))]
    fitted: Floats = choix.ilsr_top1(bots + 1, games, max_iter=10_000, tol=1e-6)
    return fitted[:bots] - fitted[bots : bots + 1]


def _covariance(
    strengths: Floats, tables: Integers, winners: Integers, deals: Integers, deal_count: int
) -> Floats:
    """The cluster-robust estimate: what resampling the deals would give, without the refitting."""
    bots, weights = len(strengths), np.exp(strengths)
    chances = weights[tables] / weights[tables].sum(axis=1, keepdims=True)
    information = np.diag(2 * weights / (1 + weights) ** 2)  # From the imaginary games.
    np.add.at(information, (tables, tables), chances)
    pairs = (tables[:, :, None], tables[:, None, :])
    np.add.at(information, pairs, -chances[:, :, None] * chances[:, None, :])
    # For each deal, how many more games each bot won than the model expects.
    surplus = np.zeros((deal_count, bots))
    np.add.at(surplus, (deals, winners), 1)
    np.add.at(surplus, (deals[:, None], tables), -chances)
    inverse = np.linalg.inv(information)
    covariance: Floats = inverse @ covariance_of_sums(surplus) @ inverse
    return covariance


def covariance_of_sums(wins: Floats) -> Floats:
    """How the bots' totals would vary over other deals. `wins` has a row for each deal."""
    (deals, bots), centred = wins.shape, wins - wins.mean(axis=0)
    # A few deals or a few wins can show no spread by chance, so each bot gets one win's worth.
    covariance: Floats = centred.T @ centred * deals / max(deals - 1, 1) + np.eye(bots)
    return covariance


def student(freedom: int, risk: float) -> float:
    """A close upper bound on the size that Student's t exceeds with the chance `risk`."""
    normal = NormalDist().inv_cdf(1 - risk / 2)
    return math.sqrt(freedom * math.expm1(normal**2 / (freedom - 0.5)))
