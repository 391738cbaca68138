"""Has games played in a process of their own, and rules on a bot that fails there.

The process is a plain subprocess and not one of `multiprocessing`'s. So it starts alike on every
platform, needs no `if __name__ == "__main__"`, and can be started by a Dask worker.
"""

import contextlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple, Self, TypeVar

from ..model.errors import ClueError, SetupError
from .records import Record, Replayable
from .schedule import Schedule
from .worker import Failed, Finished, Loading, Order, Report, Seating, is_ours, seat_to_act

T = TypeVar("T")

_COMMAND = "from clue_widgets.contest.worker import main; main()"
_ENVIRONMENT = {
    # The order of a set of strings is then the same in every process.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A bot's plt.show() would otherwise wait for someone to close a window.
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Attempt(NamedTuple):
    """A game, up to its end or to the first failure of a bot."""

    moves: tuple[int, ...]
    stage: Loading | Seating
    """The last step before the moves."""
    report: Failed | Finished


def attempt_of(reports: Iterable[Report]) -> Attempt:
    """What a game's reports come to. They are read as far as the one that ends it."""
    moves = []
    stage: Loading | Seating | None = None
    for report in reports:
        if isinstance(report, Failed | Finished):
            break
        if isinstance(report, int):
            moves.append(report)
        else:
            stage = report
    assert isinstance(report, Failed | Finished)
    if stage is None:
        assert isinstance(report, Failed)
        raise ClueError(f"No process could be started to play the games. {report.reason}")
    return Attempt(tuple(moves), stage, report)


class Referee:
    """Plays games one at a time, and starts a new process whenever the last has died."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self._process: subprocess.Popen[bytes] | None = None
        self._log: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock, self._stopped = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end_process()
        self._log.close()

    def stop(self) -> None:
        """Break off for good. Another thread may call this during `play`, which then raises."""
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()

    def play(self, number: int) -> Replayable:
        """How a game of a tournament went, and its moves."""
        schedule = self.schedule
        seats = tuple(schedule.names[entrant] for entrant in schedule.seating(number))
        moves, stage, report = attempt = self.attempt(Order(number))
        deal = schedule.deal(number)
        if isinstance(report, Finished):
            winner = None if report.winner is None else seats[report.winner]
            return Record(number, deal, seats, report.ending, report.turns, winner), moves
        if isinstance(stage, Loading):
            raise SetupError(
                f"{seats[stage.seat]} cannot be loaded in another process. {report.reason}"
            )
        seat, turn = self.failed_at(number, attempt)
        return Record(number, deal, seats, "forfeit", turn, None, seats[seat], report.reason), moves

    def attempt(self, order: Order) -> Attempt:
        """Have a game played until it ends or a bot fails."""
        return attempt_of(self._reports(order))

    def failed_at(self, number: int, attempt: Attempt) -> tuple[int, int]:
        """The seat of the bot that failed, and the turn. That is 0 if the game had not begun."""
        if attempt.stage.seat is not None:
            return attempt.stage.seat, 0
        game = self.schedule.game(number, None, attempt.moves)
        return seat_to_act(game), game.turn

    def _reports(self, order: Order) -> Iterator[Report]:
        yield self._ask(order)
        while True:
            yield self._next_report()

    def _ask(self, order: Order) -> Report:
        orders: list[object] = [order]
        with self._lock:
            if self._stopped:
                raise ClueError("The tournament was stopped.")
            if self._process is None:
                self._process = self._start()
                orders.insert(0, self.schedule)
        assert self._process.stdin
        with contextlib.suppress(OSError):  # If it has died, its reports will say so.
            self._process.stdin.write(b"".join(map(pickle.dumps, orders)))
            self._process.stdin.flush()
        return self._next_report()

    def _start(self) -> "subprocess.Popen[bytes]":
        self._log.seek(0)
        self._log.truncate()
        path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        try:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", _COMMAND],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                env=os.environ | _ENVIRONMENT | {"PYTHONPATH": path},
            )
        except OSError as error:
            raise ClueError(f"No process could be started to play the games: {error}.") from None

    def _next_report(self) -> Report:
        assert self._process and self._process.stdout
        try:
            report: Report = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            return self._cause_of_death()
        return report

    def _cause_of_death(self) -> Failed:
        assert self._process
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code = self._end_process()
        self._log.seek(0)
        log = self._log.read().decode(errors="replace")
        if "Timeout (" not in log:
            last = "".join(log.strip().splitlines()[-1:])
            return Failed(f"Its process ended with exit code {code}. {last}".strip(), died=True)
        frames = re.findall(r'File "(.*)", line \d+ in (\w+)', log)
        own = [name for filename, name in frames if not is_ours(filename)]
        where = f"{own[-1]}() did not return" if own else "It did not decide"
        limit = self.schedule.time_limit
        return Failed(f"{where} within the time limit of {limit:g} s.", overran=True)

    def _end_process(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        # Leaving the block closes the pipes and waits. Unsent orders make that raise.
        with contextlib.suppress(OSError), process:
            process.kill()
        return process.wait()


def play_batch(
    schedule: Schedule, numbers: Iterable[int], play: Callable[[Referee, int], T]
) -> list[T]:
    """Some games, played in one process."""
    with Referee(schedule) as referee:
        return [play(referee, number) for number in numbers]
