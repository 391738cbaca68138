import re
from fractions import Fraction

import pytest

import clue_widgets as clue
from clue_widgets.deduce.guessing import brier, naive_chance
from clue_widgets.render.odds import odds_cells
from tests.app.harness import all_state, click, field, panel, submit, text
from tests.support import rigged


@pytest.fixture
def app():
    """Scarlet has seen Mustard and White pass on Plum, Rope and Hall, and Green show the Hall."""
    game = rigged(clue.Rules(board=False))
    game.suggest("Plum", "Rope", "Hall")
    game.show("Hall")
    return game.widget("Scarlet")


def label(app, cell):
    return re.search(f'"{cell}: ([^"]*)"', panel(app, "grid").html)[1]


def test_check_my_marks_tells_wrong_from_unproven_and_counts_the_rest(app):
    field(app, "Sheet").value = "check"
    assert "4 more cells can be deduced" in text(app, "aside")
    for cell in ("Plum, Mustard", "Rope, White", "Rope, White", "Study, Green"):
        click(app, "grid", cell)
    assert label(app, "Plum, Mustard") == "no"
    assert label(app, "Rope, White") == "yes, wrong"
    assert label(app, "Study, Green") == "no, unproven"
    assert re.search("1 mark wrong.*1 mark unproven.*2 more cells", text(app, "aside"))
    click(app, "aside", "Rope, White")
    assert "White passed on the Rope (turn 1)" in text(app, "overlay")


def test_a_click_explains_a_cell_and_highlights_its_turns_until_closed(app):
    field(app, "Sheet").value = "logic"
    assert (label(app, "Plum, White"), label(app, "Plum, Green")) == ("no", "open")
    click(app, "grid", "Plum, White")
    assert panel(app, "record").html.count("clue-cited") == 1
    click(app, "overlay", "Close")
    assert "clue-cited" not in panel(app, "record").html


@pytest.mark.parametrize(("level", "refuter"), [("odds", None), ("weighted", "random")])
def test_odds_are_shown_with_their_assumption(app, level, refuter):
    field(app, "Sheet").value = level
    odds = app.game.view("Scarlet").notes.odds(refuter)
    assert label(app, "Plum, envelope") == clue.percent(odds.probability("Plum"))
    assert f"{odds.deals:,} deals" in text(app, "aside")
    assert odds.assumption[:40] in text(app, "aside")


def test_the_heat_map_never_rounds_to_certainty():
    class Extreme:
        def probability(self, card, holder):
            return Fraction(card, 1000)

    assert [odds_cells(Extreme())(n, "").symbol for n in (0, 1, 999, 1000)] == [
        "✕",
        "<1",
        ">99",
        "✓",
    ]


def test_odds_stay_hidden_until_a_guess_is_committed(app):
    game = app.game
    notes = game.view("Scarlet").notes
    exact = notes.odds().probability("Plum")
    field(app, "Sheet").value = "predict"
    click(app, "grid", "Plum, envelope")
    submit(app, "overlay", "guess", up=31, of=30)
    assert "no more hands than there are people" in text(app, "overlay")
    assert clue.percent(exact) not in text(app, "overlay") + label(app, "Plum, envelope")
    assert str(exact) not in all_state(app)

    submit(app, "overlay", "guess", up=12, of=30)
    assert f"Your guess 40% Exact {clue.percent(exact)} Naive 25%" in text(app, "overlay")
    assert "Settled (0)" in text(app, "aside")
    game.accuse("Plum", "Rope", "Library")
    assert "Settled (1) 0.360" in text(app, "aside")


def test_the_naive_answer_and_the_brier_score():
    notes = clue.Notes.parse("players: A, B, C\nA lacks Rope\nB has Knife")
    rope = notes.deck.card("Rope")
    assert naive_chance(notes, rope, "B")[0] == Fraction(1, 3)
    assert naive_chance(notes, rope, "envelope")[0] == Fraction(1, 5)
    assert brier([0.8, 0.4], [1, 0]) == pytest.approx(0.1)
    assert brier([0.8], [0.5]) == pytest.approx((0.04 + 0.64) / 2)


def test_a_deck_too_large_for_notes_falls_back_to_the_plain_sheet():
    deck = clue.Deck(*([f"{kind}{n}" for n in range(13)] for kind in "SWR"))
    app = clue.Game(3, 1, clue.Rules(board=False, deck=deck)).widget()
    for level in ("check", "logic", "odds", "predict"):
        field(app, "Sheet").value = level
        assert "up to 36 cards" in text(app, "aside")
        click(app, "grid", "S1, envelope")


def test_notes_odds_proofs_and_advice_draw_themselves_with_names_as_text():
    notes = clue.Notes(["<b>Al", "Bo", "Cy"], "Bo", "Plum, Green, Rope, Knife, Hall, Study")
    notes = notes.suggests("Bo", "White", "Rope", "Hall", refuter="<b>Al")
    proofs = [notes.why("White", "<b>Al"), notes.why("Wrench")]
    for thing in (notes, notes.odds(), *proofs, notes.advise("Hall")):
        assert "&lt;b&gt;Al" in thing._repr_html_()
        assert "<b>Al" not in thing._repr_html_()


def test_new_evidence_on_the_same_line_hides_the_odds_again():
    game = rigged(clue.Rules(board=False))
    app = game.widget()
    game.suggest("Plum", "Rope", "Hall")
    field(app, "Sheet").value = "predict"
    click(app, "grid", "Plum, envelope")
    submit(app, "overlay", "guess", percent=40)
    game.show("Hall")
    assert label(app, "Plum, envelope") == "open"
    assert "How likely" in text(app, "overlay")
