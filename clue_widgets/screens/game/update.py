"""What an intent does to an open game, and the games that can follow from it."""

from typing import cast

from msgspec.structs import replace

from ...rules.luck import seeded
from ...rules.setup import dealt
from ...session.driver import Speed
from ...session.history import GameRecord
from ..picture import Intent
from ..play import form
from ..sheet import state as sheet
from .state import OpenGame, Views, opened
from .viewer import arrived, handed_over, has_read, view_on_show, viewer

_GUESSES_CARRIED = 100


def update_game(game: OpenGame, intent: Intent, views: Views) -> tuple[OpenGame, form.Act | None]:
    """The game after an intent, and any action that its seat is to play."""
    verb = intent.do.partition(":")[0]
    if verb in sheet.VERBS:
        changed = sheet.update_sheet(game.sheet, intent, view_on_show(game, views))
        in_play = None if verb == "level" else game.level_in_play
        return replace(game, sheet=changed, level_in_play=in_play), None
    if verb not in form.VERBS:
        return _shown_as_asked(game, intent, views), None
    result = form.update_form(game.form, intent, view_on_show(game, views))
    if isinstance(result, form.Act):
        return _unselected(has_read(game, views)), result
    return replace(game, form=result), None


def followed(game: OpenGame, record: GameRecord, speed: Speed, views: Views) -> OpenGame:
    """The game as its seats now have it."""
    if record == game.record:
        record = game.record
    elif len(record.played) != len(game.record.played):
        # An explanation that was left open would cover the envelope.
        game = replace(_unselected(game) if views[None].is_over else game, form=form.MoveForm())
    return handed_over(replace(game, record=record, speed=speed), views)


def _shown_as_asked(game: OpenGame, intent: Intent, views: Views) -> OpenGame:
    match intent.do.split(":"):
        case ["speed"]:
            return replace(game, speed=cast(Speed, intent.value))
        case ["seat"]:
            return _unselected(replace(game, seat=intent.value or None))
        case ["reveal"] if game.seat:
            return _unselected(replace(game, revealed=(*game.revealed, game.seat)))
        case ["arrive", _]:
            return arrived(game, views)
        case ["done"]:
            return has_read(game, views)
        case ["projector"]:
            game = replace(game.in_play(), projector=not game.projector, at_screen=None)
            if game.sheet.level == "ask":
                game = replace(game, sheet=replace(game.sheet, level="logic"))
            return game.seen_by(None).paced("paused" if game.projector else "normal")
        case ["replay"]:
            seat = viewer(game, views)
            return replaying(game if game.projector else game.seen_by(seat))
        case ["moment", *given] if (moment := "".join(given) or intent.value).isdecimal():
            return replace(game, moment=min(int(moment[:9]), len(game.record.played)))
        case ["review"]:
            player = intent.value or [*game.humans, views[None].winner or game.players[0]][0]
            return replace(game.in_play(), mode="review", reviewed=player)
        case ["resume"]:
            return game.in_play()
        case ["close"] | ["overlay", _]:
            return _unselected(game)
    return game


def _unselected(game: OpenGame) -> OpenGame:
    return replace(game, sheet=replace(game.sheet, selected=None))


def replaying(game: OpenGame) -> OpenGame:
    """At the start of its replay. Pencil marks do not change with time, so logic stands in."""
    game = _unselected(replace(game, mode="replay", moment=0, reviewed=None))
    if game.sheet.level not in sheet.PENCIL_LEVELS:
        return game
    return replace(game, sheet=replace(game.sheet, level="logic"), level_in_play=game.sheet.level)


def branched(game: OpenGame, views: Views) -> OpenGame:
    """A game that goes on from the moment of a replay, with the same marks and guesses."""
    return replace(_successor(game, game.record.until(game.moment), views), original=game.number)


def dealt_again(game: OpenGame, views: Views, seed: int) -> OpenGame:
    """Another deal at the same table. A class keeps its running score."""
    setup = dealt(game.players, game.record.setup.rules, seeded(seed))
    carried = [replace(guess, evidence=None) for guess in game.final_guesses()[-_GUESSES_CARRIED:]]
    again = _successor(game, GameRecord(setup, (), seed, game.record.bots), views)
    return replace(again, sheet=sheet.Sheet(again.sheet.level, guesses=tuple(carried)))


def _successor(game: OpenGame, record: GameRecord, views: Views) -> OpenGame:
    kept = OpenGame(record, game.humans, projector=game.projector, sheet=game.in_play().sheet)
    return kept.seen_by(viewer(game, views) if game.projector else None).paced(game.speed)


def shared_deal(game: OpenGame) -> OpenGame:
    """A game that the receiver of a link can play from the start."""
    record = game.record.until(0)
    return opened(record if game.humans else record.without_bot(record.setup.first))


def shared_position(game: OpenGame, views: Views) -> OpenGame:
    """The moment on show, as the same seat sees it, without later moves, marks or guesses."""
    seat, shared = viewer(game, views), opened(game.record)
    if game.mode == "replay":
        shared = replace(shared, record=game.record.until(game.moment), speed="paused")
        if not game.projector and seat != shared.own_seat:
            shared = replace(shared, mode="replay", moment=game.moment)
    else:
        read = game.read if shared.humans == game.humans else ()
        shared = replace(shared, speed=game.speed, read=read)
    level = (game if shared.mode == "replay" else game.in_play()).sheet.level
    shared = replace(shared, projector=game.projector, sheet=sheet.Sheet(level))
    return shared.seen_by(seat if shared.chooses_seat else None)
