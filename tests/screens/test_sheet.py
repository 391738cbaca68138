"""The sheet keeps its last answers, and must never show one that is out of date."""

import pytest

import clue_widgets as clue
from clue_widgets.deduce.notes import by_deals
from clue_widgets.render.odds import logic_cells, odds_cells
from clue_widgets.screens.sheet.levels import fill
from clue_widgets.screens.sheet.state import Sheet

CELLS = {
    "logic": lambda notes: logic_cells(notes.facts()),
    "odds": lambda notes: odds_cells(notes.odds()),
    "weighted": lambda notes: odds_cells(notes.odds("random")),
}


@pytest.mark.parametrize("level", CELLS)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_cell_is_what_fresh_notes_give(level, seed):
    game, seen = clue.Game(4, seed), set()
    while not game.is_over and len(game.history) < 100:
        game.step()
        view = game.view("White")
        notes = clue.Notes.parse(str(view.notes))
        if notes not in seen:
            seen.add(notes)
            shown, fresh = fill(Sheet(level=level), view).cell, CELLS[level](notes)
            spots = [(card, holder) for card in view.deck.cards for holder in notes.holders]
            assert [shown(*spot) for spot in spots] == [fresh(*spot) for spot in spots]
    assert 1 < len(set(map(by_deals, seen))) < len(seen)


def test_the_same_evidence_about_other_players_is_another_key():
    one, other = clue.Notes(["Al", "Bo", "Cy"]), clue.Notes(["Bo", "Al", "Cy"])
    assert by_deals(one.has("Al", "Rope")) != by_deals(other.has("Bo", "Rope"))
