"""One game that is open on this device, and all about how it is being shown."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ...model.memo import recent
from ...model.view import View
from ...rules.setup import piles_of
from ...session.driver import Speed
from ...session.history import GameRecord, Timeline
from ..parts import Value
from ..play.form import MoveForm
from ..sheet.guesses import Guess, settled
from ..sheet.state import Level, Sheet

Views: TypeAlias = Mapping[str | None, View]
"""What each seat that a screen holds may know now. The spectator's is under None."""

timeline_of = recent(1)(Timeline)


class OpenGame(Value, frozen=True):
    """A game, who plays it by clicking, and where they were."""

    record: GameRecord
    humans: tuple[str, ...]
    number: int = 0
    """Tells it from the screen's other games."""
    original: int | None = None
    """The number of the game that it branched from."""
    mode: Literal["play", "replay", "review"] = "play"
    speed: Speed = "normal"
    projector: bool = False
    sheet: Sheet = Sheet()
    form: MoveForm = MoveForm()
    seat: str | None = None
    """Whose knowledge the projector or the replay is asked for. None is the spectator."""
    revealed: tuple[str, ...] = ()
    """The rivals whose cards someone has agreed to see before the end."""
    moment: int = 0
    """In a replay, how many actions have been played."""
    level_in_play: Level | None = None
    """The sheet's level to go back to, if the replay changed it."""
    reviewed: str | None = None
    at_screen: str | None = None
    """Which of several humans has asked to see their cards."""
    read: tuple[int, ...] = ()
    """How many events each of several humans has had time to read."""

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table."""
        return self.record.setup.players

    @property
    def own_seat(self) -> str | None:
        """The seat that whoever is at the screen may always see: the only human's, if any."""
        return self.humans[0] if len(self.humans) == 1 else None

    @property
    def chooses_seat(self) -> bool:
        """Whether `seat` decides whose view is shown."""
        return self.projector or self.mode == "replay"

    @property
    def held_seats(self) -> set[str | None]:
        """The seats whose views this screen needs."""
        return {None, self.seat, *self.humans}

    def paced(self, speed: Speed) -> "OpenGame":
        """At this speed, unless a seat has neither a human nor a bot: cells are playing it."""
        manned = {*self.humans, *self.record.bots} == set(self.players)
        return replace(self, speed=speed if manned else "paused")

    def seen_by(self, seat: str | None) -> "OpenGame":
        """With a seat chosen, and its cards no longer a secret."""
        return replace(self, seat=seat, revealed=(seat,) if seat else ())

    def in_play(self) -> "OpenGame":
        """Out of any replay or review."""
        sheet = replace(self.sheet, level=self.level_in_play or self.sheet.level, selected=None)
        game = replace(self, mode="play", moment=0, reviewed=None, level_in_play=None, sheet=sheet)
        return game if self.projector else game.seen_by(None)

    def final_guesses(self) -> tuple[Guess, ...]:
        """The guesses, settled by the deal itself. For a game that is over."""
        hands, guesses = piles_of(self.record.setup), self.sheet.guesses
        return settled(guesses, {(g.card, g.holder): g.card in hands[g.holder] for g in guesses})


def opened(record: GameRecord, projector: bool = False) -> OpenGame:
    """A game in which the humans have the seats without a bot. A projector starts paused."""
    game = OpenGame(record, tuple(p for p in record.setup.players if p not in record.bots))
    return replace(game, projector=True, speed="paused", sheet=Sheet("odds")) if projector else game
