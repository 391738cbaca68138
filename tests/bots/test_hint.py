import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.bots.hints import hint
from clue_widgets.model import events
from tests.support import SOLUTION, any_game, drawing, put, random_play, rigged, set_table, told


def checked_hint(game):
    view = game.view(game.to_act)
    text, action = hint(view)
    assert action in view.legal_actions
    assert text[0].isupper() and text.endswith(".") and text.count(". ") <= 1
    return text, action


@settings(max_examples=15)
@given(any_game(), st.integers(0, 1000))
def test_following_hints_from_any_position_wins_without_a_wrong_accusation(game, seed):
    for _ in random_play(game, seed, 25):
        pass
    missed = len(game.view().out)
    while not game.is_over:
        assert game.turn < 150
        game.apply(checked_hint(game)[1])
    assert len(game.view().out) == missed


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("anywhere", [False, True])
@pytest.mark.parametrize("effect", ["again", "go", "suggest", "call", "show left"])
def test_every_red_card(effect, anywhere, solved):
    game = drawing(effect, accuse_anywhere=anywhere)
    if solved:
        before = game._state.table
        put(game, Scarlet="Library")
        game.suggest(*SOLUTION)
        set_table(game, **{name: getattr(before, name) for name in before.__struct_fields__})
    game.move("H8")
    text, action = checked_hint(game)
    assert ("solved" in text) == (solved and effect != "show left")
    game.apply(action)
    checked_hint(game)


def test_the_bits_are_those_of_the_suggestion_named():
    game = rigged(dice=(6, 6))
    text, move = checked_hint(game)
    best = game.view("Scarlet").notes.advise(move.to)[0]
    assert move.to in text and best.cards.suspect in text and best.cards.weapon in text
    assert float(re.search(r"([\d.]+) bits", text)[1]) == round(best.bits, 2)
    game.apply(move)
    text, action = checked_hint(game)
    assert action == clue.Suggest(*best.cards)
    assert f"{best.bits:.2f} bits" in text


def test_a_solved_case_leads_to_the_centre_and_the_accusation():
    game = rigged(Scarlet="Library")
    game.suggest(*SOLUTION)
    set_table(game, current="Scarlet", to_act="Scarlet", phase=clue.Phase.MOVE, dice=(6, 6))
    text, action = checked_hint(game)
    assert action == clue.Move("Centre") and "Plum with the Rope in the Library" in text
    game.apply(action)
    game.apply(checked_hint(game)[1])
    assert game.winner == "Scarlet"


def test_show_the_card_that_the_asker_has_seen():
    game = rigged(clue.Rules(board=False))
    for _ in range(2):
        set_table(game, current="Scarlet", to_act="Scarlet")
        game.suggest("Mustard", "Knife", "Conservatory")
        text, action = checked_hint(game)
        game.show("Conservatory")
    assert action == clue.Show("Conservatory") and "Scarlet has seen it" in text


def test_a_deck_past_the_budget_gets_advice_with_no_figure():
    kinds = [[f"{kind} {letter}" for letter in "abcdefghijklmno"] for kind in ("X", "Y", "Z")]
    game = clue.Game(6, 1, clue.Rules(board=False, deck=clue.Deck(*kinds)))
    text, action = checked_hint(game)
    assert not re.search(r"\d", text)
    game.apply(action)
    assert told(game, events.Suggested)


def test_a_seat_that_cannot_act_is_told_why():
    game = rigged()
    for view in (game.view(), game.view("Green")):
        with pytest.raises(clue.ClueError, match="Only Scarlet can act"):
            hint(view)
    with pytest.raises(clue.ClueError, match="needs a view"):
        hint(game)
    game.accuse(*SOLUTION)
    with pytest.raises(clue.ClueError, match="over"):
        hint(game.view("Scarlet"))
