"""The play screen. It talks to one seat: a View in, an Action out."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import ipywidgets as widgets

from ...bots.hints import hint
from ...model.actions import Action, Move
from ...model.errors import ClueError
from ...model.events import Moved
from ...model.view import View
from ...render.cards import backs, holdings, opened, players_strip
from ...render.log import log
from ...render.markup import Content, Html, tag
from ...render.summary import rules_summary
from ..board.canvas import BoardCanvas
from ..note import Note
from ..parts import ButtonBar, Choice, Kit, restyle
from ..sheet.pane import SheetPane
from .prompt import Prompt, Prompter


class Cue(NamedTuple):
    """What the host adds to a View."""

    roles: Mapping[str, str]
    """Who plays each seat, in a word."""
    prompt: Prompt | None = None
    """Shown in place of the seat's own controls."""
    choices: Sequence[Choice] = ()
    """Offered after the seat's own choices."""
    covered: bool = False
    """Whether the curtain is down."""
    travel: float = 0
    """Seconds that a token takes to move."""
    tray: Sequence[widgets.Widget] = ()
    """Further controls, such as the timeline."""
    before: View | None = None
    """The same seat a moment earlier, if what has changed is to be highlighted."""


class PlayScreen:
    """Board, status, controls, hand, log and sheet."""

    def __init__(
        self, kit: Kit, tools: Sequence[widgets.Widget], on_sheet_change: Callable[[], object]
    ) -> None:
        self.on_action: Callable[[Action], None] = lambda _action: None
        self._prompter: Prompter | None = None
        self._cue = Cue({})
        self._board = BoardCanvas(kit, self._act)
        self._finale = kit.panel("finale")
        self.note = Note(kit)
        self._seats = kit.panel("players")
        self._status = kit.panel("status", role="status", aria_live="polite", tabindex="-1")
        self._tray = kit.box("column hidden")
        self._stage = kit.panel("stage", self._on_stage_click)
        self._buttons = ButtonBar(kit, "actions")
        self._square = kit.field(widgets.Dropdown, "Or a square", options=[])
        self._squares = kit.box("squares hidden", self._square, kit.button("Go", self._go))
        self._hand = kit.panel("hand")
        self._log = kit.panel("record", role="region", aria_label="Game log", tabindex="0")
        self.sheet = SheetPane(kit, self.note, on_sheet_change, self._show_log)
        brand = kit.panel("brand")
        brand.show(tag("h1", "Clue"))
        buttons = kit.box("tools", *tools, kit.button("Rules", self._show_rules))
        self.widget = kit.box(
            "table",
            kit.box("bar", brand, self._seats, buttons),
            self._status,
            self._board.widget,
            self._finale,
            kit.box("controls", self._tray, self._stage, self._buttons.widget, self._squares),
            self._hand,
            self.sheet.widget,
            self.note.widget,
            self._log,
        )

    @property
    def view(self) -> View:
        """What is on show."""
        assert self._prompter
        return self._prompter.view

    def show(self, view: View, cue: Cue) -> None:
        """Draw everything for one seat."""
        if not self._prompter or view != self._prompter.view:
            self._prompter = Prompter(view, self._act, self._on_form_change)
        self._cue = cue
        self._show_controls()
        self._tray.children = cue.tray
        restyle(self._tray, "hidden", not cue.tray)
        restyle(self.widget, "boardless", view.board is None)
        restyle(self.widget, "covered", cue.covered)
        self._seats.show(players_strip(view, cue.roles))
        self._finale.show(_finale(view))
        self._hand.show(holdings(view))
        self.sheet.show(view, cue.before)
        self._show_log()
        # The canvas is the slowest part for a browser to draw, so it holds nothing else up.
        self._show_board()

    def refuse(self, message: str) -> None:
        """Say why a move was not played."""
        self._show_controls(tag("p.refusal", message))

    def close(self) -> None:
        """Stop any animation."""
        self._board.close()

    @property
    def _is_live(self) -> bool:
        """Whether the seat can move now, rather than watch or fill in an accusation."""
        assert self._prompter
        return bool(self.view.legal_actions) and not (
            self._cue.prompt or self._prompter.is_accusing
        )

    def _on_form_change(self) -> None:
        self._show_controls()
        self._show_board()

    def _show_board(self) -> None:
        view, cue = self.view, self._cue
        if view.board:
            fresh = view.events[len(cue.before.events) :] if cue.before else ()
            walk = next((event for event in fresh if isinstance(event, Moved)), None)
            self._board.show(view, self._is_live, cue.travel, walk)

    def _show_controls(self, remark: Html | None = None) -> None:
        assert self._prompter
        cue = self._cue
        prompt = cue.prompt or self._prompter.prompt()
        live = self._is_live
        self._status.show(tag("h2", prompt.title), remark or tag("p", prompt.detail))
        restyle(self._status, "yours", bool(prompt.choices) or live)
        self._stage.show(backs(3) if cue.covered else prompt.stage)
        helps = [Choice("Hint", self._show_hint, "quiet")] if live else []
        self._buttons.offer([*prompt.choices, *helps, *cue.choices])
        restyle(self._squares, "hidden", not prompt.squares)
        if prompt.squares:
            self._square.options = [(str(square), square) for square in prompt.squares]
            self._square.index = self._square.index or 0

    def _show_log(self) -> None:
        if self._prompter:
            view, before = self._prompter.view, self._cue.before
            fresh = len(view.events) - len(before.events) if before else 0
            self._log.show(log(view.events, view.seat, self.sheet.cited, fresh, newest_first=True))

    def _show_hint(self) -> None:
        try:
            self._show_controls(tag("p.private", hint(self.view).text))
        except ClueError as error:
            self.refuse(str(error))

    def _act(self, action: Action) -> None:
        self.note.close()
        self.on_action(action)

    def _on_stage_click(self, value: str) -> None:
        if self._prompter and not self._cue.prompt:
            self._prompter.click(value)

    def _go(self) -> None:
        move = Move(self._square.value)
        if self._prompter and not self._cue.prompt and move in self._prompter.view.legal_actions:
            self._act(move)

    def _show_rules(self) -> None:
        self.note.open("How to play", rules_summary(self.view.rules))


def _finale(view: View) -> Content:
    envelope = view.envelope
    if not (view.is_over and envelope):
        return None
    verdict = "Case closed" if view.winner else "The murderer got away"
    caption = tag("p", f"It was {envelope.phrase}.")
    return tag("div", tag("h2", verdict), opened(envelope), caption, data_reveal=True)
