"""The real-table screen: enter what happens, and get the sheet, proofs and advice."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import ipywidgets as widgets

from ...deduce import Notes
from ...deduce.casebook import Casebook
from ...model.cards import Card, Deck
from ...render.markup import join, tag
from ..menu import OPEN, Menu
from ..note import Note
from ..parts import restyle
from ..sheet.pane import SheetPane
from ..shell import Shell
from . import report
from .entry import EntryForm
from .setup import SetupForm

_UNDO_STEPS = 100
_LETTERS_ACROSS = 20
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
        self._setup: SetupForm | None = SetupForm(None, self._begin_with)
        self._entry_forms: list[EntryForm] = []
        """The new entry, then the edits that are open. The last is on screen."""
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
            self._begin(casebook)
        else:
            self._draw()
        self._shell.show(self.widget)

    @property
    def _form(self) -> SetupForm | EntryForm:
        return self._setup or self._entry_forms[-1]

    def _begin(self, casebook: Casebook) -> None:
        self._entry_forms = []
        self._change(casebook)

    def _change(self, casebook: Casebook, undoable: bool = True) -> None:
        if self.casebook and undoable:
            self._past = [
                *self._past[-_UNDO_STEPS:],
                Casebook(self.casebook.base, self.casebook.entries),
            ]
        self.casebook, self._setup = casebook, None
        self._note.close()
        forms = [kept for form in self._entry_forms if (kept := form.carried_to(casebook))]
        self._entry_forms = forms or [EntryForm(casebook, len(casebook.entries))]
        self._draw()

    def _edit(self, index: int) -> None:
        assert self.casebook
        forms = {f.index: f for f in self._entry_forms if f.is_new or f.is_touched}
        form = forms.pop(index, None) or EntryForm(self.casebook, index)
        self._entry_forms = [*forms.values(), form]
        self._panel.show()  # A panel that was empty scrolls itself into view.
        self._draw()

    def _start_setup(self, keep: bool) -> None:
        casebook = self.casebook
        assert casebook
        if keep:
            self._setup = SetupForm(casebook.base, lambda b: self._change(casebook.with_base(b)))
        else:
            self._setup = SetupForm(casebook.base, self._begin_with, new_deal=True)
        self._draw()

    def _begin_with(self, base: Notes) -> None:
        self._begin(Casebook(base))

    def _go_back(self) -> None:
        if self._setup and self.casebook:
            self._setup = None
            self._draw()
        elif self._past:
            self._change(self._past.pop(), undoable=False)

    def _on_form_click(self, value: str) -> None:
        form, (verb, _, index) = self._form, value.partition(":")
        if isinstance(form, SetupForm):
            form.click(value)
        elif verb == "send" and self.casebook and (entry := form.entry()):
            changed = self.casebook.put(form.index, entry)
            self._entry_forms.pop()
            self._change(changed)
        elif verb == "cancel" and not form.is_new:
            self._entry_forms.pop()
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
                self._edit(int(index))

    def _draw(self) -> None:
        casebook = self.casebook
        self._panel.show(self._form.html())
        restyle(self.widget, "setting-up", bool(self._setup))
        self._undo.disabled = not (self._past or (self._setup and casebook))
        self._shell.shelf.casebook = casebook
        self._shell.remember()
        if casebook and not self._setup:
            notes = casebook.notes
            known = _Known(notes.deck, notes.players, notes.me, {}, notes)
            self._sheet.show(known, caveat=report.caveat(casebook))
            restyle(self._sheet.widget, "crowded", _is_crowded(notes.players))
            self._show_entries()
            if self._room.options != (rooms := (_ANY_ROOM, *map(str, notes.deck.rooms))):
                self._room.options = rooms
                self._room.index = 0
            self._show_advice()
        self._show_alert()

    def _show_alert(self) -> None:
        alert = join(report.alert(self.casebook) if self.casebook and not self._setup else None)
        if alert != self._trouble.html:
            self._trouble.show()  # Emptied first, it scrolls into view and is announced again.
            self._trouble.show(alert)

    def _show_entries(self) -> None:
        if self.casebook:
            self._list.show(report.entry_list(self.casebook, self._sheet.cited))

    def _show_advice(self) -> None:
        if not (casebook := self.casebook):
            return
        ending = report.ending(casebook)
        restyle(self._counsel, "hidden", not (ending or casebook.base.me))
        restyle(self._room, "hidden", bool(ending))
        if ending:
            self._advice.show(tag("p", tag("b", ending)))
        elif casebook.base.me:
            self._advice.show(
                report.advice(casebook, self._room.value if self._room.index else None)
            )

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


def _is_crowded(players: Sequence[str]) -> bool:
    """Whether the names are too long to stand side by side above a phone's sheet."""
    return len(players) * max(map(len, players)) > _LETTERS_ACROSS
