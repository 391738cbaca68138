"""`clue-widgets league`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from ..bots import BOTS
from ..contest.leagues import run
from ..contest.leagues.folder import OUT
from ..model.errors import ClueError
from ..model.options import Rules
from .contests import connected, playing_options, rule_options

_INTERRUPTED = 130


@click.command()
@click.argument("bots", nargs=-1, required=True)
@click.option("--games", default=run.GAMES, show_default=True, help="How many each bot plays.")
@click.option("--seed", type=int, help="Repeats a league.  [default: a new one]")
@click.option("--seats", default=run.SEATS, show_default=True, help="Players in each game.")
@click.option("--house", multiple=True, metavar="NAME", help=f"Add a yardstick: {', '.join(BOTS)}.")
@rule_options
@playing_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default=OUT,
    show_default=True,
    metavar="DIR",
    help="Where the report, JSON and CSV go.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def league(
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    seats: int,
    house: tuple[str, ...],
    rules: Rules,
    workers: int | None,
    scheduler: str | None,
    time_limit: float,
    turn_cap: int,
    out: Path,
    as_json: bool,
) -> None:
    """Rate a whole class's BOTS: a folder of .py files and notebooks, or several files.

    After Ctrl-C, the same command goes on from where it stopped. This is not a sandbox: run only
    files that you trust.
    """
    try:
        with redirect_stdout(sys.stderr), connected(scheduler) as client:
            result = run.league(
                bots[0] if len(bots) == 1 else bots,
                games,
                seed=seed,
                rules=rules,
                seats=seats,
                house=house,
                workers=workers,
                client=client,
                time_limit=time_limit,
                turn_cap=turn_cap,
                out=out,
            )
    except KeyboardInterrupt:
        click.echo("\nStopped. Run the same command to go on from here.", err=True)
        sys.exit(_INTERRUPTED)
    # Output that is redirected on Windows cannot spell every student's name.
    text, encoding = result.to_json() if as_json else str(result), sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
    if not result.standings:
        raise ClueError("Every entry was set aside. Correct one, and run the league again.")
