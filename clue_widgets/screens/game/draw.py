"""The picture of an open game: in play, in a replay, or reviewed."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ...model.view import View
from ...session.driver import SPEEDS
from ...session.history import GameRecord
from ...session.missing_bots import MissingBot
from ..parts import menu, overlay
from ..picture import Box, Button, Field, Panel
from ..play.layout import TRAVEL_SECONDS, Surroundings, play_overlay, play_picture
from ..play.prompt import Mover, ending, onlooker
from ..sheet.levels import LEVELS, PROJECTOR_LEVELS
from ..sheet.state import Sheet
from .past import LOOK_BACK, in_replay, review_picture, seat_choice
from .state import OpenGame, Views, timeline_of
from .viewer import awaited, interruption, needs_human, view_on_show


def game_picture(
    games: Sequence[OpenGame],
    views: Views,
    revision: int,
    over: str,
    refusal: str,
    missing: Collection[str],
) -> Box:
    """The first of these games, with the overlay that is named `over` it."""
    game = games[0]
    if game.mode == "review" and views[None].is_over:
        return review_picture(game)
    view = view_on_show(game, views)
    sheet = replace(game.sheet, guesses=game.final_guesses()) if view.is_over else game.sheet
    speeds: dict[str, str] = {speed: speed.capitalize() for speed in SPEEDS}
    around = Surroundings(
        dict.fromkeys(game.players, "bot")
        | dict(game.record.bots)
        | dict.fromkeys(missing if game.mode == "play" else (), MissingBot.name)
        | dict.fromkeys(game.humans, "you" if game.own_seat else "human"),
        tools=[
            Field("list", "Bots", None if game.mode == "replay" else "speed", game.speed, speeds),
            Button("Menu", "overlay:menu"),
            Button("Rules", "overlay:rules"),
        ],
        tray=[*[seat_choice(game.players, game.seat)] * game.chooses_seat, *_asking(game)],
        overlay=_overlay(over, games, view, sheet),
        refusal=refusal,
        travel=TRAVEL_SECONDS * min(SPEEDS[game.speed], 1),
        covered=bool(awaited(game, views)),
        projector=game.projector,
        levels=PROJECTOR_LEVELS if game.projector or sheet.level == "ask" else LEVELS,
    )
    if game.mode == "replay":
        branch = [Button("Play on from here", "branch")] * (not view.is_over)
        around = in_replay(game, view, around, *branch)
    elif view.is_over:
        again = Button("Play again", "again", "primary wide")
        around = around._replace(prompt=ending(view, game.own_seat, again, *LOOK_BACK))
    elif not needs_human(game, views):
        step = [Button("Step", "step", "primary wide repeatable")] * (game.speed == "paused")
        around = around._replace(prompt=onlooker(view, view.seat in game.humans, *step))
    around = around._replace(prompt=interruption(game, views) or around.prompt)
    return play_picture(Mover(view, revision, game.form), sheet, around)


def _asking(game: OpenGame) -> list[Button]:
    """It hides the odds first, so that the room sees no answer."""
    is_offered = game.projector and game.sheet.level != "ask"
    return [Button("Ask the class about a cell", "level:ask", "quiet")] * is_offered


def _overlay(name: str, games: Sequence[OpenGame], view: View, sheet: Sheet) -> Panel | None:
    if name != "menu":
        return play_overlay(name, view, sheet)
    guessed = any(guess.seat == view.seat for guess in sheet.guesses)
    return overlay("Menu", menu(_commands(games, guessed)))


def _commands(games: Sequence[OpenGame], guessed: bool) -> Mapping[str, str]:
    game, *others = games
    commands = {
        "New game": "go:start",
        "Replay this game": "replay",
        "Share this deal": "share:deal",
        "Share this position": "share:position",
        "Download the game": "download:game",
        "Open a saved game": "open",
        "Download my case notes": "download:notes",
        f"Projector mode {'off' if game.projector else 'on'}": "projector",
    }
    if game.projector:
        commands["Take it to a live class"] = "class"
    if guessed:
        commands["Calibration plot"] = "overlay:calibration"
    if game.original is not None:
        commands["Back to the original game"] = f"game:{game.original}"
    for place, other in enumerate((each for each in others if each.number != game.original), 1):
        commands[f"Earlier game {place}: {_progress(other.record)}"] = f"game:{other.number}"
    return commands


@lru_cache(maxsize=16)
def _progress(record: GameRecord) -> str:
    view = timeline_of(record).view(-1, None)
    return f"{'ended in' if view.is_over else 'at'} turn {view.turn}"
