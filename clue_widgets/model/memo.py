"""Small caches, sized for one screen or one table of bots.

A server has many of each, which would evict one another's entries and share objects across
threads. So it runs each in a context with caches of its own.
"""

from collections.abc import Callable
from contextvars import Context, ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SHARED: dict[object, Any] = {}
_caches = ContextVar("caches", default=_SHARED)


def recent(size: int, own_size: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, with one more cache for each context from `own_caches`.

    Those are many, so for large values they can have a smaller `own_size`.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function, updated=())
        def cached(*arguments: P.args, **options: P.kwargs) -> T:
            caches = _caches.get()
            if function not in caches:
                most = size if caches is _SHARED else own_size or size
                caches[function] = lru_cache(most)(function)
            result: T = caches[function](*arguments, **options)
            return result

        return cached

    return decorate


def own_caches() -> Context:
    """A context whose `recent` caches start empty, and go when it does."""
    context = Context()
    context.run(_caches.set, {})
    return context
