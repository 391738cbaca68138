"""Checks the settings that tournaments and leagues share."""

import sys
from numbers import Real

from ..model.browser import in_browser
from ..model.errors import SetupError
from ..model.names import quoted
from ..model.numbers import is_whole

TIME_LIMIT = 5.0
TURN_CAP = 1000
MOST_GAMES = 1_000_000
LONGEST_LIMIT = 86_400
_MOST_WORKERS = 256


def unlimited_notices() -> list[str]:
    """What to say with a result, if no time limit could be kept."""
    notice = "In a browser, bots play in one process with no time limit: a slow bot is not stopped."
    return [notice] if in_browser() else []


def whole(value: object, name: str, most: int) -> int:
    """A count from 1 to `most`."""
    if not (is_whole(value) and 1 <= value <= most):
        raise SetupError(f"Give {name} as a whole number from 1 to {most:,}, not {quoted(value)}.")
    return int(value)


def checked_limits(time_limit: float, turn_cap: int) -> tuple[float, int]:
    """The seconds for one decision, and the turns for one game."""
    if (
        isinstance(time_limit, bool)
        or not isinstance(time_limit, Real)
        or not 0.01 <= time_limit <= LONGEST_LIMIT
    ):
        raise SetupError(
            f"Give the time limit in seconds, from 0.01 to {LONGEST_LIMIT:,}, "
            f"not {quoted(time_limit)}."
        )
    return float(time_limit), whole(turn_cap, "the turn cap", 100_000)


def checked_workers(workers: int | None, client: object) -> int | None:
    """The number of processes, which a Dask client leaves no room for."""
    if workers is not None:
        workers = whole(workers, "workers", _MOST_WORKERS)
    if client is None:
        return workers
    distributed = sys.modules.get("distributed")
    if not (distributed and isinstance(client, distributed.Client)):
        raise SetupError(f"Give client as a dask.distributed.Client, not {quoted(client)}.")
    if client.status != "running":
        raise SetupError("This Dask client is closed. Connect a new one.")
    if workers is not None:
        raise SetupError("A Dask cluster has its own workers: give client or workers, not both.")
    return None
