"""What a request does to a match's record. Nothing here changes in place."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import asdict, replace

from ...bots import make_bot
from ...model.cards import spellings
from ...model.errors import MatchError
from ...model.names import counted, look_up
from ...model.options import Rules, deck_of
from ...rules.setup import characters, seat_players
from ..schema import SavedRules
from . import requests
from .deal import SeatedDeal, by_player, by_seat
from .names import checked_name, digits_in, name_key, new_pin, place_of
from .record import MatchRecord, SeatRecord, Settings

MOST_CARDS = 40
"""A larger deck would have too many accusations to list without holding up other tables."""
_FOR_ANYONE = requests.Sit | requests.Claim | requests.MoveSeat | requests.Leave


class Ending(NamedTuple):
    """A game that has finished."""

    code: str
    revision: int


def opened(
    opener: str,
    saved: SavedRules,
    players: Sequence[str],
    bots: Sequence[str],
    settings: Settings,
    deal: SeatedDeal = (),
) -> MatchRecord:
    """A match in its lobby, as yet without a code. Each of `bots` is a name, or empty."""
    rules = playable(saved, len(players))
    if len(bots) != len(players):
        raise MatchError(f"List a bot or None for each of the {len(players)} seats.")
    players = seat_players(players, rules)
    deal = by_seat(by_player(deal, players), players, rules)
    places = map(characters(rules).index, players)
    seats = (SeatRecord(place, bot=_bot(bot)) for place, bot in zip(places, bots, strict=True))
    return MatchRecord("", opener, saved, tuple(seats), settings, chosen_deal=deal)


def changed(
    match: MatchRecord, device: str, request: requests.Change, ending: Ending | None, seed: int
) -> MatchRecord:
    """The match after a request. `seed` deals any game that the opener has not chosen."""
    if match.classroom and isinstance(request, requests.MoveSeat | requests.Rematch):
        raise MatchError("This table belongs to a class. Its teacher can seat the class again.")
    if not (isinstance(request, _FOR_ANYONE) or _is_back(match, device, request)):
        _check_opener(match, device)
    return started_if_full(_applied(match, device, request, ending, seed), seed)


def started_if_full(match: MatchRecord, seed: int) -> MatchRecord:
    """A match that a program has opened has no Start button, so it starts by itself."""
    waits = match.seed is not None or any(seat.is_free for seat in match.seats)
    return _dealt(match, seed) if match.starts_when_full and not waits else match


def _applied(
    match: MatchRecord, device: str, request: requests.Change, ending: Ending | None, seed: int
) -> MatchRecord:
    match request:
        case requests.Sit():
            return _seated(match, device, checked_name(request.name), request.character)
        case requests.Claim():
            return _claimed(match, device, digits_in(request.pin))
        case requests.Leave():
            place = match.seat_of(device)
            return match if place is None else _freed(match, place)
        case requests.Remove():
            return _freed(match, _place(match, request.seat))
        case requests.Resize():
            return _resized(_changeable(match), request.size)
        case requests.SetRules():
            return _with_rules(_changeable(match), request.rules)
        case requests.Configure():
            given = {name: value for name, value in asdict(request).items() if value is not None}
            return replace(match, settings=replace(match.settings, **given))
        case requests.SetBot():
            place = _place(match, request.seat)
            if not (request.bot or match.seats[place].name or match.seed is None):
                raise MatchError(f"{match.players[place]} is a bot, with nobody to take it back.")
            return with_seat(match, place, replace(match.seats[place], bot=_bot(request.bot)))
        case requests.MoveSeat():
            place = _place(match, request.seat)
            if (seat := match.seats[place]).device != device:
                _check_opener(match, device)
            if not seat.name:
                raise MatchError(f"No person plays {match.players[place]}, so there is no device.")
            pin = "" if request.cancel else seat.pin or new_pin()
            return with_seat(match, place, replace(seat, pin=pin))
        case requests.Start():
            bot = _bot(request.bot or "novice")
            seats = tuple(replace(s, bot=bot) if s.is_free else s for s in match.seats)
            return _dealt(replace(_in_lobby(match), seats=seats), seed)
        case requests.Rematch():
            if not ending:
                raise MatchError("A rematch must wait until this game is over.")
            after = replace(match, previous=ending.code, first_revision=ending.revision + 1)
            after = replace(after, chosen_seed=None, chosen_deal=(), starts_when_full=False)
            return replace(after, seed=None if request.lobby else seed)
    assert_never(request)


def _is_back(match: MatchRecord, device: str, request: requests.Change) -> bool:
    """A teacher has many tables to watch, so a student may take their own seat back from a bot."""
    if not (match.classroom and isinstance(request, requests.SetBot)) or request.bot:
        return False
    return match.seat_of(device) == _place(match, request.seat)


def _dealt(match: MatchRecord, seed: int) -> MatchRecord:
    return replace(match, seed=seed if match.chosen_seed is None else match.chosen_seed)


def _seated(match: MatchRecord, device: str, name: str, character: str) -> MatchRecord:
    seats, held = list(match.seats), match.seat_of(device)
    namesake = next((i for i, s in enumerate(seats) if name_key(s.name) == name_key(name)), None)
    if held is not None:
        if held == namesake:
            return match
        raise MatchError(f"This device has a seat already, as {seats[held].name}.")
    if namesake is not None:
        raise MatchError(
            f"The name {seats[namesake].name} is taken at this table. Choose another or, if that "
            "is you, ask whoever opened the table to move your seat to this device."
        )
    if not (free := [place for place, seat in enumerate(seats) if seat.is_free]):
        raise MatchError(
            f"This table is full: all {len(seats)} seats are taken. You can watch it, or open "
            "another."
        )
    names, place = characters(match.rules), free[0]
    wanted = seats[place].character
    if character:
        wanted = names.index(
            look_up(character, spellings(names, deck_of(match.rules)), "character")
        )
    for other, seat in enumerate(match.seats):
        if seat.character == wanted and seat.name:
            raise MatchError(f"{seat.name} has taken {names[wanted]}. Choose another character.")
        if seat.character == wanted and seat.bot:
            seats[other] = replace(seat, character=seats[place].character)
        elif seat.character == wanted:
            place = other
    seats[place] = SeatRecord(wanted, name, device)
    return replace(match, seats=tuple(seats))


def _claimed(match: MatchRecord, device: str, pin: str) -> MatchRecord:
    if match.seat_of(device) is not None:
        return match
    for place, seat in enumerate(match.seats):
        if seat.pin and seat.pin == pin:
            opener = device if seat.device == match.opener else match.opener
            moved = replace(seat, device=device, pin="")
            return with_seat(replace(match, opener=opener), place, moved)
    raise MatchError("No seat is being moved with that PIN. Check it on the device that shows it.")


def _check_opener(match: MatchRecord, device: str) -> None:
    if device != match.opener:
        raise MatchError("Only whoever opened this table can do that.")


def _with_rules(match: MatchRecord, saved: SavedRules) -> MatchRecord:
    """A seat whose character the new edition lacks gets one that is free."""
    offered = range(len(characters(playable(saved, len(match.seats)))))
    free = (c for c in offered if all(seat.character != c for seat in match.seats))
    seats = (s if s.character in offered else replace(s, character=next(free)) for s in match.seats)
    return replace(match, saved_rules=saved, seats=tuple(seats))


def _resized(match: MatchRecord, size: int) -> MatchRecord:
    seat_players(size, match.rules)
    if size < (people := sum(bool(seat.name) for seat in match.seats)):
        raise MatchError(f"People have taken {counted(people, 'seat')}. Remove someone first.")
    taken = {seat.character for seat in match.seats}
    spare = (SeatRecord(c) for c in range(len(characters(match.rules))) if c not in taken)
    seats = [*match.seats, *spare]
    kept = sorted(seats, key=lambda seat: (not seat.name, not seat.bot))[:size]
    return replace(match, seats=tuple(seat for seat in seats if seat in kept))


def _freed(match: MatchRecord, place: int) -> MatchRecord:
    return with_seat(_in_lobby(match), place, SeatRecord(match.seats[place].character))


def with_seat(match: MatchRecord, place: int, seat: SeatRecord) -> MatchRecord:
    """With one seat changed."""
    return replace(match, seats=(*match.seats[:place], seat, *match.seats[place + 1 :]))


def _in_lobby(match: MatchRecord) -> MatchRecord:
    if match.seed is not None:
        raise MatchError("The cards are dealt, so it is too late for that.")
    return match


def _changeable(match: MatchRecord) -> MatchRecord:
    if _in_lobby(match).chosen_deal:
        raise MatchError("The deal was chosen for these seats and rules, so they stay as they are.")
    return match


def _place(match: MatchRecord, seat: str) -> int:
    return place_of(seat, match.players, [each.name for each in match.seats])


def _bot(name: str) -> str:
    return name and make_bot(name).name


def playable(saved: SavedRules, seats: int) -> Rules:
    """The rules, if a server will run them for so many seats."""
    if saved.deck and (cards := sum(map(len, saved.deck))) > MOST_CARDS:
        raise MatchError(f"A match takes up to {MOST_CARDS} cards, and this deck has {cards:,}.")
    seat_players(seats, rules := saved.rules())
    return rules
