"""The picture of a game as one seat sees it: board, status, controls, hand, log and sheet."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...bots.hints import hint
from ...model.cards import Deck
from ...model.errors import ClueError
from ...model.memo import recent
from ...model.table import Phase
from ...model.view import View
from ...render.board import board_in_words
from ...render.cards import holdings, icon, opened, players_strip
from ...render.log import log
from ...render.markup import Content, Html, tag
from ...render.summary import rules_summary
from ..parts import bar, overlay
from ..picture import Box, Panel, Picture, box, panel
from ..sheet.guesses import calibration, scored
from ..sheet.levels import LEVELS
from ..sheet.pane import explanation, sheet_pane
from ..sheet.state import Level, Sheet
from .board import board_picture
from .prompt import Mover, Prompt

TRAVEL_SECONDS = 0.5


class Surroundings(NamedTuple):
    """What the picture needs to know beyond the seat's view."""

    roles: Mapping[str, str]
    """Who plays each seat, in a word."""
    prompt: Prompt | None = None
    """Shown in place of the seat's own controls."""
    tools: Sequence[Picture] = ()
    tray: Sequence[Picture] = ()
    """Further controls, such as the timeline."""
    overlay: Panel | None = None
    refusal: str = ""
    travel: float = 0
    """Seconds that a token takes to move."""
    before: View | None = None
    """The same seat a moment earlier, if what has changed is to be highlighted."""
    covered: bool = False
    """Whether the screen is being passed from one player to another."""
    projector: bool = False
    levels: Collection[Level] = LEVELS
    """Those that the sheet may be set to. With none, there is no sheet."""
    away: Collection[str] = ()
    """The players whose devices are not connected."""
    title: str = "Clue"


def play_picture(mover: Mover, sheet: Sheet, around: Surroundings) -> Box:
    """Everything on the play screen."""
    view, form = mover.view, mover.form
    prompt = around.prompt or mover.prompt()
    moving = not (around.prompt or form.accusation)
    fresh = view.events[len(around.before.events) :] if around.before else ()
    ask = tag("button.item", "Ask the class", data_do="poll") if "ask" in around.levels else None
    explained, cited = explanation(sheet, view, around.refusal, ask=ask)
    detail = _hint(view) if moving and form.hint and mover.hints else tag("p", prompt.detail)
    if around.refusal and not sheet.selected:
        detail = tag("p.refusal", around.refusal)
    board = None
    if view.board:
        do = f"board:{mover.revision}" if moving else None
        # A phone scrolls to the board as a move begins.
        needed = moving and view.phase in (Phase.MOVE, Phase.GO_ANYWHERE)
        words = tag("p.unseen", board_in_words(view)), [tag("i", data_reveal=True)] * needed
        canvas = board_picture(view, do, around.travel, prompt.heading, fresh)
        board = box("board", canvas, panel("positions", words))
    return box(
        "play",
        bar(around.title, *around.tools, players=players_strip(view, around.roles, around.away)),
        panel(
            "status yours" if prompt.controls else "status",
            tag("h2", prompt.title),
            detail,
            role="status",
            aria_live="polite",
            tabindex="-1",
        ),
        box("scene", board, panel("finale", _finale(view))),
        panel("stage", prompt.stage),
        box(
            "controls",
            box("tray", *around.tray),
            panel("showable", prompt.cards),
            box("actions", *prompt.controls),
        ),
        panel("latest", prompt.news),
        panel("hand", holdings(view)),
        panel("icons unseen", _icons(view.deck)),
        sheet_pane(sheet, view, around.before, levels=around.levels) if around.levels else None,
        around.overlay or explained,
        panel(
            "record",
            log(view.events, view.deck, view.seat, cited, len(fresh), newest_first=True),
            role="region",
            aria_label="Game log",
            tabindex="0",
        ),
        boardless=not view.board,
        covered=around.covered,
        projector=around.projector,
        sheetless=not around.levels,
    )


def play_overlay(name: str, view: View, sheet: Sheet) -> Panel | None:
    """The rules or the calibration plot, if that is what is named."""
    if name == "calibration" and (guesses := scored(sheet.guesses, view.notes)):
        return overlay("Calibration", calibration(guesses))
    return overlay("How to play", rules_summary(view.rules)) if name == "rules" else None


@recent(1)
def _icons(deck: Deck) -> Html:
    """Every card's picture, for a page to load before the first suggestion needs them."""
    return tag("template", (icon(card) for card in deck.cards), data_preload=True)


@recent(1)
def _hint(view: View) -> Html:
    try:
        return tag("p.private", hint(view).text)
    except ClueError as error:
        return tag("p.refusal", str(error))


def _finale(view: View) -> Content:
    envelope = view.envelope
    if not (view.is_over and envelope):
        return None
    verdict = "Case closed" if view.winner else "The murderer got away"
    caption = tag("p", f"It was {envelope.phrase}.")
    return tag("div", tag("h2", verdict), opened(envelope), caption, data_reveal=True)
