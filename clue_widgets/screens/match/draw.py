"""The picture of a match on one device."""

from msgspec.structs import replace

from ...model.view import View
from ...render.markup import Html, tag
from ...session.match.names import spaced
from ...session.match.view import MatchView
from ..game.past import in_replay, review_picture, seat_choice
from ..game.viewer import view_on_show
from ..parts import menu, overlay
from ..picture import Box, Button, Panel, box, panel
from ..play.layout import TRAVEL_SECONDS, Surroundings, play_overlay, play_picture
from ..play.prompt import Mover
from .invite import Invite, invitation
from .lobby import lobby_picture
from .seats import role, seats_in_play
from .state import MatchScreen, allowed_levels, as_open_game
from .status import ended, waiting


def draw_match(screen: MatchScreen, match: MatchView, invite: Invite, table_view: bool) -> Box:
    """The lobby or the game. A `table_view` is for all to see, and offers no seat."""
    if match.view:
        body = _game(screen, match, match.view, invite, table_view)
    else:
        body = lobby_picture(screen, match, invite, table_view)
    return box("app", panel("alerting", _alert(screen, match)), body)


def page_title(match: MatchView) -> str:
    """What the browser's tab says."""
    if not (match.must_act and match.view):
        return f"Clue {spaced(match.code)}"
    return f"● {'Your turn' if _is_own_turn(match.view) else 'Show a card'} – Clue"


def _is_own_turn(view: View) -> bool:
    return view.current == view.seat


def _alert(screen: MatchScreen, match: MatchView) -> Html | None:
    """A page glows and chimes when this appears, and not again for each step of one turn."""
    if not (match.must_act and match.view):
        return None
    key = f"{match.first_revision}/{match.view.turn}"
    return tag("i", data_key=key, data_alert="quiet" if screen.quiet else "loud")


def _game(
    screen: MatchScreen, match: MatchView, view: View, invite: Invite, table_view: bool
) -> Box:
    sheet, has_sheet = screen.sheet, bool(match.mine or screen.public_sheet)
    around = Surroundings(
        {seat.character: role(seat, match) for seat in match.seats},
        tools=[Button(name, f"overlay:{name.lower()}") for name in ("Seats", "Menu", "Rules")],
        refusal=screen.refusal or match.trouble,
        travel=TRAVEL_SECONDS,
        projector=not match.mine,
        levels=allowed_levels(match) if has_sheet else (),
        away=[seat.character for seat in match.seats if seat.away and not seat.bot],
        title=f"Table {match.table}" if match.table else "Clue",
    )
    if match.finished:
        game, views = as_open_game(screen, match, match.finished)
        if game.mode == "review":
            return review_picture(game)
        if game.mode == "replay":
            view = view_on_show(game, views)
            around = in_replay(
                game, view, around._replace(tray=[seat_choice(game.players, game.seat)])
            )
        else:
            around = around._replace(prompt=ended(match, view, table_view))
        sheet = replace(sheet, guesses=game.final_guesses()) if view.is_over else sheet
    elif view.is_over:
        around = around._replace(prompt=ended(match, view, table_view))
    elif not match.must_act:
        around = around._replace(prompt=waiting(screen, match, view, table_view))
    sheet = sheet if has_sheet else replace(sheet, selected=None)
    over = _overlay(screen, match, invite) or play_overlay(screen.overlay, view, sheet)
    mover = Mover(view, match.revision, screen.form, match.settings.hints)
    return play_picture(mover, sheet, around._replace(overlay=over))


def _overlay(screen: MatchScreen, match: MatchView, invite: Invite) -> Panel | None:
    match screen.overlay:
        case "menu":
            return overlay("Menu", menu(_commands(screen, match)))
        case "seats":
            return overlay("Seats", seats_in_play(match, screen.rival, invite))
        case "invite":
            return overlay("The link to this table", invitation(invite))
    return None


def _commands(screen: MatchScreen, match: MatchView) -> dict[str, str]:
    sound = f"Turn sound and vibration {'on' if screen.quiet else 'off'}"
    public = f"{'Hide' if screen.public_sheet else 'Show'} the spectator’s sheet"
    commands = [
        ("Link and table view", "overlay:invite", not match.table),
        (sound, "toggle:quiet", match.mine),
        (public, "toggle:public_sheet", not match.mine),
        ("Download my case notes", "download:notes", match.mine),
        ("Download the game", "download:game", match.finished),
        ("Download the previous game", "download:previous", match.previous),
        ("Rematch with other seats or rules", "rematch:lobby", match.may_rematch),
    ]
    return {label: do for label, do, offered in commands if offered}
