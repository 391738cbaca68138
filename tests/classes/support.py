import csv
from fractions import Fraction
from random import Random
from urllib.parse import urlencode

import clue_widgets as clue
from clue_widgets.screens.picture import Intent, Panel
from tests.matches.page import Page

HAND = ["Scarlet", "Mustard", "Candlestick", "Knife", "Kitchen", "Ballroom"]
NOTES = clue.Notes(["Ann", "Bo", "Cy"], "Ann", HAND).lacks("Bo", "Plum", "Rope", "Hall")
EXACT = Fraction(211, 487)
"""That Plum is in the envelope, as lesson 3 counts it by hand."""
SHORT = clue.Rules(board=False)


def brier(chance, exact=EXACT):
    return float(exact * (1 - chance) ** 2 + (1 - exact) * chance**2)


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def submit(page, do, **fields):
    return page.send(Intent(do, urlencode(fields)))


def phone(server, room, name):
    return submit(Page(server.url, room.code), "attend", name=name)


def projector(server, room):
    return Page(server.url, room.teacher_link.partition("/join/")[2])


def words(page):
    return " ".join(page.text(panel.classes.split()[0]) for panel in page.all(Panel))


def play_until(seats, done, choose=lambda view: clue.Logician().choose(view, Random(0))):
    """Plays the seats of tables that have no bots."""
    while not done():
        for seat in seats:
            if (view := seat.view).legal_actions and not done():
                seat.apply(choose(view))
