"""The Puzzles screen, without a browser."""

from datetime import date

import pytest
from msgspec.structs import replace

import clue_widgets as clue
from clue_widgets.puzzles.attempt import Attempt
from clue_widgets.screens.address.query import to_address
from clue_widgets.screens.picture import Intent
from tests.puzzles.support import made
from tests.puzzles.test_generator import FROZEN
from tests.puzzles.test_puzzle import WRITTEN
from tests.screens.tab import Tab
from tests.support import MANOR, STARSHIP


def marks(tab):
    puzzles = tab.runner.screen.puzzles
    return puzzles.marks_of(puzzles.opened[0].recipe)


def notes(tab):
    return tab.runner.screen.puzzles.on_screen.recipe.solver.notes


def accuse(tab, *cards):
    return tab.press("Accuse…", *cards, "Check")


def test_marks_undo_and_a_reload():
    tab = Tab("puzzle=3&seed=7")
    assert (notes(tab), tab.address) == (made(3, 7).notes, "puzzle=3&seed=7")
    tab.press("Plum, Bo", "Hall, Cy", "Hall, Cy", *["Knife, Di"] * 3, "Rope, Bo")
    made_so_far = {("Plum", "Bo"): "no", ("Hall", "Cy"): "yes", ("Knife", "Di"): "maybe"}
    assert marks(tab) == marks(tab.reloaded()) == made_so_far
    assert "Hall, envelope: no, since another has it" in tab.html("marking")
    assert marks(tab.press("Clear")) == {}
    assert marks(tab.reloaded().press("Undo")) == made_so_far
    assert marks(tab.press(*["Undo"] * 7)) == {} and "Undo" not in tab.buttons()


def test_a_hint_in_steps_from_the_marks():
    tab = Tab("puzzle=3&seed=7").press("Kitchen, Bo", "Kitchen, Cy", "Kitchen, Di", "Hint")
    assert tab.text("said") == "Look at the row for the Kitchen. Close"
    assert tab.html("marking").count("clue-changed") == 4
    assert "One holder per card" in tab.press("Which rule?").text("said")
    assert "So the Kitchen" not in tab.text("said")
    assert "So the Kitchen is in the envelope." in tab.reloaded().press("Show the step").text(
        "said"
    )
    tab.press("Show the step", "Mark it")
    assert marks(tab)["Kitchen", "envelope"] == "yes" and "Hint" in tab.buttons()
    while "has the answer" not in tab.press("Hint").text("said"):
        tab.press("Which rule?", "Show the step", "Mark it")
    said = tab.press("Accuse…", "Check").text("said")
    assert "hints." in said and made(3, 7).proof.steps[-1].text in said


def test_a_wrong_answer_then_the_right_one():
    tab = accuse(Tab("puzzle=2&seed=7"), "Peacock", "Rope", "Library").reloaded()
    assert "But Cy showed the Rope (clue 5)" in tab.text("said")
    assert "Lead Pipe" not in tab.text("said") and tab.html("clue-pane").count("clue-cited") == 1
    assert "Check" not in Tab("puzzle=2&seed=7").press("Accuse…", "Plum").buttons()
    tab = accuse(tab, "Lead Pipe").reloaded()
    assert tab.text("said").startswith("Solved, with 1 wrong accusation.")
    assert tab.press("Share").gift.address == "puzzle=2&seed=7"
    assert "Level 2" in tab.press("Next puzzle").text("task") and notes(tab) != made(2, 7).notes


def test_a_reason_that_names_the_answer_is_folded_away():
    folded = set()
    for card in made(1, 21).notes.deck.cards:
        if card not in made(1, 21).solution:
            tab = Tab("puzzle=1&seed=21").press("Accuse…", *made(1, 21).solution, card, "Check")
            right = next(each for each in made(1, 21).solution if each.kind == card.kind)
            shown, *hidden = tab.html("said").split("<details>")
            assert f"{right} is in the envelope" not in shown
            folded.add(bool(hidden))
    assert folded == {False, True}


def test_a_wrong_mark_is_rubbed_out():
    tab = Tab("puzzle=3&seed=7").press("Plum, Cy", "Plum, Cy", "Hint", "Which rule?")
    assert "But Cy passed on Plum (clue 1)" in tab.press("Show the step").text("said")
    assert marks(tab.press("Rub it out")) == {}


def test_choosing_and_going_back_to_an_earlier_puzzle():
    tab = Tab().press("Puzzles")
    assert tab.address == "puzzle=choose"
    tab.choose("Players", "2").press("Level 2")
    assert "Seat three or more" in tab.text("refused")
    tab.choose("Edition", MANOR.title).choose("Players", "5").press("Level 2")
    first = notes(tab)
    assert (first.deck, len(first.players)) == (MANOR.deck, 5)
    made_so_far = marks(tab.press("Copy the clues to the sheet"))
    tab = tab.press("Choose another", "Puzzle of the day").reloaded().press("Choose another")
    tab.press(next(label for label in tab.buttons() if label.startswith("Level 2, seed")))
    assert (notes(tab), marks(tab)) == (first, made_so_far) and made_so_far
    assert "The proof" in tab.press("Menu", "Show the solution").text("said")


