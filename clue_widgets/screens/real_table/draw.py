"""The picture of the real table: the form, the sheet, advice and the entries."""

from functools import lru_cache

from ...model.edition import from_stored
from ...render.markup import tag
from ..parts import bar, menu, overlay
from ..picture import Box, Button, Field, Panel, box, panel
from ..sheet.pane import explanation, sheet_pane
from . import report
from .entry import Questions
from .setup import setup_html
from .state import RealTable

_LETTERS_ACROSS = 20


def real_table_picture(table: RealTable, menu_open: bool, refusal: str) -> Box:
    """The set-up form alone, or else everything."""
    refused = tag("p.refused", refusal, role="alert", data_reveal=True) if refusal else None
    pane, explained, looking, alert = None, overlay(), None, None
    if setup := table.setting_up:
        form = setup_html(setup, from_stored(table.edition), refused)
    else:
        form = Questions(table.casebook, table.entry_forms[-1]).html(refused)
        alert = report.alert(table.casebook)
        pane, explained, looking = _findings(
            RealTable(table.lines, sheet=table.sheet, room=table.room, edition=table.edition)
        )
    commands = {
        "Change the set-up": "setup",
        "Start another game": "setup:new",
        "Download case notes": "download",
    }
    commands = (commands if table.lines else {}) | {
        "Open case notes": "open",
        "Leave the table": "go:start",
    }
    undo = Button(
        "Undo", "undo" if table.undo or (table.setup and table.lines) else None, "repeatable"
    )
    return box(
        "real-table",
        bar("Real table", undo, Button("Menu", "overlay:menu")),
        box("entering column", panel("trouble", alert, role="alert"), panel("form", form)),
        pane,
        overlay("Menu", menu(commands)) if menu_open else explained,
        looking,
        setting_up=setup,
    )


@lru_cache(maxsize=1)
def _findings(table: RealTable) -> tuple[Box, Panel, Box]:
    """All that a tap on the entry form leaves as it was."""
    casebook, counsel = table.casebook, None
    known, caveat = report.knowledge(casebook.notes), report.caveat(casebook)
    pane = sheet_pane(table.sheet, known, caveat=caveat, levels=["odds", "weighted", "logic"])
    # Long names cannot stand side by side above a phone's sheet.
    crowded = len(known.players) * max(map(len, known.players)) > _LETTERS_ACROSS
    explained, cited = explanation(table.sheet, known, caveat=caveat)
    if ending := report.ending(casebook):
        counsel = box("counsel column", panel("advice-text aside", tag("p", tag("b", ending))))
    elif known.seat:
        rooms = {"": f"any {known.deck.nouns[2].name}"} | {
            str(room): str(room) for room in known.deck.rooms
        }
        advice = panel("advice-text aside", report.advice(casebook, table.room or None))
        room = Field("list", "Best questions in", "room", table.room, rooms)
        counsel = box("counsel column", room, advice)
    looking = box("looking column", counsel, panel("entries", report.entry_list(casebook, cited)))
    return box(pane.classes, *pane.children, crowded=crowded), explained, looking
