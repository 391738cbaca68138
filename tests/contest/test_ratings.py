"""A league's schedule and statistics. benchmarks/league.py has the longer simulation."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.contest.leagues.entering.entries import Entry
from clue_widgets.contest.leagues.playing.schedule import LeagueSchedule
from clue_widgets.contest.leagues.reporting.places import places
from clue_widgets.contest.leagues.reporting.ratings import NOBODY, rate
from tests.contest.simulated import honesty, leagues


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (3, 3), (5, 4), (7, 6), (30, 4), (200, 4)])
def test_every_bot_has_every_seat_of_every_deal_and_meets_the_others_evenly(bots, seats):
    entries = [Entry(str(number)) for number in range(bots)]
    schedule = LeagueSchedule.of(entries, seats, 25, 1, clue.Rules(), (5, 100))
    games = [(schedule.deal(n), schedule.seating(n)) for n in range(schedule.games)]
    held = Counter((deal, *each) for deal, table in games for each in enumerate(table))
    assert len(held) == 25 * seats * bots and set(held.values()) == {1}
    met = Counter(pair for _, table in games for pair in combinations(sorted(table), 2))
    counts = [met[pair] for pair in combinations(range(bots), 2)]
    assert sum(counts) == len(games) * seats * (seats - 1) / 2 and max(counts) - min(counts) <= 2


@pytest.mark.parametrize("shared", [0, 0.7, -0.9])
def test_intervals_hold_the_true_ratings_however_the_games_of_a_deal_share_luck(shared):
    covered, wrong = honesty(np.linspace(-0.8, 0.8, 8), 30, shared, count=60)
    assert 0.92 <= covered <= 0.98 and wrong <= 0.05


def test_thirty_identical_bots_are_not_declared_different():
    assert honesty(np.zeros(30), 50, -0.5, count=12)[1] <= 1 / 12


def test_shared_deals_cancel_the_luck_of_the_seats():
    (_, apart, _), (_, shared, _) = (next(leagues(np.zeros(8), 50, s, 1, 1)) for s in (0, 0.9))
    assert shared.mean() < 0.7 * apart.mean()


def test_400_points_are_ten_times_the_wins():
    winners = np.array([[0, 0]] * 1000 + [[1, 1]] * 100 + [[NOBODY] * 2] * 50)
    ratings, _ = rate(2, np.tile([[0, 1], [1, 0]], (len(winners), 1, 1)), winners)
    assert ratings == pytest.approx([1700, 1300], abs=1)


def test_bots_that_always_or_never_win_get_finite_figures_and_their_own_places():
    strengths = np.array([100.0, *[0] * 28, -100])
    ratings, margins, spans = next(leagues(strengths, 50, 0, 1, 1))
    assert 2200 < ratings[0] < 3000 and 500 < ratings[-1] < 1000 and margins.max() < 500
    assert ratings[1:-1].mean() == pytest.approx(1500) and margins[1:-1].max() < 100
    assert spans[0].tolist() == [1, 1] and spans[-1].tolist() == [30, 30]


def test_a_short_league_tells_a_bot_that_mostly_wins_from_one_that_never_does():
    *_, spans = next(leagues(np.array([2.0, *[0] * 12, -100]), 10, 0, 1, 1))
    assert spans[0, 1] < 14 and spans[-1, 0] > 1


def test_a_league_that_nobody_wins_tells_nobody_apart():
    winners = np.full((1, 2), NOBODY)
    ratings, margins = rate(2, np.array([[[0, 1], [1, 0]]]), winners)
    assert ratings == pytest.approx([1500, 1500]) and (margins > 400).all()
    assert places(ratings, winners) == [(1, 2), (1, 2)]
