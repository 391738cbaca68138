"""The picture of a match on one device."""

from msgspec.structs import replace

from ...model.names import listed
from ...model.view import View
from ...render.markup import Html, tag
from ...session.match.names import spaced
from ...session.match.view import MatchView, Occupant
from ..game.past import LOOK_BACK, in_replay, review_picture, seen_by
from ..game.viewer import view_on_show
from ..parts import menu, overlay
from ..picture import Box, Button, Panel, box, panel
from ..play.layout import TRAVEL_SECONDS, Surroundings, play_overlay, play_picture
from ..play.prompt import Mover, Prompt, ending, onlooker
from .invite import Invite, invitation
from .lobby import lobby_picture
from .seats import claim_label, role, seats_in_play
from .state import MatchScreen, allowed_levels, as_open_game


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
    )
    if match.finished:
        game, views = as_open_game(screen, match, match.finished)
        if game.mode == "review":
            return review_picture(game)
        if game.mode == "replay":
            view = view_on_show(game, views)
            around = in_replay(game, view, around._replace(tray=[seen_by(game)]))
        else:
            around = around._replace(prompt=_ending(match, view))
        sheet = replace(sheet, guesses=game.final_guesses()) if view.is_over else sheet
    elif not match.must_act:
        around = around._replace(prompt=_waiting(match, view, table_view))
    sheet = sheet if has_sheet else replace(sheet, selected=None)
    over = _overlay(screen, match, invite) or play_overlay(screen.overlay, view, sheet)
    mover = Mover(view, match.revision, screen.form, match.settings.hints)
    return play_picture(mover, sheet, around._replace(overlay=over))


def _named(seat: Occupant) -> str:
    return f"{seat.name} ({seat.character})"


def _waiting(match: MatchView, view: View, table_view: bool) -> Prompt:
    claims = [seat for seat in match.seats if seat.moving and not (match.mine or table_view)]
    buttons = (
        Button(claim_label(seat), f"claim:{seat.character}", "primary wide") for seat in claims
    )
    prompt = onlooker(view, bool(match.mine and not match.mine.bot), *buttons)
    seats = {seat.character: seat for seat in match.seats}
    current, awaited = seats[view.current], seats[view.to_act or view.current]
    title, notes = prompt.title, [prompt.detail]
    if current.name and current != match.mine:
        title += f" · {current.name}"
    if awaited.away and not awaited.bot:
        notes.append(f"{awaited.name} is away.")
        notes += ["Under Seats, you can hand that seat to a bot."] * match.is_opener
    if match.mine and match.mine.bot:
        who = (
            "Take it back under Seats"
            if match.is_opener
            else "Whoever opened the table can give it back"
        )
        notes.append(f"A bot is playing your seat. {who}.")
    if claims:
        title, notes = (
            "Is this your seat?",
            [f"Kept for a new device: {listed(map(_named, claims))}."],
        )
    elif not (match.mine or match.is_opener or table_view):
        notes.append("You are watching: every seat is taken.")
    return prompt._replace(title=title, detail=" ".join(notes))


def _ending(match: MatchView, view: View) -> Prompt:
    rematch = [Button("Rematch", "rematch", "primary wide")] * match.is_opener
    prompt = ending(view, view.seat, *rematch, *LOOK_BACK, Button("Download", "download:game"))
    winner = next((s for s in match.seats if s.character == view.winner and s != match.mine), None)
    if winner and winner.name:
        prompt = prompt._replace(title=f"{_named(winner)} wins")
    if match.mine and not match.is_opener:
        return prompt._replace(
            detail=f"{prompt.detail} Whoever opened the table can start a rematch."
        )
    return prompt


def _overlay(screen: MatchScreen, match: MatchView, invite: Invite) -> Panel | None:
    match screen.overlay:
        case "menu":
            return overlay("Menu", menu(_commands(screen, match)))
        case "seats":
            moving = any(seat.moving for seat in match.seats)
            way_in = invitation(invite) if moving else None
            return overlay("Seats", (seats_in_play(match, screen.rival), way_in))
        case "invite":
            return overlay("The link to this table", invitation(invite))
    return None


def _commands(screen: MatchScreen, match: MatchView) -> dict[str, str]:
    sound = f"Turn sound and vibration {'on' if screen.quiet else 'off'}"
    public = f"{'Hide' if screen.public_sheet else 'Show'} the spectator’s sheet"
    commands = [
        ("Link and table view", "overlay:invite", True),
        (sound, "toggle:quiet", match.mine),
        (public, "toggle:public_sheet", not match.mine),
        ("Download my case notes", "download:notes", match.mine),
        ("Download the game", "download:game", match.finished),
        ("Download the previous game", "download:previous", match.previous),
        ("Rematch with other seats or rules", "rematch:lobby", match.finished and match.is_opener),
    ]
    return {label: do for label, do, offered in commands if offered}
