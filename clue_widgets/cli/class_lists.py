"""The options that say how to read a class list, which several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

_column = click.option(
    "--column",
    multiple=True,
    help="The class list's column of students: a heading or a position. Repeat it for a name in "
    "two columns.",
)
_encoding = click.option(
    "--encoding", help="The class list's encoding, such as cp1251, if names are garbled."
)
_worksheet = click.option(
    "--worksheet", help="The worksheet that holds the class, if a workbook has several."
)


def class_list_options(command: Command) -> Command:
    """Adds `--column`, `--encoding` and `--worksheet`."""
    return _column(_encoding(_worksheet(command)))
