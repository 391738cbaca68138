"""Leagues between bots whose strengths are known, with a draw in place of each game."""

import numpy as np

from clue_widgets.contest.leagues.playing.tables import tables
from clue_widgets.contest.leagues.reporting.places import places
from clue_widgets.contest.leagues.reporting.ratings import AVERAGE, POINTS, rate


def leagues(strengths, deals, shared, count, seed, seats=4):
    """Ratings, margins and places of `count` leagues. `strengths` are logarithms.

    Adding Gumbel noise and taking the largest gives Luce's model exactly. With the chance
    `shared`, a game takes its noise from the deal: from its seats if that is positive, as when one
    hand is better, and from its bots if negative, as when a deal suits one strategy.
    """
    rng, bots = np.random.default_rng(seed), len(strengths)
    spots = np.array(tables(bots, seats, deals, seed))
    for _ in range(count):
        seated = rng.permutation(bots)[(np.arange(bots)[:, None] + spots[:, None, :]) % bots]
        by_seat = rng.gumbel(size=(deals, 1, seats))
        by_bot = rng.gumbel(size=(deals, bots))[np.arange(deals)[:, None, None], seated]
        is_shared = rng.random((deals, bots, 1)) < abs(shared)
        noise = np.where(
            is_shared, by_seat if shared > 0 else by_bot, rng.gumbel(size=seated.shape)
        )
        best = (strengths[seated] + noise).argmax(axis=2)
        winners = np.take_along_axis(seated, best[..., None], 2)[..., 0]
        ratings, margins = rate(bots, seated, winners)
        yield ratings, margins, np.array(places(ratings, winners))


def honesty(strengths, deals, shared, count, seed=1):
    """The share of intervals that hold the truth, and of leagues with any false difference."""
    truth = AVERAGE + POINTS * (strengths - strengths.mean())
    best = 1 + (truth > truth[:, None]).sum(axis=1)
    worst = (truth >= truth[:, None]).sum(axis=1)
    covered, wrong = [], []
    for ratings, margins, spans in leagues(strengths, deals, shared, count, seed):
        covered.append(abs(ratings - truth) <= margins)
        wrong.append(((spans[:, 0] > best) | (spans[:, 1] < worst)).any())
    return float(np.mean(covered)), float(np.mean(wrong))
