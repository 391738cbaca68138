"""The options that `tournament` and `league` share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from ..contest.settings import TIME_LIMIT, TURN_CAP
from ..model.edition import Edition
from ..model.errors import ClueError
from ..model.options import Rules
from .editions import edition_option

if TYPE_CHECKING:
    from distributed import Client

_Command: TypeAlias = Callable[..., None]

_SWITCHES = {field.name.replace("_", "-"): field.name for field in fields(Rules)}
del _SWITCHES["deck"], _SWITCHES["edition"], _SWITCHES["face-down"]
_RULE_OPTIONS = (
    click.option("--classic", is_flag=True, help="Play the older game's rules."),
    click.option(
        "--with",
        "on",
        type=click.Choice(_SWITCHES),
        multiple=True,
        metavar="OPTION",
        help=f"Turn a rule option on: {', '.join(_SWITCHES)}.",
    ),
    click.option(
        "--without",
        "off",
        type=click.Choice(_SWITCHES),
        multiple=True,
        metavar="OPTION",
        help="Turn a rule option off.",
    ),
    edition_option,
    click.option(
        "--face-down",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="Set this many cards aside unseen, as in a game for two.",
    ),
)
_PLAYING_OPTIONS = (
    click.option("--workers", type=int, help="Processes to use.  [default: one for each core]"),
    click.option("--dask", "scheduler", metavar="ADDRESS", help="Play on this Dask scheduler."),
    click.option(
        "--time-limit", default=TIME_LIMIT, show_default=True, help="Seconds for one decision."
    ),
    click.option("--turn-cap", default=TURN_CAP, show_default=True, help="Turns for one game."),
)


def rule_options(command: _Command) -> _Command:
    """Adds the options that choose the rules. The command is given them as one, `rules`."""

    @wraps(command)
    def with_rules(
        classic: bool,
        on: tuple[str, ...],
        off: tuple[str, ...],
        edition: Edition | None,
        face_down: int,
        **others: Any,
    ) -> None:
        if both := set(on) & set(off):
            raise click.UsageError(f"{min(both)} is given to both --with and --without.")
        changes: dict[str, Any] = {_SWITCHES[name]: name in on for name in (*on, *off)}
        changes |= {"edition": edition, "face_down": face_down}
        command(rules=replace(Rules.classic() if classic else Rules(), **changes), **others)

    return _with_options(with_rules, *_RULE_OPTIONS)


def playing_options(command: _Command) -> _Command:
    """Adds `workers`, `scheduler`, `time_limit` and `turn_cap`."""
    return _with_options(command, *_PLAYING_OPTIONS)


def _with_options(command: _Command, *options: Callable[[_Command], _Command]) -> _Command:
    for option in reversed(options):
        command = option(command)
    return command


@contextmanager
def connected(scheduler: str | None) -> Iterator["Client | None"]:
    """A client of the Dask scheduler at this address, if one is given."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ClueError("--dask needs Dask: pip install 'dask[distributed]'.") from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError, RuntimeError) as error:
        raise ClueError(f"No Dask scheduler answers at {scheduler!r}: {error}") from None
    with client:
        yield client
