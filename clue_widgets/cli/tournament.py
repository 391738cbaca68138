"""`clue-widgets tournament`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from ..contest import Tournament, play
from ..contest.settings import MOST_GAMES
from ..model import prose
from ..model.board import within
from ..model.errors import ClueError
from ..model.options import Rules
from .contests import connected, playing_options, rule_options

_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
_PICTURES = (".png", ".svg", ".pdf")


@click.command()
@click.argument("bots", nargs=-1, required=True)
@click.option("--games", type=int, default=100, show_default=True, help="How many to play.")
@click.option("--seed", type=int, help="Repeats a tournament.  [default: a new one]")
@rule_options
@playing_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option("--csv", "csv_path", type=_OUTPUT, help="Write a row for each game.")
@click.option("--plot", "plot_path", type=_OUTPUT, help="Write a .png, .svg or .pdf.")
@click.option(
    "--replay",
    type=click.IntRange(0, MOST_GAMES),
    metavar="GAME",
    help="Instead, tell this one game move by move. Needs --seed.",
)
def tournament(
    bots: tuple[str, ...],
    games: int,
    seed: int | None,
    rules: Rules,
    workers: int | None,
    scheduler: str | None,
    time_limit: float,
    turn_cap: int,
    as_json: bool,
    csv_path: Path | None,
    plot_path: Path | None,
    replay: int | None,
) -> None:
    """Play two to ten BOTS against each other.

    Each is random, novice, logician, inquisitor, sleuth, or file.py:Class for one of your own.
    This is not a sandbox: run only files that you trust.
    """
    if replay is not None:
        if seed is None or as_json or csv_path or plot_path:
            raise click.UsageError("--replay needs --seed, and no --json, --csv or --plot.")
        entrants, schedule = play.arrange(bots, seed, rules, time_limit, turn_cap)
        click.echo(_story(play.play(entrants, schedule, [replay]), replay))
        return
    _check_outputs(csv_path, plot_path)
    # What a bot's file prints as it loads must not get into the JSON.
    with redirect_stdout(sys.stderr), connected(scheduler) as client:
        result = play.tournament(
            bots,
            games,
            seed=seed,
            rules=rules,
            workers=workers,
            client=client,
            time_limit=time_limit,
            turn_cap=turn_cap,
            progress=sys.stderr.isatty() or not as_json,
        )
    click.echo(result.to_json() if as_json else result)
    if csv_path:
        result.to_csv(csv_path)
    if plot_path:
        try:
            result.plot().savefig(plot_path, dpi=150)
        except OSError as error:
            raise ClueError(f"Cannot write {str(plot_path)!r}: {error.strerror}.") from None


def _check_outputs(csv_path: Path | None, plot_path: Path | None) -> None:
    """Refuse now what would otherwise fail after the last game."""
    for path in (csv_path, plot_path):
        if path and not path.parent.is_dir():
            raise ClueError(f"Cannot write {str(path)!r}: its folder does not exist.")
    if plot_path and plot_path.suffix.lower() not in _PICTURES:
        raise ClueError(f"End the plot's name with one of: {', '.join(_PICTURES)}.")


def _story(result: Tournament, number: int) -> str:
    game, record = result.replay(number), result.records[0]
    secrets, view = game.reveal(), game.view()
    lines = [f"Game {number}, with the seed {record.seed}. The envelope: {secrets.envelope}."]
    for player, bot in zip(game.players, record.seats, strict=True):
        lines.append(f"{player} is played by {bot}, and holds {secrets.hands[player]}.")
    if view.face_down_rooms:
        lying = zip(secrets.face_down, view.face_down_rooms, strict=True)
        places = (f"{card} {within(room, view.deck)}" for card, room in lying)
        lines.append(f"Face down: {', '.join(places)}.")
    elif secrets.face_down:
        lines.append(f"Face down: {secrets.face_down}.")
    lines += [f"{event.turn:>4}  {prose.tell(event, view.deck)}" for event in view.events]
    if record.forfeited_by:
        lines.append(f"{record.forfeited_by} forfeited. {record.reason}")
    else:
        lines.append(prose.headline(view) if game.is_over else "The turn cap was reached.")
    return "\n".join(lines)
