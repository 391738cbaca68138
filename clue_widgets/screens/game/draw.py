"""The picture of an open game: in play, in a replay, or reviewed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ...model.cards import full_name
from ...model.errors import ClueError
from ...model.memo import recent
from ...model.prose import headline, tell
from ...model.view import View
from ...render.markup import Html, tag
from ...render.sheet import Spot
from ...render.summary import rules_summary
from ...session.analysis import Analysis
from ...session.driver import SPEEDS
from ...session.history import GameRecord
from ...session.review import review_page
from ..parts import bar, menu, overlay
from ..picture import Box, Button, Field, Panel, Picture, box, panel
from ..play.layout import Surroundings, play_picture
from ..play.news import news
from ..play.prompt import Mover, Prompt, onlooker
from ..sheet.guesses import calibration, scored
from ..sheet.state import PENCIL_LEVELS, Sheet
from .state import OpenGame, Views, timeline_of
from .viewer import awaited, interruption, needs_human, view_on_show

_TRAVEL_SECONDS, _REPLAY_SECONDS = 0.5, 0.25
_BACK = Button("Back to the game", "resume", "primary")


def game_picture(
    games: Sequence[OpenGame], views: Views, revision: int, over: str, refusal: str
) -> Box:
    """The first of these games, with the overlay that is named `over` it."""
    game = games[0]
    if game.mode == "review" and views[None].is_over:
        return _review(game)
    view = view_on_show(game, views)
    sheet = replace(game.sheet, guesses=game.final_guesses()) if view.is_over else game.sheet
    speeds: dict[str, str] = {speed: speed.capitalize() for speed in SPEEDS}
    seats = {"": "The spectator"} | {player: player for player in game.players}
    around = Surroundings(
        dict.fromkeys(game.players, "bot")
        | dict(game.record.bots)
        | dict.fromkeys(game.humans, "you" if game.own_seat else "human"),
        tools=[
            Field("list", "Bots", None if game.mode == "replay" else "speed", game.speed, speeds),
            Button("Menu", "overlay:menu"),
            Button("Rules", "overlay:rules"),
        ],
        tray=[Field("list", "Seen by", "seat", game.seat or "", seats)] * game.chooses_seat,
        overlay=_overlay(over, games, view, sheet),
        refusal=refusal,
        travel=_TRAVEL_SECONDS * min(SPEEDS[game.speed], 1),
        covered=bool(awaited(game, views)),
        projector=game.projector,
    )
    if game.mode == "replay":
        around = _replay(game, view, around)
    elif view.is_over:
        around = around._replace(prompt=_ending(game, view))
    elif not needs_human(game, views):
        step = [Button("Step", "step", "primary wide repeatable")] * (game.speed == "paused")
        around = around._replace(prompt=onlooker(view, view.seat in game.humans, *step))
    around = around._replace(prompt=interruption(game, views) or around.prompt)
    return play_picture(Mover(view, revision, game.form), sheet, around)


def _ending(game: OpenGame, view: View) -> Prompt:
    again = Button("Play again", "again", "primary wide")
    controls = [again, Button("Review", "review"), Button("Replay", "replay")]
    if (winner := view.winner) is None:
        return Prompt(
            "Nobody wins", "Everyone accused wrongly, so the murderer got away.", controls
        )
    if winner == game.own_seat:
        return Prompt("You win!", f"You solved the case in turn {view.turn}.", controls)
    detail = f"{winner} solved the case in turn {view.turn}."
    return Prompt(f"{full_name(winner)} wins", detail, controls)


def _replay(game: OpenGame, view: View, around: Surroundings) -> Surroundings:
    timeline, moment, last = timeline_of(game.record), game.moment, len(game.record.played)
    before = timeline.view(moment - 1, view.seat) if moment else None
    fresh = view.events[len(before.events) if before else 0 :]
    targets = {
        "« Turn": timeline.after_turn((before or view).turn - 1),
        "‹ Back": max(moment - 1, 0),
        "Next ›": min(moment + 1, last),
        "Turn »": timeline.after_turn(view.turn),
    }
    steps = (
        Button(label, None if to == moment else f"moment:{to}", "repeatable")
        for label, to in targets.items()
    )
    slider = Field("slider", "Timeline", "moment", str(moment), classes="timeline", last=last)
    tray: list[Picture] = [slider, box("stepper", *steps), *around.tray]
    title = f"Replay: turn {fresh[-1].turn if fresh else view.turn}, step {moment} of {last}"
    detail = " ".join(tell(event, view.seat) for event in fresh) or headline(view)
    controls = [Button("Play on from here", "branch")] * (not view.is_over) + [_BACK]
    prompt = Prompt(title, detail, controls, news(view))
    return around._replace(prompt=prompt, tray=tray, before=before, travel=_REPLAY_SECONDS)


def _overlay(name: str, games: Sequence[OpenGame], view: View, sheet: Sheet) -> Panel | None:
    match name:
        case "menu":
            guessed = any(guess.seat == view.seat for guess in sheet.guesses)
            return overlay("Menu", menu(_commands(games, guessed)))
        case "rules":
            return overlay("How to play", rules_summary(view.rules))
        case "calibration" if guesses := scored(sheet.guesses, view.notes):
            return overlay("Calibration", calibration(guesses))
    return None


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


def _review(game: OpenGame) -> Box:
    player = game.reviewed or game.players[0]
    marks = tuple(game.sheet.marks_of(player).items())
    kept_a_sheet = marks or (player in game.humans and game.sheet.level in PENCIL_LEVELS)
    players = Field("list", "For", "review", player, {each: each for each in game.players})
    return box(
        "reviewing",
        bar("Review", players, Button("Replay", "replay"), _BACK),
        panel("report", _report(game.record, player, marks if kept_a_sheet else None)),
        projector=game.projector,
    )


@recent(1)
def _report(record: GameRecord, player: str, marks: tuple[tuple[Spot, str], ...] | None) -> Html:
    try:
        return review_page(Analysis(record, player, None if marks is None else dict(marks)))
    except ClueError as error:
        return tag("p.refusal", f"This game cannot be reviewed. {error}")
