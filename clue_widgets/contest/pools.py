"""Spreads games over this machine's cores, or over a Dask cluster. They come back in any order."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from .referee import Referee, play_batch
from .results import Played
from .schedule import Schedule

if TYPE_CHECKING:
    from distributed import Client

_LARGEST_BATCH = 50


def on_cores(
    schedule: Schedule, numbers: Sequence[int], workers: int | None
) -> Generator[Played, None, None]:
    """Play in `workers` processes, or one for each core. Closing the generator ends them all."""
    # Unlike os.cpu_count, this knows a container's share of a large host.
    from loky import cpu_count

    count = min(workers or cpu_count(), len(numbers))
    waiting: SimpleQueue[int | None] = SimpleQueue()
    done: SimpleQueue[Played | Exception] = SimpleQueue()
    for number in (*numbers, *[None] * count):
        waiting.put(number)

    def work(referee: Referee) -> None:
        try:
            while (number := waiting.get()) is not None:
                done.put(referee.play(number))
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


def on_dask(
    schedule: Schedule, numbers: Sequence[int], client: "Client"
) -> Generator[Played, None, None]:
    """Play in batches on a cluster. Each batch has a process that can die without its worker."""
    from distributed import as_completed

    threads = max(1, sum(client.nthreads().values()))
    size = min(_LARGEST_BATCH, 1 + len(numbers) // (3 * threads))
    futures = [
        client.submit(play_batch, schedule, numbers[start : start + size], pure=False)
        for start in range(0, len(numbers), size)
    ]
    try:
        for future in as_completed(futures, loop=client.loop):
            yield from future.result()
    finally:
        client.cancel(futures)
