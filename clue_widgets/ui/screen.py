"""The play screen. It talks to one seat: a View in, an Action out."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import ipywidgets as widgets

from ..model.actions import Action, Move
from ..model.plan import Square
from ..model.view import View
from ..render.cards import backs, holdings, opened, players_strip
from ..render.log import log
from ..render.markup import Content, tag
from ..render.summary import rules_summary
from .board import BoardCanvas
from .parts import ButtonBar, Choice, Kit, restyle
from .prompt import Prompt, Prompter
from .sheet import SheetPane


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


class PlayScreen:
    """Board, status, controls, hand, log and sheet."""

    def __init__(self, kit: Kit, tools: Sequence[widgets.Widget]) -> None:
        self.on_action: Callable[[Action], None] = lambda _action: None
        self._prompter: Prompter | None = None
        self._cue = Cue({})
        self._board = BoardCanvas(kit, self._act)
        self._finale = kit.panel("finale")
        self._note = kit.panel("note", lambda _value: self._note.show())
        self._seats = kit.panel("players")
        self._status = kit.panel("status", role="status", aria_live="polite", tabindex="-1")
        self._stage = kit.panel("stage", self._on_stage_click)
        self._buttons = ButtonBar(kit, "actions")
        self._square = kit.field(widgets.Dropdown, "Or a square", options=[])
        self._squares = kit.box("squares hidden", self._square, kit.button("Go", self._go))
        self._hand = kit.panel("hand")
        self._log = kit.panel("record", role="region", aria_label="Game log", tabindex="0")
        self.sheet = SheetPane(kit)
        brand = kit.panel("brand")
        brand.show(tag("h1", "Clue"))
        buttons = kit.box("tools", *tools, kit.button("Rules", self._show_rules))
        self.widget = kit.box(
            "table",
            kit.box("bar", brand, self._seats, buttons),
            self._status,
            self._board.widget,
            self._finale,
            kit.box("controls", self._stage, self._buttons.widget, self._squares),
            self._hand,
            self.sheet.widget,
            self._note,
            self._log,
        )

    def show(self, view: View, cue: Cue) -> None:
        """Draw everything for one seat."""
        before = self._prompter.view if self._prompter else None
        if view != before:
            self._prompter = Prompter(view, self._act, self._show_controls)
            if not before or view.seat != before.seat:
                self._note.show()
        self._cue = cue
        self._show_controls()
        restyle(self.widget, "boardless", view.board is None)
        restyle(self.widget, "covered", cue.covered)
        self._seats.show(players_strip(view, cue.roles))
        self._finale.show(_finale(view))
        self._hand.show(holdings(view))
        self._log.show(log(view.events, view.seat, newest_first=True))
        self.sheet.show(view)

    def refuse(self, message: str) -> None:
        """Say why a move was not played."""
        self._show_controls(message)

    def close(self) -> None:
        """Stop any animation."""
        self._board.close()

    def _show_controls(self, refusal: str = "") -> None:
        assert self._prompter
        view, cue = self._prompter.view, self._cue
        prompt = cue.prompt or self._prompter.prompt()
        if view.board:
            live = not (cue.prompt or self._prompter.is_accusing)
            self._board.show(view, live, cue.travel)
        detail = tag("p.refusal", refusal) if refusal else tag("p", prompt.detail)
        self._status.show(tag("h2", prompt.title), detail)
        restyle(self._status, "yours", bool(prompt.choices or view.legal_actions))
        self._stage.show(backs(3) if cue.covered else prompt.stage)
        self._buttons.offer([*prompt.choices, *cue.choices])
        restyle(self._squares, "hidden", not prompt.squares)
        if prompt.squares:
            self._square.options = [(str(square), square) for square in prompt.squares]
            self._square.index = self._square.index or 0

    def _act(self, action: Action) -> None:
        self._note.show()
        self.on_action(action)

    def _on_stage_click(self, value: str) -> None:
        if self._prompter and not self._cue.prompt:
            self._prompter.click(value)

    def _go(self) -> None:
        square = self._square.value
        if self._prompter and Move(square) in self._prompter.view.legal_actions:
            self._act(Move(Square(*square)))

    def _show_rules(self) -> None:
        assert self._prompter
        self._note.show(note("How to play", rules_summary(self._prompter.view.rules)))


def note(title: str, content: Content) -> Content:
    """A card that lies over the board until it is closed."""
    close = tag("button.close", "Close", data_do="close", data_reveal=True)
    return tag("section", tag("header", tag("h2", title), close), content, aria_label=title)


def _finale(view: View) -> Content:
    envelope = view.envelope
    if not (view.is_over and envelope):
        return None
    verdict = "Case closed" if view.winner else "The murderer got away"
    return tag("div", tag("h2", verdict), opened(envelope), tag("p", f"It was {envelope.phrase}."))
