import pytest

import clue_widgets as clue
from clue_widgets import Phase, Rules, events
from clue_widgets.model.red import RED_DECK
from tests.support import HANDS, drawing, put, rigged, set_table, told

RED = Rules(red_deck=True)


def drawn(effect, **options):
    game = drawing(effect, **options)
    game.move("H8")
    return game


def test_only_ending_a_move_on_a_question_mark_draws():
    off = rigged(dice=(1, 1), Scarlet="H9")
    off.move("H8")
    passing = rigged(RED, dice=(1, 1), Scarlet="H9")
    passing.move("H7")
    staying = rigged(RED, Scarlet="H8")
    staying.stay()
    assert [told(game, events.Drew) for game in (off, passing, staying)] == [[], [], []]
    assert len(told(drawn("again"), events.Drew)) == 1


def test_each_card_comes_once_and_then_the_deck_is_reshuffled():
    game = rigged(RED)
    for _ in range(26):
        put(game, Scarlet="H9")
        set_table(game, current="Scarlet", to_act="Scarlet", phase=Phase.MOVE, dice=(1, 1))
        game.move("H8")
    cards = [event.card for event in told(game, events.Drew)]
    assert sorted(cards[:13]) == sorted(cards[13:]) == sorted(RED_DECK)
    assert cards[:13] != cards[13:]


def test_roll_and_move_again():
    game = drawn("again")
    assert game.legal_actions() == (clue.Roll(),)
    game.roll()
    game.move("H9")
    assert game.to_act == "Mustard"


def test_go_to_any_room_and_suggest_there():
    game = drawn("go")
    assert len(game.legal_actions()) == 9
    game.move("Kitchen")
    assert {action.room for action in game.legal_actions()} == {"Kitchen"}


def test_suggest_about_any_room_from_the_corridor():
    game = drawn("suggest")
    game.suggest("Plum", "Rope", "Study")
    view = game.view()
    assert (str(view.tokens["Scarlet"]), view.tokens["Plum"], game.to_act) == (
        "H8",
        "Study",
        "Green",
    )


@pytest.mark.parametrize(
    ("effect", "neighbour"), [("peek left", "Mustard"), ("peek right", "Green")]
)
def test_see_a_random_card_of_a_neighbour(effect, neighbour):
    game = drawn(effect)
    (shown,) = told(game, events.ShowedCard, "Scarlet")
    assert shown.card in HANDS[neighbour]
    assert told(game, events.ShowedCard, neighbour) == [shown]
    assert told(game, events.ShowedCard, "White") == []


def test_a_neighbour_whose_cards_are_face_up_is_skipped():
    game = drawing("peek left", reveal_wrong_accuser=True)
    set_table(game, out=("Mustard",))
    game.move("H8")
    assert told(game, events.Showed)[0].player == "White"


@pytest.mark.parametrize(("card", "holder"), [("Study", "Green"), ("Rope", None), ("Wrench", None)])
def test_the_holder_of_a_named_card_shows_it_to_all(card, holder):
    game = drawn("call")
    game.call(card)
    assert told(game, events.Called) == [events.Called(1, "Scarlet", card, holder)]


def test_everyone_shows_one_card_to_their_left():
    game = drawn("show left")
    for player, hand in HANDS.items():
        assert (game.to_act, len(game.legal_actions())) == (player, 4)
        game.show(hand[1])
    assert game.turn == 2
    assert game.view("Scarlet").seen["Revolver"] == "Green"
    assert "Knife" in game.view("White").seen
    assert "Knife" not in game.view("Scarlet").seen
