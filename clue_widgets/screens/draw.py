"""The one function that turns a screen into a picture."""

from collections.abc import Collection

from ..render.markup import tag
from .game.draw import game_picture
from .game.state import Views
from .picture import Box, Picture, box, panel
from .puzzle.draw import puzzles_picture
from .real_table.draw import real_table_picture
from .start import start_picture
from .state import Screen


def draw(screen: Screen, views: Views, revision: int, missing: Collection[str] = ()) -> Box:
    """The picture of a screen, given its first game's views, revision and missing bots' seats."""
    if screen.showing == "game":
        body = game_picture(screen.games, views, revision, screen.overlay, screen.refusal, missing)
    elif screen.showing == "real table":
        body = real_table_picture(screen.real_table, screen.overlay == "menu", screen.refusal)
    elif screen.showing == "puzzle":
        body = puzzles_picture(
            screen.puzzles, screen.start, screen.overlay == "menu", screen.refusal
        )
    else:
        body = start_picture(screen.start, screen.refusal, bool(screen.games))
    return with_alert(body, screen.alert)


def with_alert(body: Picture | None, alert: str) -> Box:
    """A picture with a message over it."""
    dismiss = tag("button.close", "Dismiss", data_do="dismiss", data_reveal=True)
    return box("app", panel("error", alert and (tag("p", alert), dismiss), role="alert"), body)
