"""The mistakes that can be read off a bot's class, without playing it."""

import difflib
import inspect
from collections.abc import Iterable, Iterator

from ..bots import Bot

METHODS = ("choose", "move", "suggest", "show", "call", "accuse")


def bad_signatures(bot: Bot | type[Bot], methods: Iterable[str] = METHODS) -> Iterator[str]:
    """What would keep the game from creating this bot, or from calling these methods."""
    kind = bot if isinstance(bot, type) else type(bot)
    if isinstance(bot, type):
        try:
            inspect.signature(bot).bind()
        except TypeError:
            yield f"Its __init__ needs arguments. Give them defaults, or use {kind.__name__}(...)."
    for name in methods:
        method = inspect.getattr_static(kind, name)
        wanted = list(inspect.signature(getattr(Bot, name)).parameters)
        advice = f"Write def {name}({', '.join(wanted)})."
        if not callable(getattr(kind, name)):
            yield f"{name} must be a method. {advice}"
        elif inspect.isfunction(method):
            try:
                inspect.signature(method).bind(*wanted)
            except TypeError:
                given = ", ".join(inspect.signature(method).parameters)
                yield f"{name}({given}) has the wrong parameters. {advice}"


def misspelt(kind: type[Bot]) -> Iterator[str]:
    """Methods that nothing calls, and whose names are close to one that the game would."""
    own = vars(kind)
    functions = {name: value for name, value in own.items() if inspect.isfunction(value)}
    used = {name for function in functions.values() for name in function.__code__.co_names}
    for name in functions:
        if name not in used and not any(hasattr(base, name) for base in kind.__bases__):
            for meant in difflib.get_close_matches(name.lower(), METHODS, n=1, cutoff=0.7):
                if meant not in own:
                    yield f"The game never calls {name}(). Did you mean {meant}()?"
