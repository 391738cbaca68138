"""Runs in the kernel beside a student's code, and writes down their answers after every cell.

It knows no right answer. What it has written survives a crash, and is marked outside the kernel.
"""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from ....files.text import read_bytes, write_bytes
from ....model.errors import ClueError
from ....model.names import quoted
from ....model.numerals import read_number
from ....serve.notebooks import KERNEL, PACKAGE
from ...marking import is_blank

CELL_SECONDS = 20
_MOST_BYTES = 100_000
_MOST_FAULTS = 3


class Recording(msgspec.Struct):
    """What became of a notebook. `answers` has the text of each one that is not blank."""

    answers: dict[str, str] = {}
    errors: list[str] = []
    overruns: list[str] = []
    cell: str = "A cell"
    """The last to start, as the subject of a sentence."""
    finished: bool = False


def read_recording(path: Path) -> Recording | None:
    """None if the student's code was never reached, or has spoilt the file."""
    try:
        return msgspec.json.decode(read_bytes(path, _MOST_BYTES, ClueError), type=Recording)
    except (ClueError, msgspec.DecodeError):
        return None


def with_recorder(code: Sequence[str], names: Sequence[str], path: Path, seconds: float) -> Any:
    """A notebook of just these code cells, between two that start and end the recording."""
    from nbformat import from_dict
    from nbformat.v4 import new_code_cell, new_notebook

    start = (
        f"import sys; sys.path.append({str(PACKAGE.parent)!r})\n"
        f"from {__name__} import Recorder\n"
        f"get_ipython().recorder = Recorder(get_ipython(), {list(names)}, {str(path)!r}, {seconds})"
    )
    cells = [start, *code, "get_ipython().recorder.finish()"]
    return new_notebook(cells=[new_code_cell(cell) for cell in cells], metadata=from_dict(KERNEL))


class Recorder:
    """Listens to an IPython shell, and interrupts any cell that runs for too long."""

    def __init__(self, shell: Any, names: list[str], path: str, seconds: float) -> None:
        self._shell, self._names, self._path, self._seconds = shell, names, path, seconds
        self._recording, self._timer = Recording(), threading.Timer(seconds, _interrupt)
        self._folder = os.getcwd()
        # Under these names IPython would end the kernel, and a loop that prints would fill memory.
        shell.user_ns.update(exit=sys.exit, quit=sys.exit)
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        shell.run_line_magic("xmode", "Minimal")  # A deep traceback takes seconds to write.
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        self._save()

    def finish(self) -> None:
        """The student's cells are over. Otter's own come next, and need the folder and `open`."""
        os.chdir(self._folder)
        self._shell.user_ns.pop("open", None)
        self._timer.cancel()
        self._shell.events.unregister("pre_run_cell", self._before)
        self._shell.events.unregister("post_run_cell", self._after)
        self._recording.finished = True
        self._save()

    def _before(self, info: Any) -> None:
        first = info.raw_cell.strip().partition("\n")[0]
        self._recording.cell = f"The cell that starts {quoted(first)}"
        self._save()
        self._timer.cancel()
        self._timer = threading.Timer(self._seconds, _interrupt)
        self._timer.start()

    def _after(self, result: Any) -> None:
        self._timer.cancel()
        recording = self._recording
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, KeyboardInterrupt):
            recording.overruns.append(
                f"{recording.cell} was stopped at the time limit of {self._seconds:g} s. "
                "Is it an endless loop?"
            )
        elif error is not None:
            message = error.msg if isinstance(error, SyntaxError) else str(error)
            said = f": {quoted(message)}" if message else ""
            recording.errors.append(f"{recording.cell} raised {type(error).__name__}{said}.")
        del recording.errors[_MOST_FAULTS:], recording.overruns[_MOST_FAULTS:]
        values = {name: self._shell.user_ns.get(name) for name in self._names}
        recording.answers |= {name: _text(v) for name, v in values.items() if not is_blank(v)}
        self._save()

    def _save(self) -> None:
        write_bytes(self._path, msgspec.json.encode(self._recording), ClueError)


def _interrupt() -> None:
    if hasattr(signal, "pthread_kill"):  # A real signal also wakes a cell that sleeps.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


def _text(value: object) -> str:
    """An answer as a student might have typed it."""
    if isinstance(value, str):
        return value[:201].encode(errors="replace").decode()
    try:
        number = read_number(value)
        is_exact = not isinstance(value, float) and max(map(abs, number.as_integer_ratio())) < 1e15
        return str(number) if is_exact else repr(float(number))
    except (ClueError, OverflowError):
        return quoted(value)
