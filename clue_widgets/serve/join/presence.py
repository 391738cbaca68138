"""Which devices are at a match or a class now."""

import time
from collections import Counter

RELOAD_SECONDS = 3
"""A page that has closed counts as present for so long, in case it is only reloading."""
THINKING_SECONDS = 60
"""A program counts as present for so long after each call."""
_REMEMBERED_SECONDS = 3600
_MOST_REMEMBERED = 2000


class Presence:
    """`device in presence` is whether it is there."""

    def __init__(self) -> None:
        self._pages = Counter[str]()
        self._until: dict[str, float] = {}

    def __contains__(self, device: object) -> bool:
        return device in self._pages or self._until.get(str(device), 0) > time.monotonic()

    def knows(self, device: str) -> bool:
        """Whether a device has lately been let in."""
        return device in self._pages or device in self._until

    def enter(self, device: str) -> None:
        """A page has connected."""
        self._pages[device] += 1

    def leave(self, device: str, seconds: float = 0) -> None:
        """A page has gone. Its device may count as present for a while yet."""
        self._pages -= Counter([device])
        self.linger(device, max(seconds, RELOAD_SECONDS))

    def linger(self, device: str, seconds: float) -> None:
        """Count a device as present for a while."""
        now = time.monotonic()
        self._until[device] = max(self._until.pop(device, 0), now + seconds)
        oldest, until = next(iter(self._until.items()))
        if len(self._until) > _MOST_REMEMBERED or until < now - _REMEMBERED_SECONDS:
            del self._until[oldest]
