"""What a tournament found."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from ..files.spreadsheet import as_csv, write_csv
from ..model.errors import ClueError
from ..model.names import ByName, counted, fold, quoted
from ..model.numbers import is_whole
from ..model.options import Rules
from ..session.game import Game
from .entrants import Entrant, fresh
from .records import Record, Replayable, Standing, wilson
from .report import as_html, as_text
from .schedule import Schedule

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Tournament:
    """What `tournament` returns. It prints as a table, and draws itself in a notebook."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        schedule: Schedule,
        played: Iterable[Replayable],
    ) -> None:
        self._entrants, self._schedule = entrants, schedule
        self._played = {r.number: (r, m) for r, m in sorted(played, key=lambda p: p[0].number)}

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self._played)

    @property
    def seed(self) -> int:
        """The seed that repeats this tournament."""
        return self._schedule.seed

    @property
    def rules(self) -> Rules:
        """The options in force."""
        return self._schedule.rules

    @cached_property
    def records(self) -> tuple[Record, ...]:
        """Every game, in order."""
        return tuple(record for record, _ in self._played.values())

    @property
    def forfeits(self) -> tuple[Record, ...]:
        """The games that a bot forfeited. Nobody won those."""
        return tuple(record for record in self.records if record.forfeited_by)

    @property
    def wins(self) -> dict[str, int]:
        """How many games each bot won."""
        return {name: standing.wins for name, standing in self.standings.items()}

    @cached_property
    def standings(self) -> Mapping[str, Standing]:
        """Each bot's results by its name, most wins for each seat first."""
        rows = [self._standing(name) for name in dict.fromkeys(self._schedule.names)]
        rows.sort(key=lambda row: -row.wins / row.seats)
        spellings = {fold(row.name): row.name for row in rows}
        return ByName(((row.name, row) for row in rows), spellings, "bot in this tournament")

    def _standing(self, name: str) -> Standing:
        names = self._schedule.names
        turns = [record.turns for record in self.records if record.winner == name]
        return Standing(
            name=name,
            seats=names.count(name),
            wins=len(turns),
            rate=len(turns) / self.games,
            interval=wilson(len(turns), self.games),
            fair_share=names.count(name) / len(names),
            turns=sum(turns) / len(turns) if turns else None,
            forfeits=sum(record.forfeited_by == name for record in self.records),
        )

    def replay(self, number: int) -> Game:
        """A game as it ended, or as it stood just before its forfeit. Go back with `at`.

        The bots are seated, so `step()` on a forfeited game lets the bot fail before your eyes.
        """
        if not (is_whole(number) and number in self._played):
            raise ClueError(f"Choose a game from 0 to {self.games - 1}, not {quoted(number)}.")
        record, moves = self._played[number]
        seating = self._schedule.seating(record.number)
        bots = [fresh(self._entrants[index].bot) for index in seating] if record.turns else None
        return self._schedule.game(record.number, bots, moves)

    def plot(self) -> "Figure":
        """The win rates with their intervals, and the turns to solve, as a Matplotlib figure."""
        from .plot import figure  # Matplotlib is slow to load.

        return figure(*self._summary)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """A row for each game, also written to `path` if given. No cell can act as a formula."""
        seats = [f"seat_{seat + 1}" for seat in range(len(self._schedule.names))]
        outcome = ("ending", "turns", "winner", "forfeited_by", "reason")
        rows = ((r.number, r.seed, *r.seats, *attrgetter(*outcome)(r)) for r in self.records)
        text = as_csv(("game", "seed", *seats, *outcome), rows)
        if path is not None:
            write_csv(path, text)
        return text

    def to_json(self) -> str:
        """The summary: `games`, `wins`, `seed`, `rules`, `standings` and `forfeits`."""
        summary = {
            "games": self.games,
            "wins": self.wins,
            "seed": self.seed,
            "rules": repr(self.rules),
            "standings": [asdict(standing) for standing in self.standings.values()],
            "forfeits": [asdict(record) for record in self.forfeits],
        }
        return json.dumps(summary, indent=2)

    @property
    def _summary(self) -> tuple[str, list[Standing], tuple[Record, ...]]:
        rules = "" if self.rules == Rules() else f", {self.rules!r}"
        title = f"{counted(self.games, 'game')}, seed {self.seed}{rules}"
        return title, list(self.standings.values()), self.records

    def __repr__(self) -> str:
        return as_text(*self._summary)

    def _repr_html_(self) -> str:
        return as_html(*self._summary)
