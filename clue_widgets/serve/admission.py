"""What the request handlers share: the visits, and the kernels that go with them."""

import asyncio
import os
from collections.abc import Coroutine
from typing import Any

from . import visits
from .kernels import Kernels

COOKIE = "clue-visitor"
_LONGEST_TURN_SECONDS = 5


class Admission:
    """Keeps visits and kernels in step."""

    def __init__(self, kernels: Kernels, max_visitors: int) -> None:
        self.kernels = kernels
        self.visits = visits.Visits(max_visitors, self._discard)
        self._door = asyncio.Semaphore(os.cpu_count() or 1)
        self._openings: set[asyncio.Task[None]] = set()
        self._closings: set[asyncio.Task[None]] = set()

    async def in_turn(self, opening: Coroutine[Any, Any, None]) -> None:
        """Open only a few pages at a time, so that a rush does not stall the games under way."""
        async with self._door:
            task = _spawn(opening, self._openings)
            await asyncio.wait([task], timeout=_LONGEST_TURN_SECONDS)
        await task

    async def tidy(self) -> None:
        """Clear away the kernels of pages that are gone, and kernels that have died."""
        self.visits.sweep()
        for visit in list(self.visits.taken):
            if visit.kernel and not await self.kernels.is_running(visit.kernel):
                self.visits.vacate(visit, visits.ABSENCE_SECONDS)

    async def close(self) -> None:
        """Stop every kernel."""
        for task in self._openings:
            task.cancel()
        await asyncio.gather(*self._openings, *self._closings, return_exceptions=True)
        await self.kernels.close()

    def _discard(self, kernel: str) -> None:
        _spawn(self.kernels.discard(kernel), self._closings)


def _spawn(work: Coroutine[Any, Any, None], tasks: set[asyncio.Task[None]]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    tasks.add(task)
    task.add_done_callback(tasks.discard)
    return task
