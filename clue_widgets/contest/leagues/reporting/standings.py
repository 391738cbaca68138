"""Adds a league's games up, for each bot."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..entering.entries import Entry
from ..playing.outcome import Outcome
from ..playing.schedule import LeagueSchedule
from ..records import LeagueStanding
from .places import places
from .ratings import NOBODY, rate


def standings_of(
    entries: Sequence[Entry], schedule: LeagueSchedule, outcomes: Sequence[Outcome]
) -> list[LeagueStanding]:
    """Best first."""
    bots, games = len(entries), schedule.games_each
    tables = [schedule.seating(outcome.number) for outcome in outcomes]
    played = list(zip(tables, outcomes, strict=True))
    won = [NOBODY if o.winner is None else table[o.winner] for table, o in played]
    faults = Counter(
        t[seat] for t, o in played for seat in (*o.absent, *(f.seat for f in o.failures))
    )
    winners, wins = np.reshape(won, (-1, bots)), Counter(won)
    exact, margins = rate(bots, np.reshape(tables, (-1, bots, schedule.seats)), winners)
    ratings = exact.round(1)
    rows = [
        LeagueStanding(
            place=1 + int((ratings > rating).sum()),
            name=entry.name,
            file=entry.file,
            house=entry.house,
            games=games,
            wins=wins[bot],
            rate=wins[bot] / games,
            rating=rating,
            interval=(round(rating - margin, 1), round(rating + margin, 1)),
            places=span,
            faults=faults[bot],
        )
        for bot, (entry, rating, margin, span) in enumerate(
            zip(entries, ratings.tolist(), margins.tolist(), places(ratings, winners), strict=True)
        )
    ]
    return sorted(rows, key=lambda row: (row.place, -row.wins, row.name))
