import pytest

import clue_widgets as clue
from clue_widgets.deduce.casebook import Casebook
from tests.app.harness import all_state, click, menu, press, submit, text, toggle, upload

NOTES = """players: Ann, Bo, Cy
me: Ann
hand: Green, Plum, Knife, Rope, Hall, Study

Ann suggests White, Wrench, Lounge; Bo shows Wrench
Bo suggests Scarlet, Revolver, Library; Cy shows a card
"""


def tap(app, *labels):
    for label in labels:
        click(app, "form", label)


def casebook(app):
    return app._companion.casebook


def test_set_up_with_uneven_hands_and_renamed_cards():
    app = clue.real_table()
    weapons = "Candlestick, <i>Axe, Lead Pipe, Revolver, Rope, Wrench"
    submit(app, "form", "typed", players="Zoë, <b>Bo, Cy, Di", sizes="", weapon=weapons)
    tap(app, "Plum", "&lt;i&gt;Axe", "Hall", "Study", "Lounge", "Start")
    assert "18 cards do not divide among 4 players" in text(app, "form")
    tap(app, "Back")
    submit(app, "form", "typed", sizes="5 5 4 4")
    tap(app, "Start")
    notes = casebook(app).notes
    assert (notes.me, notes.hand_sizes["Di"], notes.hand[1]) == ("Zoë", 4, "<i>Axe")
    assert "<b>Bo" not in all_state(app)
    assert "bits" in all_state(app)


def test_each_kind_of_entry_by_taps():
    app = clue.real_table(NOTES)
    tap(app, "Mustard", "Rope", "Kitchen")
    toggle(app, "Who showed a card?", "Ann")
    toggle(app, "Which card?", "Rope")
    tap(app, "Add", "Bo", "accuses", "White", "Revolver", "Kitchen", "Wrong", "Add")
    tap(app, "lacks", "envelope", "Kitchen", "Ballroom", "Add")
    assert str(casebook(app)) == NOTES + (
        "Cy suggests Mustard, Rope, Kitchen; Ann shows Rope\n"
        "Bo accuses White, Revolver, Kitchen; wrong\n"
        "envelope lacks Kitchen, Ballroom\n"
    )


@pytest.mark.parametrize("fixed", [1, 3])
def test_a_contradiction_names_both_entries_and_either_can_be_fixed(fixed):
    app = clue.real_table(NOTES)
    tap(app, "Scarlet", "Wrench", "Library", "Nobody", "Add")
    assert "Bo shows Wrench" in text(app, "trouble")
    assert "Revolver" not in text(app, "trouble")
    click(app, "trouble", f"Edit entry {fixed}")
    toggle(app, "Who showed a card?", "Cy" if fixed == 1 else "Bo")
    tap(app, "Save")
    assert (text(app, "trouble"), len(casebook(app).notes.entries)) == ("", 3)


def test_every_change_can_be_undone():
    app = clue.real_table(NOTES)
    click(app, "entries", "Delete entry 1")
    menu(app, "Start another game")
    submit(app, "form", "typed")
    tap(app, "Start")
    assert casebook(app).entries == ()
    press(app, "Undo"), press(app, "Undo")
    assert str(casebook(app)) == NOTES


def test_renaming_carries_entries_over_and_removing_a_named_card_is_refused():
    book = Casebook.parse(NOTES)
    renamed = Casebook.parse(
        NOTES.replace("Bo", "Bob")
        .replace("me:", "suspects: Scarlet, Mustard, Rose, Green, Peacock, Plum\nme:")
        .replace("White", "Rose")
    )
    assert str(book.with_base(renamed.base)) == str(renamed)
    with pytest.raises(clue.NotesError, match="Entry 1 names Ann"):
        book.with_base(clue.Notes(["Bo", "Cy"]))


def test_contradictory_notes_open_and_unreadable_ones_change_nothing():
    app = clue.real_table(NOTES)
    press(app, "Menu")
    upload(app, "note", NOTES.replace("Library", "Libary").encode("utf-16"))
    assert "Line 6" in text(app, "error")
    assert str(casebook(app)) == NOTES
    upload(app, "note", f"{NOTES}Bo has Plum\n".encode())
    assert "contradicts the set-up" in text(app, "trouble")
