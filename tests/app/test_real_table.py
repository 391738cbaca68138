import random
import re

import pytest
from hypothesis import given

import clue_widgets as clue
from clue_widgets.deduce.casebook import Casebook
from clue_widgets.render.markup import join
from clue_widgets.screens.address.query import from_address, to_address
from clue_widgets.screens.real_table.entry import EntryForm, Questions
from clue_widgets.screens.real_table.state import RealTable, lines_of
from clue_widgets.screens.state import Screen
from tests.app.harness import (
    all_state,
    click,
    menu,
    panel,
    press,
    send,
    submit,
    text,
    toggle,
    upload,
)
from tests.deduce.cases import SEEDS, examples
from tests.deduce.names import some_table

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
    return app.runner.screen.real_table.casebook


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
    tap(app, "White", "Plum", "Wrench", "Rope", "Hall", "Lounge", "Start")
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
    upload(app, "overlay", NOTES.replace("Library", "Libary").encode("utf-16"))
    assert "Line 6" in text(app, "error")
    assert str(casebook(app)) == NOTES
    upload(app, "overlay", f"{NOTES}Bo has Plum\n".encode())
    assert "contradicts the set-up" in text(app, "trouble")


def comes_back(book):
    """Whether a reload and a download each give these notes again."""
    address = to_address(Screen("real table", real_table=RealTable(lines_of(book))))
    again = from_address(address, 0).real_table.casebook, Casebook.parse(str(book))
    return all(
        (each.notes, each.set_aside, str(each).casefold())
        == (book.notes, book.set_aside, str(book).casefold())
        for each in again
    )


@examples(40)
@given(SEEDS)
def test_whatever_is_tapped_in_under_any_names_survives_a_reload_and_a_download(seed):
    base, rng = Casebook.parse(str(some_table(seed)[0])).base, random.Random(seed)
    book = Casebook(base)
    while len(book.entries) < 8:
        index = rng.randint(0, len(book.entries))
        form = Questions(book, EntryForm(index if index < len(book.entries) else None))
        while not (form._form.taps and form.entry()):
            question, place = rng.choice(
                re.findall(r'data-do="(\w+):(\d+)"', join(form.html(None)))
            )
            form = Questions(book, form.tapped(question, int(place)))
        book = Casebook(base, (*book.entries[:index], form.entry(), *book.entries[index + 1 :]))
    assert comes_back(book)


def test_set_aside_entries_of_every_kind_come_back():
    app = clue.real_table("players: A, B, C")
    tap(app, "C", "Plum", "Wrench", "Hall")
    toggle(app, "Who showed a card?", "B")
    tap(app, "Add", "B", "reveals", "Plum", "Add")
    assert casebook(app).set_aside == (1,) and comes_back(casebook(app))
    assert "B holds 6 cards, but this lists 1" in text(app, "trouble")
    late = "A reveals Green, White, Rope, Knife, Study, Lounge\n"
    late += "C suggests Plum, Rope, Hall; A shows Rope"
    book = casebook(clue.real_table(f"{casebook(app)}{late}\nC has Rope"))
    assert book.set_aside == (1, 3, 4) and comes_back(book)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann suggests Plum, Rope, Hall; Cy passes, Bo shows", "turn order"),
        ("Ann suggests Plum, Rope, Hall; Bo shows Wrench", "not one of the three"),
        ("Bo has", "at least one card"),
    ],
)
def test_a_line_that_the_screen_could_not_hold_is_refused(line, cause):
    with pytest.raises(clue.NotesError, match=f"Line 7.*{cause}"):
        Casebook.parse(NOTES + line)


def test_names_like_the_forms_own_labels_are_not_mistaken_for_them():
    app = clue.real_table(
        "players: Ann, Right\nweapons: Not seen, Axe\nme: Ann\nhand sizes: 0, 14\nhand:"
    )
    tap(app, "Plum", "Not seen", "Hall")
    toggle(app, "Who showed a card?", "Right")
    send(panel(app, "form"), "shown:3")
    tap(app, "Add")
    assert casebook(app).entries[0].text.endswith("Right shows a card")


SOLVED = NOTES + "Ann suggests Scarlet, Candlestick, Kitchen; nobody shows\n"


def counsel(app):
    return panel(app, "advice-text").html


def test_a_disputed_sheet_says_so_everywhere_and_advises_no_accusation():
    app = clue.real_table(SOLVED)
    assert "go and accuse" in counsel(app) and "disputed" not in all_state(app)
    tap(app, "Bo", "has", "Scarlet", "Add")
    assert "go and accuse" not in all_state(app) and "no accusation" in counsel(app)
    click(app, "grid", "Scarlet, envelope")
    for part in ("grid", "aside", "overlay"):
        assert "rests on disputed entries" in text(app, part)
    assert "entries 3 and 4" in text(app, "grid")
    assert "disputed" in app._repr_mimebundle_()["text/html"]
    click(app, "trouble", "Delete entry 4")
    assert "go and accuse" in counsel(app) and "disputed" not in all_state(app)


