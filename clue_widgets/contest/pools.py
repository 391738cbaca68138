"""Spreads games over this machine's cores, or over a Dask cluster. They come back in any order."""

import math
import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from ..model.browser import in_browser
from .referee import Referee, play_batch
from .schedule import Schedule

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")

_LARGEST_BATCH = 50


def cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """How many cores this process may use. A container may have a small share of a large host."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):
            quota, period = (int(n) for name in files for n in (cgroup / name).read_text().split())
            if quota > 0:
                return min(count or 1, math.ceil(quota / period))
    return count or 1


def spread(
    schedule: Schedule,
    numbers: Sequence[int],
    play: Callable[[Referee, int], T],
    workers: int | None,
    client: "Client | None" = None,
) -> Generator[T, None, None]:
    """What `play` makes of each game, on the cluster if there is one. Close it to break off."""
    if client:
        return _on_dask(schedule, numbers, play, client)
    if in_browser():
        return _in_process(schedule, numbers, play)
    return _on_cores(schedule, numbers, play, workers)


def _in_process(
    schedule: Schedule, numbers: Sequence[int], play: Callable[[Referee, int], T]
) -> Generator[T, None, None]:
    from .in_process import InProcessReferee  # It loads NumPy, which only workers need elsewhere.

    with InProcessReferee(schedule) as referee:
        for number in numbers:
            yield play(referee, number)


def _on_cores(
    schedule: Schedule,
    numbers: Sequence[int],
    play: Callable[[Referee, int], T],
    workers: int | None,
) -> Generator[T, None, None]:
    """Play in `workers` processes, or one for each core."""
    count = min(workers or cores(), len(numbers))
    waiting: SimpleQueue[int | None] = SimpleQueue()
    done: SimpleQueue[T | Exception] = SimpleQueue()
    for number in (*numbers, *[None] * count):
        waiting.put(number)

    def work(referee: Referee) -> None:
        try:
            while (number := waiting.get()) is not None:
                done.put(play(referee, number))
        except Exception as error:
            done.put(error)

    with ExitStack() as stack:
        referees = [stack.enter_context(Referee(schedule)) for _ in range(count)]
        threads = stack.enter_context(ThreadPoolExecutor(count))
        for referee in referees:
            stack.callback(referee.stop)
            threads.submit(work, referee)
        left = len(numbers)
        while left:
            try:
                # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
                played = done.get(timeout=0.2)
            except Empty:
                continue
            if isinstance(played, Exception):
                raise played
            left -= 1
            yield played


def _on_dask(
    schedule: Schedule, numbers: Sequence[int], play: Callable[[Referee, int], T], client: "Client"
) -> Generator[T, None, None]:
    """Play in batches on a cluster. Each batch has a process that can die without its worker."""
    from distributed import as_completed

    threads = max(1, sum(client.nthreads().values()))
    size = min(_LARGEST_BATCH, 1 + len(numbers) // (3 * threads))
    futures = [
        client.submit(play_batch, schedule, numbers[start : start + size], play, pure=False)
        for start in range(0, len(numbers), size)
    ]
    try:
        for future in as_completed(futures, loop=client.loop):
            yield from future.result()
    finally:
        client.cancel(futures)
