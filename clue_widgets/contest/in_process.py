"""Has games played in this very process, as a browser must. Nothing there can stop a slow bot."""

import io
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from .referee import Attempt, Referee, attempt_of
from .worker import Order, Report, failure, play_order


class InProcessReferee(Referee):
    """But for the time limit, a game goes as it would in a worker."""

    def attempt(self, order: Order) -> Attempt:
        """Play a game until it ends or a bot fails."""
        reports: list[Report] = []
        try:
            with _apart():
                reports.append(play_order(self.schedule, order, reports.append, lambda _: None))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reports.append(failure(error))
        return attempt_of(reports)


@contextmanager
def _apart() -> Iterator[None]:
    """A game seeds the global generators, and a bot may print. The notebook must notice neither."""
    random_state, numpy_state = random.getstate(), np.random.get_state()
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), io.StringIO(), io.StringIO()
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
        random.setstate(random_state)
        np.random.set_state(numpy_state)
