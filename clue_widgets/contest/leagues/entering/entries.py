"""Turns what the teacher gives, from a folder to a class, into named entries."""

import os
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ....bots import BOTS, Bot, make_bot
from ....files.downloads import printable
from ....model.errors import ClueError, SetupError
from ....model.names import fold, listed, quoted
from ...entrants import BotSource, Entrant, name_of, resolve
from ...packing import pack
from ..records import SetAside
from .finding import files_in, is_code, why_not_code
from .naming import distinct, names_for
from .reading import SUFFIXES, Reading, read_program

EntrySource: TypeAlias = BotSource | os.PathLike[str]
"""A folder, a file, "file.py:Class", a house bot's name, a subclass of Bot, or an instance."""

MOST_BOTS = 1000


@dataclass(frozen=True)
class Entry:
    """A bot that has been handed in. If it cannot even be read, `problem` says why."""

    name: str
    file: str | None = None
    house: bool = False
    packed: bytes = field(default=b"", repr=False)
    """A pickled Program, class or instance."""
    digest: str = ""
    """Changes whenever its code does."""
    problem: str = ""
    folder: str = ""
    """Where its data is, if it has any."""


class File(NamedTuple):
    """A file that was given, or found in a folder."""

    path: Path
    label: str
    names: list[str]
    chosen: str | None = None


class Entries(NamedTuple):
    """What was handed in."""

    bots: list[Entry]
    set_aside: list[SetAside]
    other_files: list[str]
    """Plain text, and the modules and data that a bot uses."""


def gathered(bots: object, house: object) -> list[File | Bot | type[Bot]]:
    """Every file and bot that is meant, or a ClueError about the arguments."""
    sources = _as_list(bots, 'Give a folder of bots, or a list such as ["ada.py", "bo.py"]')
    folders = sum(isinstance(s, str | os.PathLike) and os.path.isdir(s) for s in sources)
    found = [each for source in sources for each in _opened(source, folders > 1)]
    if not any(not isinstance(each, File) or is_code(each.path) for each in found):
        zipped = any(isinstance(f, File) and f.path.suffix.lower() == ".zip" for f in found)
        advice = "Unzip the download first." if zipped else "Give a folder that holds some."
        raise SetupError(f"There is no .py file or notebook in {quoted(bots)}. {advice}")
    for name in _as_list(house, 'Give house as a list of names, such as ["novice", "sleuth"]'):
        if not isinstance(name, str):
            raise SetupError(f"A house bot is one of {listed(BOTS, 'or')}, not {quoted(name)}.")
        if (bot := type(make_bot(name))) not in found:
            found.append(bot)
    if (count := sum(not isinstance(f, File) or is_code(f.path) for f in found)) > MOST_BOTS:
        raise SetupError(f"A league takes {MOST_BOTS:,} bots, not {count:,}. Split them up.")
    return found


def _as_list(given: object, advice: str) -> list[EntrySource]:
    if isinstance(given, str | os.PathLike | Bot | type):
        return [given]
    if isinstance(given, set | frozenset | dict | bytes) or not isinstance(given, Iterable):
        raise SetupError(f"{advice}, not {quoted(given)}.")
    return list(given)


def _opened(source: EntrySource, name_folder: bool) -> list[File | Bot | type[Bot]]:
    if not isinstance(source, str | os.PathLike):
        return [resolve(source)]
    text = os.path.expanduser(source)
    if os.path.isdir(text):
        top = Path(text).parent if name_folder else Path(text)
        labels = {p: printable(p.relative_to(top).as_posix()) for p in files_in(Path(text))}
        return [File(path, label, names_for(label, True)) for path, label in labels.items()]
    file, _, chosen = text.rpartition(":")
    if not (file.lower().endswith(SUFFIXES) and chosen.isidentifier()):
        file, chosen = text, ""
    if os.path.exists(file):
        label = printable(Path(file).as_posix())
        names = names_for(label, False)
        names = [names[0], f"{names[0]}:{chosen}", f"{label}:{chosen}"] if chosen else names
        return [File(Path(file), label, names, chosen or None)]
    if isinstance(source, str) and fold(source[:60]) in BOTS:
        return [resolve(source)]
    raise SetupError(
        f"There is no folder or file {quoted(text)}. Give one that is there, "
        f"or a house bot: {listed(BOTS, 'or')}."
    )


def entries_of(found: Iterable[File | Bot | type[Bot]]) -> Entries:
    """Read every file, and name every bot."""
    entries = Entries([], [], [])
    read: list[tuple[Entry, list[str], Reading | None]] = []
    others: list[File] = []
    for each in found:
        if not isinstance(each, File):
            read.append((entry := entry_of(each), [entry.name], None))
        elif is_code(each.path):
            read.append(_from_file(each))
        else:
            others.append(each)
    data = [path for *_, reading in read if reading for path in reading.data]
    for file in others:
        is_data = any(map(file.path.absolute().is_relative_to, data))
        if not is_data and (reason := why_not_code(file.path)):
            # The longer name, since its sender's bot may have the short one.
            entries.set_aside.append(SetAside(file.names[:2][-1], file.label, reason))
        else:
            entries.other_files.append(file.label)
    imported = {m.path for *_, r in read if r for m in r.program.neighbours.values()}
    bots = []
    for entry, names, reading in read:
        if reading and not reading.has_subclass and reading.program.main.path in imported:
            entries.other_files.append(entry.file or "")
        else:
            bots.append((entry, names))
    for (entry, _), name in zip(bots, distinct([names for _, names in bots]), strict=True):
        if entry.problem:
            entries.set_aside.append(SetAside(name, entry.file, entry.problem))
        else:
            entries.bots.append(replace(entry, name=name))
    return entries


def entry_of(bot: Bot | type[Bot]) -> Entry:
    """The entry of a bot that is already in this process."""
    name = name_of(bot)
    try:
        packed = pack(Entrant(name, bot))
    except ClueError as error:
        return Entry(name, problem=str(error))
    house = (bot if isinstance(bot, type) else type(bot)) in BOTS.values()
    return Entry(name, None, house, packed, blake2b(packed).hexdigest())


def _from_file(file: File) -> tuple[Entry, list[str], Reading | None]:
    entry = Entry(file.names[0], file.label)
    try:
        reading = read_program(file.path, file.chosen)
    except ClueError as error:
        return replace(entry, problem=str(error)), file.names, None
    packed, folder = pickle.dumps(reading.program), reading.data[0].parent if reading.data else ""
    entry = replace(entry, packed=packed, digest=reading.digest, folder=str(folder))
    return entry, file.names, reading
