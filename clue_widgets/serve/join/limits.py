"""How much the server takes on. Each limit is above what a lecture hall on one address needs."""

import time
from collections.abc import Callable, Hashable
from typing import NamedTuple


class Rate(NamedTuple):
    """So many at once, and then so many each second."""

    burst: int
    per_second: float


PINS = Rate(30, 0.5)
"""Tried at one match."""


class Limits(NamedTuple):
    """docs/match-server.md states these."""

    open_matches: int = 1000
    """Unfinished, and changed within `open_hours`. There may be as many classes again."""
    open_hours: float = 6
    kept_days: float = 30
    class_kept_days: float = 180
    connections: int = 2500
    """The last fifth is kept for devices that belong to a match or a class."""
    pages_per_device: int = 10
    messages: Rate = Rate(200, 50)
    """From one page or token."""
    arrivals: Rate = Rate(3000, 200)
    """Codes given, right or wrong, and tables and classes opened, by newcomers at one address."""
    wrong_codes: Rate = Rate(1000, 1)
    """From one address."""


class Allowance:
    """Counts what each key has spent of a rate."""

    def __init__(self, rate: Rate, now: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._now = rate, now
        self._repaid_at: dict[Hashable, float] = {}

    def allows(self, key: Hashable) -> bool:
        """Whether one more may be spent."""
        owed = (self._repaid_at.get(key, 0) - self._now()) * self._rate.per_second
        return owed <= self._rate.burst - 1

    def spend(self, key: Hashable) -> bool:
        """Spend one, if that is allowed."""
        if allowed := self.allows(key):
            since = max(self._repaid_at.get(key, 0), self._now())
            self._repaid_at[key] = since + 1 / self._rate.per_second
        return allowed

    def tidy(self) -> None:
        """Forget the keys that owe nothing."""
        now = self._now()
        self._repaid_at = {key: at for key, at in self._repaid_at.items() if at > now}
