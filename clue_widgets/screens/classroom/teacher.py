"""The teacher's screen, which is made for the projector."""

from ...model.names import counted
from ...render.markup import figures, tag
from ...session.classroom.pictures import calibration_picture
from ...session.classroom.view import TeacherView
from ...session.match.names import spaced
from ..draw import with_alert
from ..match.invite import Invite, invitation
from ..picture import Box, Button, box, panel
from .game import game_picture
from .overlays import teacher_overlay
from .poll import poll_picture
from .puzzle import puzzle_picture
from .state import TeacherScreen
from .tables import tables_picture

_TABS = ("invite", "poll", "game", "tables", "puzzle", "scores")


def draw_teacher(screen: TeacherScreen, view: TeacherView, invite: Invite) -> Box:
    """A row of tabs over whatever the class is doing."""
    if view.showing == "poll" and view.poll:
        body = poll_picture(view.poll, view, invite)
    elif view.showing == "game":
        body = game_picture(screen, view)
    elif view.showing == "tables":
        body = tables_picture(screen, view)
    elif view.showing == "puzzle" and view.puzzle:
        body = puzzle_picture(view.puzzle, view, invite)
    elif view.showing == "scores":
        body = _scores(view)
    else:
        body = _invitation(view, invite)
    page = box("classroom", _bar(view, invite), body, teacher_overlay(screen, view, invite))
    return with_alert(page, screen.refusal)


def _bar(view: TeacherView, invite: Invite) -> Box:
    is_open = bool(view.poll and view.poll.stage == "open") and view.showing != "poll"
    tabs = (
        tag(
            "button.tab",
            name.capitalize() + " (open)" * (name == "poll" and is_open),
            data_do=f"show:{name}",
            aria_current="page" if name == view.showing else None,
        )
        for name in _TABS
        if {"poll": view.poll, "puzzle": view.puzzle}.get(name, True)
    )
    way_in = tag("span.door", f"{invite.door} "), tag("b", spaced(view.code))
    door = tag("p", "Locked" if view.is_locked else way_in)
    return box(
        "class-bar",
        panel(
            "tabs",
            tag("h1.unseen", "A live class"),
            tag("nav", tabs, aria_label="The projector shows"),
        ),
        panel("way-in", door if view.showing != "invite" else None),
        box("tools", Button("Ask…", "overlay:ask"), Button("Menu", "overlay:menu")),
    )


def _invitation(view: TeacherView, invite: Invite) -> Box:
    here = counted(len(view.here), "student")
    absent = len(view.names) - len(view.here)
    words = f"{here} here" + f", and {absent:,} away" * bool(absent)
    return box(
        "scene-invite act",
        panel(
            "heading-line",
            tag(
                "h2",
                "The class is locked: nobody new can join"
                if view.is_locked
                else "Join on your phone",
            ),
        ),
        panel("invite", None if view.is_locked else invitation(invite, buttons=False)),
        box(
            "foot",
            panel("count", tag("p", words), role="status"),
            Button("Teacher’s link", "overlay:link", "quiet"),
            Button(
                "Unlock" if view.is_locked else "Lock",
                f"lock:{'off' if view.is_locked else 'on'}",
                "quiet",
            ),
            Button("Ask a question", "overlay:ask", "primary"),
        ),
    )


def _scores(view: TeacherView) -> Box:
    leaders = None
    if view.leaders is not None:
        rows = [[tag("bdi", name), f"{points:.1f}"] for name, points in view.leaders]
        about = tag("p.minor", "Up to 100 for each poll")
        leaders = figures(["Leaders", "Points"], rows, "Leaderboard"), about
    switch = (
        ("Show the leaderboard", "leaderboard:on")
        if leaders is None
        else ("Hide the leaderboard", "leaderboard:off")
    )
    return box(
        "scene-scores act",
        panel("heading-line", tag("h2", "How well calibrated are we?")),
        box(
            "halves",
            panel("plot", view.forecasts and calibration_picture(view.forecasts)),
            panel("leaders", leaders),
        ),
        box("foot", Button("Download the CSV", "download", "quiet"), Button(*switch)),
    )
