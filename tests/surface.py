"""Lists what programs may rely on: `python -m tests.surface > tests/surface.txt`."""

import inspect
from enum import Enum

import click

import clue_widgets as clue
from clue_widgets import cli, contest, deduce, env, lessons, puzzles
from clue_widgets.bots.hints import Hint
from clue_widgets.env.encoding import Encoding
from clue_widgets.lessons import plots
from clue_widgets.model.result import Result, Secrets
from clue_widgets.rules.luck import Draws
from clue_widgets.session.classroom import results
from clue_widgets.session.classroom.poll import Poll
from clue_widgets.session.classroom.puzzle import ClassPuzzle
from clue_widgets.session.classroom.student import Student
from clue_widgets.session.match.remote import RemoteSeat
from clue_widgets.session.review import Review


def _ours(thing):
    return getattr(thing, "__module__", "").startswith("clue_widgets")


def _call(name, function):
    """A line for the name, and one for each way to pass each argument."""
    yield name
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # A union, or an error class that takes a message.
        return
    for place, each in enumerate(p for p in parameters if p.name != "self"):
        star = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        where = "keyword" if each.kind is each.KEYWORD_ONLY else place
        yield f"{name}({where}: {star}{each.name}{'' if each.default is each.empty else '?'})"


def _class(name, kind):
    yield from [name] if issubclass(kind, Enum) else _call(name, kind)
    members = {member for base in kind.__mro__ if _ours(base) for member in vars(base)}
    for member in sorted(member for member in members if not member.startswith("_")):
        value = getattr(kind, member)
        is_method = inspect.isroutine(value) and _ours(value) and callable(value)
        yield from _call(f"{name}.{member}", value) if is_method else [f"{name}.{member}"]


def _module(prefix, module):
    defined = (n for n, v in vars(module).items() if inspect.isclass(v) and n[0] != "_")
    own = (n for n in defined if getattr(module, n).__module__ == module.__name__)
    for name in getattr(module, "__all__", own):
        value = getattr(module, name)
        lister = _module if inspect.ismodule(value) else _class if inspect.isclass(value) else _call
        yield from lister(f"{prefix}.{name}", value)


def _command(name, command):
    yield name
    yield from (f"{name} {flag}" for p in command.params for flag in (*p.opts, *p.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from _command(f"{name} {each}", command.get_command(context, each))


def _returned():
    """The classes that programs are handed, but never name."""
    fronts = [
        getattr(front, name) for front in (contest, deduce, puzzles) for name in front.__all__
    ]
    fronts += [Draws, Hint, RemoteSeat, Result, Review, Secrets, Poll, Student, ClassPuzzle]
    fronts += [Encoding]
    fronts += [results.PollResult, results.ClassScores, results.TablesResult]
    for kind in filter(inspect.isclass, fronts):
        if kind.__name__ not in clue.__all__:
            yield from (line for line in _class(kind.__name__, kind) if "." in line)


def surface():
    return [
        *_module("clue", clue),
        *_returned(),
        *_module("env", env),
        *_module("lessons", lessons),
        *_module("lessons.plots", plots),
        *_command("clue-widgets", cli.main),
    ]


if __name__ == "__main__":
    print("\n".join(surface()))