def test_the_daily_link_becomes_that_days():
    days = date.today(), (tab := Tab("puzzle=daily")) and date.today()
    assert tab.address in [clue.Puzzle.of_the_day(day).link().partition("?")[2] for day in days]
    assert Tab("puzzle=1&seed=20270104").text("task").startswith("4 January 2027. Level 1")
    assert Tab("puzzle=2").address == "puzzle=2&seed=1"


@pytest.mark.parametrize(
    "table",
    [
        {"players": 4},
        {"players": 6, "edition": MANOR},
        {"deck": clue.Deck(4, 4, 4)},
        {"edition": STARSHIP},
        {"players": ["<i>Al", "Di", "Ed"]},
        {"deck": clue.Deck(["A&B", "C", "D"], 4, 4)},
    ],
)
def test_a_link_to_any_puzzle(table):
    puzzle = clue.puzzle(2, 5, **table)
    base, _, address = puzzle.link("localhost:9000").partition("?")
    tab = Tab(address)
    assert (base, notes(tab), notes(tab).deck) == (
        "http://localhost:9000/",
        puzzle.notes,
        puzzle.notes.deck,
    )
    assert "<i>Al" not in tab.html("clue-pane") + tab.html("marking") + tab.html("task")
    assert marks(tab.press("Copy the clues to the sheet").reloaded()) == marks(tab) != {}
    assert tab.press("Menu", "Share this puzzle").gift.address == address


def test_released_links_open():
    """Never regenerate them."""
    tab = Tab(FROZEN["link with marks"])
    assert marks(tab) == {("Plum", "Bo"): "no", ("Hall", "Cy"): "yes"}
    assert tab.text("said").startswith("Look again at your mark for the Hall")
    assert marks(tab.press("Undo"))["Hall", "Cy"] == "no"
    assert notes(Tab(FROZEN["written link"])) == clue.Notes.parse(WRITTEN)


def test_an_edited_seed_wins_and_the_old_marks_wait():
    address = Tab("puzzle=1&seed=7").press("Plum, Bo").address
    tab = Tab(address.replace("seed=7", "seed=8"))
    assert (notes(tab), marks(tab)) == (made(1, 8).notes, {})
    assert marks(tab.press("Choose another", "Level 1, seed 7")) == {("Plum", "Bo"): "no"}


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("puzzle=5", "level is 1"),
        ("puzzle=hard", 'not "hard"'),
        ("puzzle=1&seed=x", "A seed is"),
        ("puzzle=1&players=Ann", "players is a number"),
        ("puzzle=3&players=2", "Seat three"),
        ("puzzle=1&deck=3x3", "three sizes"),
        ("puzzle=1&deck=3x3x3&edition=manor", "not both"),
        (FROZEN["written link"][:-3], "cut off"),
    ],
)
def test_a_bad_link_says_why(address, cause):
    assert cause in Tab(address).text("refused")


@pytest.mark.parametrize(
    "attempt",
    [
        Attempt(beside="wrong", accused=(0, 1, 99)),
        Attempt(beside="wrong", accused=(5, 11, 12)),
        Attempt("v" * 400, beside="hint", hinted="x" * 400, stage=9),
        Attempt(beside="hint"),
        Attempt(beside="accusing", picked=(0, 1, 500)),
    ],
)
def test_an_edited_attempt_is_drawn_all_the_same(attempt):
    screen = Tab("puzzle=3&seed=7").runner.screen
    tab = Tab(to_address(replace(screen, puzzles=screen.puzzles.with_attempt(attempt))))
    assert "Level 3" in tab.text("task") and not tab.text("error")


def test_a_teachers_file():
    def opened(text):
        tab = Tab("puzzle=choose")
        tab.runner.send(Intent("open:puzzle", file=text.encode("utf-16")))
        return tab

    tab = opened(WRITTEN)
    assert "Clue 3 is not needed" in tab.text("said")
    student = Tab(tab.press("Menu", "Share this puzzle").gift.address)
    assert "not needed" not in student.text("said")
    assert student.press("Menu", "Download case notes").gift.text == str(clue.Notes.parse(WRITTEN))
    assert "more than one solution" in opened(WRITTEN.replace("Cy has Hall", "")).text("error")
    assert "Line 9" in opened(WRITTEN.replace("Cy has Hall", "Cy has Hal1x")).text("error")
