"""Who is in: one seat for each open page, kept for a moment while the page reloads."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

ABSENCE_SECONDS = 60.0
"""How long a page may be out of touch before it loses its seat and its kernel."""
RELOAD_SECONDS = 15.0
"""How long a seat is kept for a page that has said goodbye."""


@dataclass(eq=False)
class Seat:
    """One page's place on the server."""

    browser: str
    """The cookie of the browser that opened the page."""
    expires: float
    kernel: str | None = None
    connections: int = 0
    loading: bool = True
    """Until the page connects or says goodbye, its browser's other tabs cannot have the seat."""
    keeps_cookies: bool = False

    def admits(self, browser: str | None) -> bool:
        """Whether a request that knows the kernel's id may use it.

        The id is secret, so a browser that refuses cookies can play on that alone.
        """
        self.keeps_cookies |= browser == self.browser
        return browser == self.browser or not self.keeps_cookies


class Seats:
    """Hands out a limited number of seats, and calls `discard` with each kernel left behind."""

    def __init__(
        self, most: int, discard: Callable[[str], object], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.most = most
        self.taken: list[Seat] = []
        self._discard = discard
        self._now = now

    def take(self, browser: str) -> Seat | None:
        """A seat for a new page, if one is free or this browser has just left one."""
        self.sweep()
        left = [seat for seat in self.of(browser) if not (seat.loading or seat.connections)]
        # A seat that still has its kernel may be another tab's, which is about to reconnect.
        own = min(left, key=lambda seat: seat.kernel is not None, default=None)
        if own and (own.kernel is None or len(self.taken) >= self.most):
            self.free(own)
        if len(self.taken) >= self.most:
            return None
        self.taken.append(Seat(browser, self._now() + ABSENCE_SECONDS))
        return self.taken[-1]

    def of(self, browser: str) -> list[Seat]:
        """A browser's seats."""
        return [seat for seat in self.taken if seat.browser == browser]

    def find(self, kernel: str, browser: str | None) -> Seat | None:
        """The seat with this kernel, unless it is another browser's."""
        return next((s for s in self.taken if s.kernel == kernel and s.admits(browser)), None)

    def assign(self, seat: Seat, kernel: str) -> None:
        """Give a seat its kernel. Time spent in the queue does not count as absence."""
        seat.kernel, seat.expires = kernel, self._now() + ABSENCE_SECONDS

    def connect(self, seat: Seat) -> None:
        """The page has opened a connection, and keeps its seat for as long as that lasts."""
        if seat.kernel:
            seat.connections += 1
            seat.loading, seat.expires = False, math.inf

    def disconnect(self, seat: Seat) -> None:
        """A connection has closed. The page may yet open another."""
        if seat.kernel:
            seat.connections -= 1
            if not seat.connections:
                seat.expires = self._now() + ABSENCE_SECONDS

    def vacate(self, seat: Seat, seconds: float) -> None:
        """Stop a seat's kernel, but keep the seat a while for the same browser."""
        kernel, seat.kernel = seat.kernel, None
        seat.connections, seat.loading, seat.expires = 0, False, self._now() + seconds
        if kernel:
            self._discard(kernel)

    def free(self, seat: Seat) -> None:
        """Stop a seat's kernel, and let anyone have the seat."""
        self.vacate(seat, 0)
        if seat in self.taken:
            self.taken.remove(seat)

    def sweep(self) -> None:
        """Free the seats whose time is up."""
        for seat in [seat for seat in self.taken if seat.expires <= self._now()]:
            self.free(seat)
