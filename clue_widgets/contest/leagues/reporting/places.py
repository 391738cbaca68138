"""Which places cannot be told apart.

Any two bots have played the same deals from every seat, so their wins are compared deal by deal.
If they are equal, each deal's difference is as likely to favour one as the other. The 5% risk of
a false difference is divided among all the pairs, so it is the risk for the whole league.
"""

from statistics import NormalDist

import numpy as np

from .ratings import Floats, Integers

_RISK = 0.05


def places(ratings: Floats, winners: Integers) -> list[tuple[int, int]]:
    """The best and worst place that each bot may deserve. `winners` has a row for each deal."""
    bots = len(ratings)
    wins = np.array([np.bincount(deal[deal >= 0], minlength=bots) for deal in winners], float)
    totals, products = wins.sum(axis=0), wins.T @ wins
    squares = np.diag(products)
    spread = np.sqrt(squares[:, None] + squares - 2 * products)
    needed = NormalDist().inv_cdf(1 - _RISK / (bots * (bots - 1)))
    beats = (totals[:, None] - totals > needed * spread) & (ratings[:, None] > ratings)
    return [(1 + int(beats[:, bot].sum()), bots - int(beats[bot].sum())) for bot in range(bots)]
