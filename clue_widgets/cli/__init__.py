"""The `clue-widgets` command."""

import sys
from pathlib import Path
from typing import Any

import click

from ..model.errors import ClueError
from .assign import assign
from .grade import grade
from .lab import lab
from .league import league
from .lessons import lessons
from .links import links
from .quiz import quiz
from .site import site
from .solve import solve
from .tournament import tournament
from .worksheet import worksheet


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Report a user's mistake as a message, with no traceback."""
        try:
            return super().invoke(ctx)
        except ClueError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    commands=[assign, grade, lab, league, lessons, links, quiz, site, solve, tournament, worksheet],
)
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: first free from 8866]")
@click.option(
    "--prefix", default="/", metavar="PATH", help="The page's path behind a proxy, such as /clue."
)
@click.option(
    "--max-visitors",
    type=click.IntRange(min=1),
    default=40,
    show_default=True,
    help="How many pages with a kernel may be open at once.",
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where matches are stored.  [default: your user data folder]",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.version_option(package_name="clue-widgets")
@click.pass_context
def main(
    context: click.Context,
    host: str,
    port: int | None,
    prefix: str,
    max_visitors: int,
    data: Path | None,
    no_browser: bool,
) -> None:
    """Play Clue in your browser. With no command, this serves the game."""
    if context.invoked_subcommand is None:
        # jsonschema would spend most of the server's start on this optional check of IRIs,
        # while a class's phones wait to reconnect.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        from ..serve.server import serve

        serve(host, port, prefix, max_visitors, not no_browser, data and data.expanduser())
