"""A class with another edition, and with a chosen deal."""

import pytest

import clue_widgets as clue
from tests.classes.support import phone, projector, words
from tests.matches.page import Page
from tests.screens.tab import Tab
from tests.support import MANOR, STARSHIP


def test_every_table_gets_the_chosen_deal(room, students):
    deal, rules = {"envelope": ["Mars"], "Rigel": ["Laser"]}, clue.Rules(edition=STARSHIP)
    with pytest.raises(clue.ClueError, match="same_deal=True"):
        room.tables(2, rules=rules, deal=deal)
    assert len(room.tables(2, same_deal=True, rules=rules, deal=deal)) == 2
    views = [student.seat.view for student in students]
    assert ["Laser" in view.hand for view in views if view.seat == "Rigel"] == [True]
    assert len({view.hand for view in views}) == 2
    assert "on Mars" in room.end_tables()._repr_html_()


def test_the_teacher_s_page_seats_a_class_in_the_manor(server, room, students):
    page = projector(server, room).press("Tables", "The Manor", "8", "Seat the class")
    view = students[0].seat.view
    assert (view.rules, len(view.players)) == (clue.Rules(edition=MANOR), 8)
    assert "0 of 1 table" in words(page)


def test_an_edition_goes_from_the_start_screen_to_a_class_s_tables(server):
    page = Page(server.url, Tab().upload(STARSHIP.text).press("Teach a live class").gift.path)
    assert "Step" not in page.settle().buttons()
    student = clue.attend(page.link.removesuffix("/teach"), name="Ann")
    page.settle().press("Tables", "Standard", "Mutiny on the Zoë", "2", "Seat the class")
    assert student.seat.view.rules == clue.Rules(edition=STARSHIP, face_down=4)


def test_a_poll_s_evidence_has_the_rules_in_force(server, room):
    notes = clue.Notes("Ann, Bo, Cy, Di", edition=STARSHIP, face_down=2, everyone_shows=True)
    notes = notes.suggests("Ann", "Vega", "Laser", "Mars", refuter={"Bo": None, "Di": None})
    page = phone(server, room, "Ann")
    room.ask(notes, "Mars")
    said = words(page.settle())
    assert "Bo shows a card; Di shows a card; all others pass" in said
    assert "Face down, in no hand: 2 cards" in said and "9 planets" in said
