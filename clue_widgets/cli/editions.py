"""The `--edition` option, which several commands share."""

import os

import click

from ..model.edition import Edition
from ..model.errors import ClueError, UnknownName


def _edition(context: click.Context, option: click.Parameter, given: str | None) -> Edition | None:
    """One of ours by its name, or else a file."""
    if given is None:
        return None
    try:
        return Edition.named(given) if os.path.basename(given) == given else _from_file(given)
    except UnknownName as error:
        if "." in given or os.path.exists(given):
            return _from_file(given)
        raise click.BadParameter(f"{error} No file has that name either.") from None


def _from_file(path: str) -> Edition:
    try:
        return Edition.read(path)
    except ClueError as error:
        raise click.BadParameter(str(error)) from None


edition_option = click.option(
    "--edition",
    metavar="NAME|FILE",
    callback=_edition,
    help='The cards: "standard", "manor", "master detective" or an edition file.',
)
