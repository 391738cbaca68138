"""The record of a game as HTML."""

from collections.abc import Collection, Sequence
from itertools import groupby, starmap

from ..model import events
from ..model.cards import Deck
from ..model.memo import recent
from ..model.prose import tell
from .cards import badge
from .markup import Html, tag

_MINOR = (events.Began, events.Rolled, events.Moved, events.Stayed)
_PRIVATE = (events.ShowedCard, events.Looked, events.Found)


def log(
    record: Sequence[events.Event],
    deck: Deck,
    me: str | None = None,
    cited: Collection[int] = (),
    fresh: int = 0,
    newest_first: bool = False,
) -> Html:
    """Events grouped by turn. The `cited` turns and the last `fresh` events are highlighted."""
    groups = [tuple(group) for _, group in groupby(record, lambda event: event.turn)]
    turns = [
        _turn(g, deck, me, g[0].turn in cited, fresh if g is groups[-1] else 0) for g in groups
    ]
    return tag("ol.log", reversed(turns) if newest_first else turns)


@recent(256)
def _turn(
    happenings: tuple[events.Event, ...], deck: Deck, me: str | None, cited: bool, fresh: int
) -> Html:
    def sentence(index: int, event: events.Event) -> tuple[Html, str]:
        tone = "minor" if isinstance(event, _MINOR) else ""
        tone = "private" if isinstance(event, _PRIVATE) else tone
        name = "mark" if index >= len(happenings) - fresh else "span"
        return tag(f"{name}.{tone}", tell(event, deck, me)), " "

    first = happenings[0]
    return tag(
        f"li.{'cited' if cited else ''}",
        tag("span.turn", f"{first.turn}", title=f"Turn {first.turn}"),
        " ",
        badge(first.player, deck),
        " ",
        tag("div", starmap(sentence, enumerate(happenings))),
        data_key=first.turn,
        data_reveal="within" if cited else None,
    )
