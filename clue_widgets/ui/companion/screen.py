"""The real-table screen: enter what happens, and get the sheet, proofs and advice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import ipywidgets as widgets

from ...deduce import Notes
from ...deduce.casebook import Casebook
from ...model.cards import Card, Deck
from ...model.errors import ClueError
from ...render.markup import Content, Html, tag
from ...render.odds import advice_table
from ..menu import OPEN, Menu
from ..note import Note
from ..parts import restyle
from ..sheet.pane import SheetPane
from ..shell import Shell
from .entry import EntryForm
from .setup import SetupForm

_UNDO_STEPS, _QUESTIONS = 100, 3
_ANY_ROOM = "any room"


class _Known(NamedTuple):
    deck: Deck
    players: tuple[str, ...]
    seat: str | None
    seen: Mapping[Card, str]
    notes: Notes


class Companion:
    """Every change can be undone, and an entry that cannot be true is set aside, not dropped."""

    def __init__(self, shell: Shell) -> None:
        kit = shell.kit
        self._shell = shell
        self.casebook: Casebook | None = None
        self._past: list[Casebook] = []
        self._form: SetupForm | EntryForm = SetupForm(None, self._set_up)
        self._note = Note(kit)
        self._trouble = kit.panel("trouble", self._on_entry_click, role="alert")
        self._panel = kit.panel("form", self._on_form_click)
        self._list = kit.panel("entries", self._on_entry_click)
        self._sheet = SheetPane(
            kit, self._note, lambda: None, self._show_entries, ["odds", "weighted", "logic"]
        )
        self._room = kit.field(widgets.Dropdown, "Best questions in", self._show_advice, options=[])
        self._advice = kit.panel("aside")
        self._counsel = kit.box("column counsel", self._room, self._advice)
        self._undo = kit.button("Undo", self._go_back, "repeatable")
        brand = kit.panel("brand")
        brand.show(tag("h1", "Real table"))
        self.widget = kit.box(
            "companion",
            kit.box("bar", brand, kit.box("tools", self._undo, kit.button("Menu", self._menu))),
            kit.box("column entering", self._trouble, self._panel),
            self._sheet.widget,
            self._note.widget,
            kit.box("column looking", self._counsel, self._list),
        )

    def open(self, casebook: Casebook | None) -> None:
        """Show these notes, or else carry on with the ones on screen."""
        if casebook:
            self._change(casebook)
        else:
            self._draw()
        self._shell.show(self.widget)

    def _change(self, casebook: Casebook, undoable: bool = True) -> None:
        if self.casebook and undoable:
            self._past = [
                *self._past[-_UNDO_STEPS:],
                Casebook(self.casebook.base, self.casebook.entries),
            ]
        self.casebook = casebook
        self._note.close()
        self._edit(len(casebook.entries))

    def _edit(self, index: int) -> None:
        assert self.casebook
        self._form = EntryForm(self.casebook.base, self.casebook.entries, index)
        self._draw()

    def _set_up(self, base: Notes) -> None:
        self._change(self.casebook.with_base(base) if self.casebook else Casebook(base))

    def _start_setup(self, keep: bool) -> None:
        assert self.casebook
        done: Callable[[Notes], None] = (
            self._set_up if keep else lambda b: self._change(Casebook(b))
        )
        self._form = SetupForm(self.casebook.base, done)
        self._draw()

    def _go_back(self) -> None:
        if isinstance(self._form, SetupForm) and self.casebook:
            self._edit(len(self.casebook.entries))
        elif self._past:
            self._change(self._past.pop(), undoable=False)

    def _on_form_click(self, value: str) -> None:
        form, (verb, _, index) = self._form, value.partition(":")
        if isinstance(form, SetupForm):
            form.click(value)
        elif verb == "send" and self.casebook and (entry := form.entry()):
            self._change(self.casebook.put(form.index, entry))
        elif verb == "cancel" and self.casebook:
            self._edit(len(self.casebook.entries))
        elif index.isdecimal():
            form.click(verb, int(index))
        self._panel.show(self._form.html())

    def _on_entry_click(self, value: str) -> None:
        verb, _, index = value.partition(":")
        if verb == "setup":
            self._start_setup(keep=True)
        elif self.casebook and int(index) < len(self.casebook.entries):
            if verb == "delete":
                self._change(self.casebook.put(int(index)))
            else:
                self._panel.show()  # A panel that was empty scrolls itself into view.
                self._edit(int(index))

    def _draw(self) -> None:
        casebook, setting_up = self.casebook, isinstance(self._form, SetupForm)
        self._panel.show(self._form.html())
        restyle(self.widget, "setting-up", setting_up)
        self._undo.disabled = not (self._past or (setting_up and casebook))
        self._shell.shelf.casebook = casebook
        self._shell.remember()
        self._trouble.show(None if setting_up else self._problems())
        if casebook and not setting_up:
            notes = casebook.notes
            self._sheet.show(_Known(notes.deck, notes.players, notes.me, {}, notes))
            self._show_entries()
            restyle(self._counsel, "hidden", notes.me is None)
            if self._room.options != (rooms := (_ANY_ROOM, *map(str, notes.deck.rooms))):
                self._room.options = rooms
                self._room.index = 0
            self._show_advice()

    def _row(self, index: int, tone: str = "") -> Html:
        assert self.casebook
        number = index + 1
        return tag(
            f"li.{tone}",
            tag("span.turn", str(number)),
            tag("div", "Set aside: " * (tone == "aside-entry"), str(self.casebook.entries[index])),
            (
                tag(
                    "button.close",
                    verb,
                    data_do=f"{verb.lower()}:{index}",
                    aria_label=f"{verb} entry {number}",
                )
                for verb in ("Edit", "Delete")
            ),
        )

    def _problems(self) -> Content:
        if not (self.casebook and self.casebook.problems):
            return None
        message, indices = self.casebook.problems[0]
        aside = f"Fix any one. Until then the sheet leaves out entry {indices[-1] + 1}."
        return (
            tag("p", tag("b", message), " ", aside, data_reveal=True),
            tag("ol.log", map(self._row, indices)),
            tag("button.close", "Change the set-up", data_do="setup"),
        )

    def _show_entries(self) -> None:
        if casebook := self.casebook:
            tones = {turn - 1: "cited" for turn in self._sheet.cited}
            tones |= {problem.indices[-1]: "aside-entry" for problem in casebook.problems}
            rows = [self._row(i, tones.get(i, "")) for i in reversed(range(len(casebook.entries)))]
            self._list.show(
                tag("div.caption", "Entries"), tag("ol.log", rows) if rows else "None yet."
            )

    def _show_advice(self) -> None:
        notes = self.casebook and self.casebook.notes
        if not (notes and notes.me):
            return
        if notes.facts().solution:
            self._advice.show(tag("p", "Nothing is left to ask: go and accuse."))
            return
        try:
            advice = notes.advise(self._room.value if self._room.index else None)
            self._advice.show(advice_table(advice, advice[:_QUESTIONS]))
        except ClueError as error:
            self._advice.show(tag("p.refusal", str(error)))

    def _menu(self) -> None:
        commands: dict[str, Callable[[], object] | None] = {}
        if self.casebook:
            commands = {
                "Change the set-up": lambda: self._start_setup(keep=True),
                "Start another game": lambda: self._start_setup(keep=False),
                "Download case notes": lambda: self._shell.page.download(
                    "case-notes.txt", str(self.casebook)
                ),
            }
        menu = Menu(commands | {"Open case notes": OPEN, "Leave the table": self._shell.show_start})
        self._note.open_menu(menu, self._shell.open_file)
