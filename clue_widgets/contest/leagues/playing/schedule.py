"""All that a process needs to play any game of a league."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from ....bots import Bot
from ....model.errors import ClueError
from ....model.options import Rules
from ....rules.luck import seeded, shuffled
from ...methods import METHODS, bad_signatures
from ...schedule import Schedule
from ..entering.entries import Entry
from ..entering.program import Program
from .tables import tables

LOADING_LIMIT = 10.0


@dataclass(frozen=True)
class EntrySchedule(Schedule):
    """A schedule whose bots may be programs, which are run afresh for each game."""

    folders: tuple[str, ...]
    """The working folder of each bot."""
    seats: int
    least_loading_limit: float

    @classmethod
    def between(
        cls,
        entries: Sequence[Entry],
        seats: int,
        seed: int,
        rules: Rules,
        limits: tuple[float, int],
        **more: Any,
    ) -> Self:
        """A schedule for these entries. `more` are the fields that a subclass adds."""
        names, packed = tuple(e.name for e in entries), tuple(e.packed for e in entries)
        folders = tuple(e.folder or os.getcwd() for e in entries)
        return cls(names, packed, seed, rules, *limits, folders, seats, LOADING_LIMIT, **more)

    @property
    def loading_limit(self) -> float:
        return max(self.least_loading_limit, 2 * self.time_limit)

    def enter(self, entrant: int) -> None:
        with suppress(OSError):  # A machine of a cluster may have no such folder.
            os.chdir(self.folders[entrant])

    def load(self, entrant: int, announce: Callable[[str], None]) -> Bot | type[Bot]:
        _renew_streams()
        loaded: Bot | type[Bot] | Program = super().load(entrant, announce)
        bot = loaded.run(announce) if isinstance(loaded, Program) else loaded
        _renew_streams()
        unused = {"move": not self.rules.board, "call": not self.rules.red_deck}
        if problems := list(bad_signatures(bot, (m for m in METHODS if not unused.get(m)))):
            where = f"{loaded.file}: " if isinstance(loaded, Program) else ""
            raise ClueError(where + " ".join(problems))
        return bot


def _renew_streams() -> None:
    """Bots share a process, where one that closes or wraps a stream would break the others."""
    sys.stdin = sys.stdout = sys.stderr = None  # Those that a bot left are closed first.
    sys.stdin = open(os.devnull)  # noqa: SIM115
    sys.stdout = open(os.devnull, "w", errors="replace")  # noqa: SIM115
    sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: SIM115


@dataclass(frozen=True)
class LeagueSchedule(EntrySchedule):
    """Each deal is played as many times as there are bots."""

    circle: tuple[int, ...]
    tables: tuple[tuple[int, ...], ...]
    withdrawn: Mapping[int, int] = field(default_factory=dict)
    """For each bot that plays no more, the number of its last game."""

    @classmethod
    def of(
        cls,
        entries: Sequence[Entry],
        seats: int,
        deals: int,
        seed: int,
        rules: Rules,
        limits: tuple[float, int],
    ) -> Self:
        """The schedule that this seed gives."""
        circle = tuple(shuffled(range(len(entries)), seeded(seed), "circle"))
        chosen = tables(len(entries), seats, deals, seed) if entries else ()
        return cls.between(entries, seats, seed, rules, limits, circle=circle, tables=chosen)

    @property
    def games(self) -> int:
        """How many games there are in all."""
        return len(self.tables) * len(self.names)

    @property
    def games_each(self) -> int:
        """How many of them each bot plays."""
        return len(self.tables) * self.seats

    def seating(self, number: int) -> list[int]:
        deal, start = divmod(number, len(self.names))
        return [self.circle[(start + spot) % len(self.names)] for spot in self.tables[deal]]

    def absent(self, number: int) -> tuple[int, ...]:
        """The seats of a game whose bots have been withdrawn."""
        seating = enumerate(self.seating(number))
        return tuple(seat for seat, bot in seating if self.withdrawn.get(bot, number) < number)
