"""Turns a bot into bytes that another process can load, even one that cannot import it."""

import functools
import io
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import cloudpickle

from ..bots import Bot
from ..model.errors import SetupError
from .entrants import Entrant

_CACHED_FUNCTION = type(functools.cache(len))


def pack(entrant: Entrant, *also: Bot | type[Bot]) -> bytes:
    """The bot with its code. `also` are bots inside it, whose code must travel as well."""
    modules = {module for bot in (entrant.bot, *also) for module in _own_modules(bot)}
    try:
        return _dumps(entrant.bot, modules)
    except Exception:
        # Something in its module cannot be copied, but the other side may be able to import it.
        try:
            return _dumps(entrant.bot, set())
        except Exception as error:
            raise SetupError(
                f"{entrant.name} cannot be sent to another process: {error}. Keep open files, "
                "widgets and the like out of the bot and the globals that it uses."
            ) from None


def _own_modules(bot: Bot | type[Bot]) -> set[ModuleType]:
    """The user's modules that define this bot and its base classes."""
    classes = (bot if isinstance(bot, type) else type(bot)).__mro__
    names = {each.__module__ for each in classes if issubclass(each, Bot)}
    return {sys.modules[n] for n in names & sys.modules.keys() if not n.startswith("clue_widgets.")}


def _dumps(bot: object, by_value: set[ModuleType]) -> bytes:
    registered = cloudpickle.list_registry_pickle_by_value()
    added = [module for module in by_value if module.__name__ not in registered]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        file = io.BytesIO()
        _Pickler(file).dump(bot)
        return file.getvalue()
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also copies `functools` caches, which cloudpickle looks up by name or refuses."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, functools.cached_property):
            return functools.cached_property, (obj.func,), {"attrname": obj.attrname}
        if isinstance(obj, _CACHED_FUNCTION):
            by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
            if obj.__module__ in by_value:
                return _cached, (obj.__wrapped__, obj.cache_parameters())
        reduced = super().reducer_override(obj)
        if isinstance(obj, type) and isinstance(reduced, tuple) and len(reduced) > 2:
            # By this name cloudpickle would find the user's own class, if it is loaded in the same
            # process, and overwrite its methods with the copies.
            make, (*arguments, name, extra), *state = reduced
            return make, (*arguments, f"copy of {name}", extra), *state
        return reduced


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
