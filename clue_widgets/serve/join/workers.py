"""The threads that keep slow work off the event loop. Each kind has its own queue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar, TypeVarTuple

T = TypeVar("T")
A = TypeVarTuple("A")

Queue = Literal["store", "screens", "watchers", "teachers", "slow screens", "bots", "puzzles"]
_THREADS: dict[Queue, int] = {
    "store": 1,
    "screens": 1,
    "watchers": 1,
    "teachers": 2,
    "slow screens": 2,
    "bots": 2,
    "puzzles": 2,
}


class Workers:
    """So a review, a crowd of watchers or a bot's long thought holds up no other table."""

    def __init__(self) -> None:
        self._pools = {name: ThreadPoolExecutor(n, f"clue {name}") for name, n in _THREADS.items()}

    async def run(self, queue: Queue, work: Callable[[*A], T], *arguments: *A) -> T:
        """The result of some work, when its turn has come."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pools[queue], work, *arguments)

    def close(self) -> None:
        """Drop the work that has not begun, and let the store finish what has."""
        for name, pool in self._pools.items():
            pool.shutdown(wait=name == "store", cancel_futures=True)
