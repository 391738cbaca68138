"""What a Game hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from . import prose
from .cards import Hand, Triple
from .drawable import Drawable
from .events import Event
from .view import View


@dataclass(frozen=True, repr=False)
class Result(Drawable):
    """What the table saw happen in one call, and the spectator's view afterwards."""

    events: tuple[Event, ...]
    view: View

    def __repr__(self) -> str:
        told = [prose.tell(event, self.view.deck) for event in self.events]
        return "\n".join([*told, prose.headline(self.view)])


@dataclass(frozen=True)
class Secrets(Drawable):
    """The envelope, every hand, and the seed that dealt them."""

    envelope: Triple
    hands: Mapping[str, Hand]
    face_up: Hand
    seed: int
    face_down: Hand = field(default_factory=Hand)
    """In the order of `view.face_down_rooms`."""
