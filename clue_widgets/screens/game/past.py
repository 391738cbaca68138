"""Looking back at a game: its replay and its review."""

from collections.abc import Sequence

from ...model.errors import ClueError
from ...model.memo import recent
from ...model.prose import headline, tell
from ...model.view import View
from ...render.markup import Html, tag
from ...render.sheet import Spot
from ...session.analysis import Analysis
from ...session.history import GameRecord
from ...session.review import review_page
from ..parts import bar
from ..picture import Box, Button, Field, Picture, box, panel
from ..play.layout import Surroundings
from ..play.news import news
from ..play.prompt import Prompt
from ..sheet.state import PENCIL_LEVELS
from .state import OpenGame, timeline_of

LOOK_BACK = (Button("Review", "review"), Button("Replay", "replay"))

_REPLAY_SECONDS = 0.25
_BACK = Button("Back to the game", "resume", "primary")


def seat_choice(players: Sequence[str], seat: str | None) -> Field:
    """The choice of whose view is shown."""
    seats = {"": "The spectator"} | {player: player for player in players}
    return Field("list", "Seen by", "seat", seat or "", seats)


def in_replay(game: OpenGame, view: View, around: Surroundings, *controls: Button) -> Surroundings:
    """The surroundings with the timeline, and what happened at its moment."""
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
    detail = " ".join(tell(event, view.deck, view.seat) for event in fresh) or headline(view)
    prompt = Prompt(title, detail, [*controls, _BACK], news(view))
    return around._replace(prompt=prompt, tray=tray, before=before, travel=_REPLAY_SECONDS)


def review_picture(game: OpenGame) -> Box:
    """The review of a finished game, for one player."""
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
