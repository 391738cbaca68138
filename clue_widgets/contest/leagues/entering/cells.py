"""Picks from a notebook the statements that its bot needs, so that the rest is never run."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from ....model.errors import ClueError
from .program import USUAL_NAME
from .statements import Splitter, Statement

_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun|writefile|file)")
_CELL_MAGIC = re.compile(r"\A(\s*)%%.*")
_TIMED = re.compile(r"^([ \t]*)%time +", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:(?:\w+ *= *)?[%!][a-zA-Z].*|[\w.]+\?+ *|\?+[\w.]+ *)$", re.M)
_DEFINED = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", re.MULTILINE)
_SUBCLASS = re.compile(r"^class +\w+ *\(", re.MULTILINE)


def statements_of(cells: Mapping[int, str], file: str) -> list[Statement]:
    """Every statement of the cells, but for IPython's magics."""
    splitter = Splitter()
    return [
        statement
        for number, text in cells.items()
        if not _OTHER_LANGUAGE.match(text)
        for statement in _split(splitter, text, f"{file}, cell {number}")
    ]


def _split(splitter: Splitter, text: str, file: str) -> list[Statement]:
    try:
        return splitter.split(text, file)
    except ClueError:
        text = _MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", _CELL_MAGIC.sub(r"\1", text)))
    try:
        return splitter.split(textwrap.dedent(text), file)
    except ClueError as error:
        # An unfinished cell matters only if the bot needs something from it.
        binds = {function or variable for function, variable in _DEFINED.findall(text)}
        return [Statement(file, 1, error, binds, is_subclass=bool(_SUBCLASS.search(text)))]


def needed(statements: Sequence[Statement]) -> list[Statement]:
    """What makes MyBot, or else every subclass, as it would be with all cells run in order."""
    names = {name for each in statements if each.is_subclass for name in each.binds}
    if any(USUAL_NAME in each.binds for each in statements):
        names = {USUAL_NAME}
    # A name, the place where it is read, and the place where its functions are called.
    waiting = {(name, len(statements), len(statements)) for name in names}
    seen, kept = set(waiting), set()
    while waiting:
        name, read_at, called_at = waiting.pop()
        for place in reversed(range(read_at)):
            each = statements[place]
            if name in each.binds or name in each.changes or "*" in each.binds:
                kept.add(place)
                wanted = {(read, place, at) for read in each.reads for at in (place, called_at)}
                wanted |= {(read, called_at, called_at) for read in each.reads_later}
                waiting |= wanted - seen
                seen |= wanted
                if name in each.binds and each.replaces:
                    break
    return [statements[place] for place in sorted(kept)]
