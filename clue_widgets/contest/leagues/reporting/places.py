"""Which places cannot be told apart.

Any two bots have played the same deals from every seat, so their wins are compared deal by deal,
in a paired t-test. The 5% risk of a false difference is divided among all the pairs, so it is the
risk for the whole league.
"""

import math

import numpy as np

from .ratings import RISK, Floats, Integers, covariance_of_sums, student


def places(ratings: Floats, winners: Integers) -> list[tuple[int, int]]:
    """The best and worst place that each bot may deserve. `winners` has a row for each deal."""
    bots = len(ratings)
    wins = np.array([np.bincount(deal[deal >= 0], minlength=bots) for deal in winners], float)
    totals, covariance = wins.sum(axis=0), covariance_of_sums(wins)
    variances = np.diag(covariance)
    errors = np.sqrt(variances[:, None] + variances - 2 * covariance)  # Of each pair's difference.
    needed = student(max(len(winners) - 1, 1), RISK / math.comb(bots, 2))
    beats = (totals[:, None] - totals > needed * errors) & (ratings[:, None] > ratings)
    return [(1 + int(beats[:, bot].sum()), bots - int(beats[bot].sum())) for bot in range(bots)]
