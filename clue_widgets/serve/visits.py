"""Who is in: one visit for each open page, kept for a moment while the page reloads."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

ABSENCE_SECONDS = 60.0
"""How long a page may be out of touch before its visit ends, and its kernel with it."""
RELOAD_SECONDS = 15.0
"""How long a visit is kept for a page that has said goodbye."""


@dataclass(eq=False)
class Visit:
    """One page's stay on the server, which counts against the limit."""

    browser: str
    """The cookie of the browser that opened the page."""
    expires: float
    kernel: str | None = None
    connections: int = 0
    loading: bool = True
    """Until the page connects or says goodbye, its browser's other tabs cannot take it over."""
    keeps_cookies: bool = False

    def admits(self, browser: str | None) -> bool:
        """Whether a request that knows the kernel's id may use it.

        The id is secret, so a browser that refuses cookies can play on that alone.
        """
        self.keeps_cookies |= browser == self.browser
        return browser == self.browser or not self.keeps_cookies


class Visits:
    """Allows a limited number of visits, and calls `discard` with each kernel left behind."""

    def __init__(
        self, most: int, discard: Callable[[str], object], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.most = most
        self.taken: list[Visit] = []
        self._discard = discard
        self._now = now

    def take(self, browser: str) -> Visit | None:
        """A visit for a new page, if one is free or this browser has just left one."""
        self.sweep()
        left = [visit for visit in self.of(browser) if not (visit.loading or visit.connections)]
        # A visit that still has its kernel may be another tab's, which is about to reconnect.
        own = min(left, key=lambda visit: visit.kernel is not None, default=None)
        if own and (own.kernel is None or len(self.taken) >= self.most):
            self.free(own)
        if len(self.taken) >= self.most:
            return None
        self.taken.append(Visit(browser, self._now() + ABSENCE_SECONDS))
        return self.taken[-1]

    def of(self, browser: str) -> list[Visit]:
        """A browser's visits."""
        return [visit for visit in self.taken if visit.browser == browser]

    def find(self, kernel: str, browser: str | None) -> Visit | None:
        """The visit with this kernel, unless it is another browser's."""
        return next((s for s in self.taken if s.kernel == kernel and s.admits(browser)), None)

    def assign(self, visit: Visit, kernel: str) -> None:
        """Give a visit its kernel. Time spent in the queue does not count as absence."""
        visit.kernel, visit.expires = kernel, self._now() + ABSENCE_SECONDS

    def connect(self, visit: Visit) -> None:
        """The page has opened a connection, and its visit lasts as long as that does."""
        if visit.kernel:
            visit.connections += 1
            visit.loading, visit.expires = False, math.inf

    def disconnect(self, visit: Visit) -> None:
        """A connection has closed. The page may yet open another."""
        if visit.kernel:
            visit.connections -= 1
            if not visit.connections:
                visit.expires = self._now() + ABSENCE_SECONDS

    def vacate(self, visit: Visit, seconds: float) -> None:
        """Stop a visit's kernel, but keep the visit a while for the same browser."""
        kernel, visit.kernel = visit.kernel, None
        visit.connections, visit.loading, visit.expires = 0, False, self._now() + seconds
        if kernel:
            self._discard(kernel)

    def free(self, visit: Visit) -> None:
        """Stop a visit's kernel, and make room for anyone."""
        self.vacate(visit, 0)
        if visit in self.taken:
            self.taken.remove(visit)

    def sweep(self) -> None:
        """Free the visits whose time is up."""
        for visit in [visit for visit in self.taken if visit.expires <= self._now()]:
            self.free(visit)