def test_each_contradiction_is_announced_with_its_reason():
    app = clue.real_table(NOTES)
    tap(app, "Cy", "has", "Wrench", "Add")
    assert "Bo showed the Wrench (entry 1)" in text(app, "trouble")
    tap(app, "Bo", "has", "Plum", "Add")
    assert text(app, "trouble").index("hold Plum") < text(app, "trouble").index("Bo showed")
    for card in ("Rope", "Hall", "Study"):
        tap(app, "Bo", "has", card, "Add")
    assert "Also set aside: entries 3 and 4." in text(app, "trouble")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Bo accuses Scarlet, Candlestick, Kitchen; right", "over: Bo won"),
        ("Ann accuses Scarlet, Candlestick, Kitchen; right", "over: you won"),
        ("Bo accuses White, Candlestick, Kitchen; right", "over: Bo won"),
        ("Ann accuses White, Candlestick, Kitchen; wrong", "no more turns"),
        ("Bo accuses White, Candlestick, Kitchen; wrong", "go and accuse"),
    ],
)
def test_only_a_player_who_still_can_is_told_to_accuse(line, said):
    advice = counsel(clue.real_table(SOLVED + line))
    assert said in advice and ("go and accuse" in advice) == (said == "go and accuse")


def test_another_game_keeps_the_table_but_no_card():
    app = clue.real_table(
        "players: A, B, C, D\nme: B\nhand: Plum, Rope, Hall, Study\nface up: White, Knife"
    )
    tap(app, "Green")
    menu(app, "Start another game")
    submit(app, "form", "typed")
    assert "My hand (0) Face up (0)" in text(app, "form")
    tap(app, "Green", "Wrench", "Lounge", "Library", "Face up (0)", "Plum", "Rope", "Start")
    assert str(casebook(app).base).splitlines()[1:] == [
        "me: B",
        "hand: Green, Wrench, Library, Lounge",
        "face up: Plum, Rope",
    ]
    assert app.runner.screen.real_table.entry_forms == (EntryForm(),)


def save_an_edit(app):
    click(app, "entries", "Edit entry 1")
    tap(app, "Kitchen", "Save")


def cancel_two_edits(app):
    click(app, "entries", "Edit entry 1"), click(app, "entries", "Edit entry 2")
    tap(app, "Cancel")


def delete_and_undo(app):
    click(app, "entries", "Delete entry 1"), press(app, "Undo")


def change_the_set_up(app):
    menu(app, "Change the set-up"), press(app, "Undo"), menu(app, "Change the set-up")
    submit(app, "form", "typed", players="Ann, Bruno, Cy")
    tap(app, "Start")


@pytest.mark.parametrize(
    "detour", [save_an_edit, cancel_two_edits, delete_and_undo, change_the_set_up]
)
def test_a_half_made_entry_waits_through_any_detour(detour):
    app = clue.real_table(NOTES)
    tap(app, "Ann", "Mustard", "Revolver")
    toggle(app, "Who showed a card?", "Bo")
    detour(app)
    tap(app, "Kitchen")
    toggle(app, "Which card?", "Revolver")
    tap(app, "Add")
    bo = casebook(app).base.players[1]
    assert (
        casebook(app).entries[2].text
        == f"Ann suggests Mustard, Revolver, Kitchen; {bo} shows Revolver"
    )


def test_a_half_made_edit_follows_its_entry():
    app = clue.real_table(SOLVED)
    click(app, "entries", "Edit entry 2"), tap(app, "Ballroom")
    click(app, "entries", "Edit entry 3"), click(app, "entries", "Delete entry 1")
    tap(app, "Cancel", "Save")
    assert (
        casebook(app).entries[0].text == "Bo suggests Scarlet, Revolver, Ballroom; Cy shows a card"
    )
    assert "New entry 3" in text(app, "form")


@pytest.mark.parametrize(
    "typed",
    [
        "Col. Mustard\r\nSalt and Pepper\r\nProf. Plum\r\n",
        "1. Col. Mustard\n\n2. Salt and Pepper\n3. Prof. Plum",
        "Col. Mustard\tSalt and Pepper\tProf. Plum",
        "Col. Mustard, Salt and Pepper,\nProf. Plum",
        "Col. Mustard; Salt and Pepper; Prof. Plum.",
    ],
)
def test_card_names_are_told_apart_however_they_are_listed(typed):
    app = clue.real_table()
    submit(app, "form", "typed", players="Ann, Bo and Cy", suspect=typed)
    tap(app, "Just watching", "Start")
    assert casebook(app).base.deck.suspects == ("Col. Mustard", "Salt and Pepper", "Prof. Plum")
    assert casebook(app).base.players == ("Ann", "Bo", "Cy")


def test_titles_in_another_order_do_not_swap_the_cards_of_the_entries():
    app = clue.real_table(NOTES)
    menu(app, "Change the set-up")
    titled = "Prof. Plum, Mr. Green, Col. Mustard, Mrs. Peacock, Miss Scarlett, Mrs. White"
    submit(app, "form", "typed", suspect=titled)
    tap(app, "Start")
    assert casebook(app).base.hand[:2] == ("Prof. Plum", "Mr. Green")
    assert [entry.cards[0] for entry in casebook(app).entries] == ["Mrs. White", "Miss Scarlett"]


@pytest.mark.parametrize("typed", [{"players": "Ann, Nobody"}, {"weapon": "Rope, A Card"}])
def test_a_name_that_cannot_work_is_refused_beside_its_box(typed):
    app = clue.real_table()
    submit(app, "form", "typed", **{"players": "Ann, Bo"} | typed)
    assert "Who is playing?" in text(app, "form") and "has a meaning in notes" in text(app, "form")
