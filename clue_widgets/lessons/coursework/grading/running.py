"""Has otter-grader run many notebooks, and ends any that take too much time or memory."""

import multiprocessing
import shutil
import tempfile
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
import psutil

from ....contest.pools import cores
from .marks import Outcome, Remark, outcome_of
from .recorder import read_recording, with_recorder

_MOST_MEMORY = 2_000_000_000
_CELLS_IN_TIME = 4
"""A whole notebook gets this many times a cell's limit."""
_START_SECONDS = 120


class _Job(NamedTuple):
    number: int
    code: Sequence[str]
    is_retry: bool = False


def run_all(
    notebooks: Sequence[Sequence[str]], names: Sequence[str], seconds: float
) -> Iterator[tuple[int, Outcome]]:
    """As each notebook's code cells end, its place in the list and its outcome."""
    # A fork server loads otter once, and its children hold nothing of this process's memory.
    method = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
    context = multiprocessing.get_context(method)
    context.set_forkserver_preload([f"{__package__}.worker"])
    waiting, running = deque(_Job(*each) for each in enumerate(notebooks)), list[_Run]()
    at_once = cores()
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                running.append(_Run(context, waiting.popleft(), names, seconds))
            wait([run.process.sentinel for run in running], timeout=0.25)
            for run in [run for run in running if run.is_over()]:
                running.remove(run)
                outcome = run.end()
                # Two kernels that start together can pick the same port.
                if outcome.answers is None and not run.job.is_retry:
                    waiting.append(run.job._replace(is_retry=True))
                else:
                    yield run.job.number, outcome
    finally:
        for run in running:
            run.end()


def _work(notebook: Path, log: Path) -> None:
    from .worker import run_notebook

    run_notebook(notebook, log)


class _Run:
    """One notebook's process, and every process that it starts."""

    def __init__(self, context: Any, job: _Job, names: Sequence[str], seconds: float) -> None:
        self.job, self._seconds = job, seconds * _CELLS_IN_TIME
        self._folder = Path(tempfile.mkdtemp(prefix="clue-grade-"))
        self._path, self._log = self._folder / "recording.json", self._folder / "log.txt"
        notebook = self._folder / "submission.ipynb"
        nbformat.write(with_recorder(job.code, names, self._path, seconds), notebook)
        self.process = context.Process(target=_work, args=(notebook, self._log))
        self.process.start()
        self._family = set()
        with suppress(psutil.Error):
            self._family.add(psutil.Process(self.process.pid))
        self._deadline, self._has_begun = time.monotonic() + _START_SECONDS, False
        self._exceeded: Remark | None = None

    def is_over(self) -> bool:
        """Whether it has ended, or must be ended."""
        if not self._has_begun and self._path.exists():
            self._deadline, self._has_begun = time.monotonic() + self._seconds, True
        memory = 0
        for member in list(self._family):
            with suppress(psutil.Error):
                memory += member.memory_info().rss
                self._family.update(member.children())
        if memory > _MOST_MEMORY:
            why = f"took more than {_MOST_MEMORY // 10**9} GB of memory"
            self._exceeded = Remark("crashed", why)
        elif time.monotonic() > self._deadline:
            why = f"was still running when the notebook's {self._seconds:g} s were up"
            self._exceeded = Remark("timed out", why)
        return bool(self._exceeded) or not self.process.is_alive()

    def end(self) -> Outcome:
        """Leave no process and no file behind."""
        for member in list(self._family):
            with suppress(psutil.Error):
                self._family.update(member.children(recursive=True))
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
        self.process.join()
        recording, log = read_recording(self._path), self._log
        said = log.read_text(errors="replace").strip().rpartition("\n")[2] if log.exists() else ""
        shutil.rmtree(self._folder, ignore_errors=True)
        if recording is None:
            cause = said[:200] or "its process ended at once"
            return Outcome(None, [Remark("not run", f"Otter could not run it: {cause}.")])
        return outcome_of(recording, self._exceeded)
