"""The class's game on the projector, where a click on the sheet is a poll."""

from typing import get_args

from ...render.markup import tag
from ...session.classroom.record import GameLevel
from ...session.classroom.view import TeacherView
from ..game.past import seat_choice
from ..picture import Box, Button, box, panel
from ..play.form import MoveForm
from ..play.layout import TRAVEL_SECONDS, Surroundings, play_picture
from ..play.prompt import Mover, ending, onlooker
from ..sheet.state import Sheet
from .state import TeacherScreen


def game_picture(screen: TeacherScreen, view: TeacherView) -> Box:
    """The play screen as the class's seat knows it, or else how to get one."""
    if not (view.game and (seen := view.seen)):
        return _no_game()
    if seen.is_over:
        prompt = ending(seen, seen.seat, Button("New deal", "deal", "primary wide"))
    else:
        may_vote = seen.seat and seen.seat not in seen.out
        vote = Button("Vote on a suggestion", "vote" if may_vote else None, "primary wide")
        steps = (
            Button("Step", "step", "repeatable"),
            Button("Finish the turn", "turn", "repeatable"),
        )
        prompt = onlooker(seen, bool(seen.seat), vote, *steps)
    around = Surroundings(
        {player: "the class" if player == seen.seat else "bot" for player in seen.players},
        prompt,
        tools=[
            seat_choice(seen.players, seen.seat),
            *[Button("New deal…", "overlay:deal", "quiet")] * (not seen.is_over),
        ],
        travel=TRAVEL_SECONDS,
        projector=True,
        levels=get_args(GameLevel),
    )
    sheet = Sheet(view.game.level, selected=screen.selected)
    return play_picture(Mover(seen, len(seen.events), MoveForm()), sheet, around)


def _no_game() -> Box:
    words = (
        "The class takes one seat against two bots, and votes on each of its suggestions. Any cell "
        "of its sheet becomes a poll with one click.",
        "For another game, open it in the app’s projector mode, and choose “Take it to a live "
        "class” from the menu.",
    )
    return box(
        "scene-deal act",
        panel("heading-line", tag("h2", "The class plays a seat")),
        panel("setting", (tag("p", each) for each in words)),
        box("foot", Button("Deal", "deal", "primary")),
    )
