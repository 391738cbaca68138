"""All that one device may know of a match."""

from collections.abc import Container
from typing import NamedTuple

from msgspec import Struct

from ...model.options import Rules
from ...model.view import View, sealed
from ..game import Game, record_of
from ..history import GameRecord
from .record import MatchRecord, Settings


class Occupant(NamedTuple):
    """Who has a seat, as everyone may know it."""

    character: str
    name: str
    bot: str
    away: bool
    moving: bool
    """Whether the seat awaits its person's new device."""
    pin: str
    """What that device must give. Only the opener and the seat's present device are told."""
    opener: bool
    is_free: bool


class MatchView(Struct, frozen=True):
    """Like a View, it is built from permitted facts. It has no token, and no seed until the end."""

    code: str
    rules: Rules
    settings: Settings
    seats: tuple[Occupant, ...]
    mine: Occupant | None
    is_opener: bool
    starts_when_full: bool
    deal_was_chosen: bool
    may_rearrange: bool
    """Whether this device can change the rules and the number of seats in the lobby."""
    first_revision: int
    revision: int
    view: View | None
    """Of this device's seat, or else the spectator's. None in the lobby."""
    finished: GameRecord | None
    """The whole game, once it is over and its solution may be seen."""
    previous: str
    """The code of the game before."""
    trouble: str
    """Why the game is held up, if it is."""
    table: int
    """Its number among a class's tables, or else 0."""

    @property
    def must_act(self) -> bool:
        """Whether the game is waiting for this device."""
        return bool(self.view and self.view.legal_actions and self.mine and not self.mine.bot)

    @property
    def may_rematch(self) -> bool:
        """Whether this device can deal again."""
        return bool(self.finished and self.is_opener and not self.table)


def view_of_match(
    match: MatchRecord, game: Game | None, device: str | None, present: Container[str], trouble: str
) -> MatchView:
    """What a device may know. With None, it is the table view's: public facts only."""
    seats = tuple(
        Occupant(
            player,
            seat.name,
            seat.bot,
            away=bool(seat.name) and seat.device not in present,
            moving=bool(seat.pin),
            pin=seat.pin if device in (match.opener, seat.device) else "",
            opener=seat.device == match.opener,
            is_free=seat.is_free,
        )
        for player, seat in zip(match.players, match.seats, strict=True)
    )
    place = match.seat_of(device) if device else None
    mine = None if place is None else seats[place]
    view = game.view(mine.character if mine else None) if game else None
    return MatchView(
        match.code,
        match.rules,
        match.settings,
        seats,
        mine,
        is_opener=device == match.opener,
        starts_when_full=match.starts_when_full,
        deal_was_chosen=match.chosen_seed is not None or bool(match.chosen_deal),
        may_rearrange=device == match.opener and not match.chosen_deal,
        first_revision=match.first_revision,
        revision=match.first_revision + (len(game.history) if game else 0),
        view=sealed(view) if view and match.is_sealed else view,
        finished=record_of(game) if game and game.is_over and not match.is_sealed else None,
        previous=match.previous,
        trouble=trouble,
        table=match.table,
    )
