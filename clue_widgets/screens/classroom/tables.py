"""A round of tables on the projector: setting it up, its progress, and the comparison."""

from collections.abc import Sequence
from math import ceil

from ...model.edition import Edition
from ...model.names import counted
from ...render.markup import Content, Html, tag
from ...session.classroom.pictures import comparison
from ...session.classroom.record import Seating
from ...session.classroom.view import Progress, TablesOnShow, TeacherView
from ..choices import sizes
from ..match.seats import CAPS
from ..picker import toggles
from ..picture import Box, Button, Picture, box, panel
from .state import TeacherScreen

_FEW, _MANY = 12, 30
"""Past each of these numbers of tables, the tiles are smaller."""


def tables_picture(screen: TeacherScreen, view: TeacherView) -> Box:
    """Whichever of the three is due."""
    tables = view.tables
    if tables and tables.results is None:
        return _under_way(tables)
    if tables and tables.results is not None and not screen.is_seating:
        body = panel("result", comparison(tables.results, tables.solution))
        return _scene(
            "How the tables did", body, Button("Another round", "another round", "primary")
        )
    seating, here = screen.next_seating(view), len(view.here)
    needed = counted(ceil(here / seating.seats), "table")
    plan = f"{counted(here, 'student')} at {needed}, with bots in any gaps"
    seat = Button(
        "Seat the class",
        f"seat class:{tables.number if tables else 0}" if here else None,
        "primary",
    )
    return _scene(
        "Play at tables",
        panel("seating", _options(seating, screen.editions(view))),
        panel("count", tag("p", plan)),
        seat,
    )


def _scene(title: str, body: Picture, *foot: Picture) -> Box:
    heading = panel("heading-line status", tag("h2", title), role="status", tabindex="-1")
    return box("scene-tables act", heading, body, box("foot", *foot))


def _options(seating: Seating, editions: Sequence[Edition]) -> Content:
    deals = {False: "Each table has its own", True: "The same for all tables"}
    rules, titles = seating.rules.rules(), {edition: edition.title for edition in editions}
    boards = {True: "With the board", False: "Short, with no board"}
    return (
        toggles("seating:edition", "The edition", titles, rules.edition),
        toggles("seating:seats", "Seats at a table", sizes(rules), str(seating.seats)),
        toggles("seating:deal", "The deal", deals, seating.same_deal),
        toggles("seating:board", "The game", boards, bool(seating.rules.board)),
        toggles(
            "seating:sheet",
            "The most help on a sheet",
            CAPS,
            seating.sheet,
        ),
    )


def _under_way(tables: TablesOnShow) -> Box:
    done, count = sum(table.is_over for table in tables.progress), len(tables.progress)
    tiles = tag(
        f"ul.tiles.{'many' if count > _MANY else 'some' * (count > _FEW)}",
        map(_tile, tables.progress),
    )
    note = "One deal for all: keep the solution to yourselves." * tables.seating.same_deal
    return _scene(
        f"{done} of {counted(count, 'table')} {'has' if 1 in (done, count) else 'have'} finished",
        panel("progress", tiles),
        panel("count", note and tag("p", note)),
        Button("End the round", "overlay:end", "primary"),
    )


def _tile(table: Progress) -> Html:
    state: Content = f"Turn {table.turn}"
    if table.is_over:
        state = f"✓ Done in turn {table.turn}"
    elif table.away:
        do = f"stand in:{table.table}:{table.away}"
        state = state, tag("button.item", f"{table.away} is away: let a bot play", data_do=do)
    title = tag("b", f"Table {table.table}")
    return tag(f"li.{'finished' * table.is_over}", title, state, data_key=table.table)
