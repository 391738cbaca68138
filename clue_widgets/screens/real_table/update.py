"""What an intent does to the real table."""

from msgspec.structs import replace

from ...deduce.casebook import Casebook
from ...model.edition import Edition, shipped_name
from ..picture import Intent
from ..sheet import state as sheet
from .entry import EntryForm, Questions
from .report import knowledge
from .setup import SetupForm, update_setup
from .state import Edit, RealTable, lines_of

_UNDO_STEPS = 100


def update_real_table(table: RealTable, intent: Intent) -> RealTable:
    """The table after an intent."""
    (verb, _, detail), (*waiting, form) = intent.do.partition(":"), table.entry_forms
    if verb in ("close", "overlay"):
        return replace(table, sheet=sheet.Sheet(table.sheet.level))
    if verb == "setup":
        return replace(table, setup=SetupForm.of(table.casebook.base, new_deal=detail == "new"))
    if verb == "undo":
        if table.setup:
            return replace(table, setup=None)
        return replace(_edited(table, table.undo[-1]), undo=table.undo[:-1])
    if setup := table.setting_up:
        if verb != "start":
            return replace(table, setup=update_setup(setup, intent))
        if setup.new_deal:
            return begun(table, RealTable.of(str(setup.notes())).lines)
        base = Casebook.parse(str(setup.notes())).base
        return _edited(table, Edit(0, len(table.lines), lines_of(table.casebook.with_base(base))))
    if verb in sheet.VERBS:
        known = knowledge(table.casebook.notes)
        return replace(table, sheet=sheet.update_sheet(table.sheet, intent, known))
    questions = Questions(table.casebook, form)
    match verb:
        case "room":
            return replace(table, room=intent.value)
        case "delete":
            return _edited(table, Edit(int(detail) + 1, int(detail) + 2, ()))
        case "edit":
            forms = {f.index: f for f in table.entry_forms if f.index is None or f.taps}
            form = forms.pop(int(detail), EntryForm(int(detail)))
            return replace(table, entry_forms=(*forms.values(), form))
        case "cancel":
            return replace(table, entry_forms=tuple(waiting))
        case "send" if entry := questions.entry():
            start = questions.index + 1
            sent = Edit(start, start + (form.index is not None), (entry.text,))
            return _edited(replace(table, entry_forms=tuple(waiting) or (EntryForm(),)), sent)
    return replace(table, entry_forms=(*waiting, questions.tapped(verb, int(detail or 0))))


def with_cards_of(table: RealTable, edition: Edition) -> RealTable:
    """At the set-up form, with the cards of an edition file."""
    setup = table.setting_up or SetupForm.of(table.casebook.base, new_deal=True)
    own = "" if shipped_name(edition) else edition.text
    return replace(table, setup=setup.with_cards(edition.deck), edition=own)


def begun(table: RealTable, lines: tuple[str, ...]) -> RealTable:
    """With other notes altogether. Undo brings the old ones back."""
    return _edited(replace(table, entry_forms=(EntryForm(),)), Edit(0, len(table.lines), lines))


def _edited(table: RealTable, edit: Edit) -> RealTable:
    """Half-made entries wait, and each edit follows its entry unless that has changed."""
    start, end, lines = edit
    back = Edit(start, start + len(lines), table.lines[start:end])
    undo = (*table.undo, back)[-_UNDO_STEPS:] if table.lines else ()
    changed = RealTable(
        (*table.lines[:start], *lines, *table.lines[end:]),
        undo,
        sheet=sheet.Sheet(table.sheet.level),
        edition=table.edition,
    )
    shift, casebook, forms = len(lines) - (end - start), changed.casebook, []
    for form in table.entry_forms:
        if form.index is not None and form.index + 1 >= end:
            form = replace(form, index=form.index + shift)
        elif form.index is not None and form.index + 1 >= start and (start or shift):
            continue
        forms.append(form.renamed(table.casebook.base, casebook.base) if form.taps else form)
    room = table.room if table.room in casebook.base.deck.rooms else ""
    return replace(changed, entry_forms=tuple(forms), room=room)
