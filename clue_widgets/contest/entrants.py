"""Who takes part: a bot's name, class, instance or file, made ready for any number of games."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..bots import Bot, make_bot
from ..files.python import load_module, picked
from ..model.errors import SetupError
from ..model.names import quoted

BotSource: TypeAlias = str | Bot | type[Bot]
"""A built-in bot's name, "file.py:Class", a subclass of Bot, or an instance of one."""


class Entrant(NamedTuple):
    """A bot, and the name that its games are counted under."""

    name: str
    bot: Bot | type[Bot]


def fresh(bot: Bot | type[Bot]) -> Bot:
    """A player that has seen no game yet."""
    return bot() if isinstance(bot, type) else copy.deepcopy(bot)


def entrants_of(sources: Sequence[BotSource]) -> tuple[Entrant, ...]:
    """An entrant for each seat. Copies of one bot share a name, and different bots never do."""
    found = {source: resolve(source) for source in sources if isinstance(source, str)}
    entrants: list[Entrant] = []
    for source in sources:
        bot = found[source] if isinstance(source, str) else resolve(source)
        twin = next((other for other in entrants if _alike(other.bot, bot)), None)
        name, taken = name_of(bot), {other.name for other in entrants}
        names = (name, *(f"{name} {number}" for number in range(2, len(sources) + 2)))
        entrants.append(twin or Entrant(next(n for n in names if n not in taken), bot))
    return tuple(entrants)


def resolve(source: BotSource) -> Bot | type[Bot]:
    """The class or instance that is meant. No constructor of a user's is run."""
    if isinstance(source, str):
        path, _, name = source.rpartition(":")
        if source.endswith(".py"):
            return _from_file(Path(source), None)
        return _from_file(Path(path), name) if path.endswith(".py") else type(make_bot(source))
    return source if isinstance(source, type) and issubclass(source, Bot) else make_bot(source)


def name_of(bot: Bot | type[Bot]) -> str:
    """A bot's name, on one line and with no control characters."""
    kind = bot if isinstance(bot, type) else type(bot)
    name = bot.name if isinstance(bot.name, str) and bot.name.strip() else kind.__name__
    return quoted(" ".join(name.split()))[1:-1]


def _alike(one: Bot | type[Bot], other: Bot | type[Bot]) -> bool:
    def parts(bot: Bot | type[Bot]) -> tuple[type[Bot], object]:
        return (bot, {}) if isinstance(bot, type) else (type(bot), bot.__getstate__() or {})

    try:
        return one is other or parts(one) == parts(other)
    except ValueError:  # NumPy arrays among the settings have no plain equality.
        return False


def _from_file(path: Path, name: str | None) -> type[Bot]:
    if not path.is_file():
        raise SetupError(f"There is no file {quoted(str(path))}. Name a bot as file.py:Class.")
    module = load_module(path, SetupError)
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot)
    }
    own = [key for key, bot in bots.items() if bot.__module__ == module.__name__]
    if name in bots:
        return bots[name]
    if not own:
        raise SetupError(f"{path.name} defines no subclass of clue.Bot.")
    return bots[picked(path, name, own, "bot", SetupError)]
