"""The options that choose a graded problem and its secret, which `assign` and `quiz` share."""

import inspect
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..files.python import failure_in, load_module, picked
from ..files.text import read_text
from ..model.errors import ClueError
from ..model.names import quoted
from .class_lists import Command

if TYPE_CHECKING:
    from ..lessons import GradedProblem
    from ..lessons.coursework.drawing import Maker, Topic
    from ..rules.luck import Draws

_SHORT_SECRET = 16
_SAMPLE = 500
_NEW_SECRET = 'python -c "import secrets; print(secrets.token_hex())"'

_lesson = click.option("--lesson", type=int, help="The lesson whose problem is set.")
_problem = click.option(
    "--problem", metavar="FILE.py[:FUNCTION]", help="A problem of your own, in place of a lesson's."
)
_secret = click.option(
    "--secret-file",
    required=True,
    type=click.Path(path_type=Path),
    help="A text file that holds the course secret. Another secret gives other numbers.",
)


def problem_options(command: Command) -> Command:
    """Adds `--lesson`, `--problem` and `--secret-file`."""
    return _lesson(_problem(_secret(command)))


def chosen(lesson: int | None, problem: str | None, secret_file: Path) -> tuple["Topic", str]:
    """The topic and the secret, after a warning for anything that would make guessing easy."""
    from ..lessons.coursework.drawing import topic_of
    from ..lessons.coursework.variety import check_alike, guessable

    if lesson is not None and problem is None:
        topic = topic_of(lesson)
    elif problem is not None and lesson is None:
        topic = topic_of(_own(problem))
    else:
        raise click.UsageError("Give either --lesson N or --problem FILE.py.")
    secret = _read_secret(secret_file)
    if problem is not None:
        sample = [topic.variant(number, secret) for number in range(_SAMPLE)]
        check_alike(sample)
        if any(topic.variant(n, secret).solution != sample[n].solution for n in range(10)):
            raise ClueError("One secret gave two problems. Take all chance from `draws`.")
        for warning in guessable(sample):
            click.echo(warning, err=True)
    return topic, secret


def _read_secret(path: Path) -> str:
    secret = read_text(path, 10_000, ClueError).strip() if path.exists() else ""
    if not secret:
        state = "is empty" if path.exists() else "is not there"
        raise ClueError(f"The secret's file {path} {state}. This prints a secret: {_NEW_SECRET}")
    if len(secret) < _SHORT_SECRET:
        click.echo(f"This secret may be guessed. This prints a longer one: {_NEW_SECRET}", err=True)
    return secret


def _own(source: str) -> "Maker":
    """The lecturer's function. Whatever it raises is reported with its line."""
    file, _, name = (source, "", "") if source.endswith(".py") else source.rpartition(":")
    if not (file.endswith(".py") and (path := Path(file)).is_file()):
        raise ClueError(f"There is no Python file {quoted(file or source)}.")
    module = load_module(path, ClueError)
    functions = {
        key: value
        for key, value in inspect.getmembers(module, inspect.isfunction)
        if value.__module__ == module.__name__ and not key.startswith("_")
    }
    if not functions:
        raise ClueError(f"{path.name} defines no function.")
    function: Maker = functions[picked(path, name or None, list(functions), "function", ClueError)]

    @wraps(function)
    def make(draws: "Draws") -> "GradedProblem":
        try:
            return function(draws)
        except Exception as error:
            raise ClueError(failure_in(path, error)) from None

    return make
