"""The record of a game as HTML."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby

from ..model import events
from ..model.prose import tell
from .cards import badge
from .markup import Html, tag

_MINOR = (events.Began, events.Rolled, events.Moved, events.Stayed)
_PRIVATE = (events.ShowedCard, events.Looked)


def log(
    record: Iterable[events.Event],
    me: str | None = None,
    cited: Collection[int] = (),
    newest_first: bool = False,
) -> Html:
    """Events grouped by turn. The `cited` turns are highlighted."""
    turns = [
        _turn(tuple(happenings), me, turn in cited)
        for turn, happenings in groupby(record, lambda event: event.turn)
    ]
    return tag("ol.log", reversed(turns) if newest_first else turns)


@lru_cache(maxsize=256)
def _turn(happenings: tuple[events.Event, ...], me: str | None, cited: bool) -> Html:
    def sentence(event: events.Event) -> tuple[Html, str]:
        tone = "minor" if isinstance(event, _MINOR) else ""
        tone = "private" if isinstance(event, _PRIVATE) else tone
        return tag(f"span.{tone}", tell(event, me)), " "

    first = happenings[0]
    return tag(
        f"li.{'cited' if cited else ''}",
        tag("span.turn", f"{first.turn}", title=f"Turn {first.turn}"),
        " ",
        badge(first.player),
        " ",
        tag("div", map(sentence, happenings)),
        data_reveal="within" if cited else None,
    )
