import pytest

import clue_widgets as clue
from clue_widgets import IllegalMove, Phase, Rules, events
from tests.support import HANDS, SOLUTION, rigged, told

WRONG = ("Plum", "Rope", "Hall")


def entered(room="Library", rules=None, **places):
    game = rigged(rules, dice=(6, 6), **{"Scarlet": "Centre", **places})
    game.move(room)
    return game


def test_on_entering_a_room_you_must_suggest_that_room():
    game = entered(rules=Rules(accuse_anywhere=True))
    assert len(game.legal_actions()) == 36
    assert {action.room for action in game.legal_actions()} == {"Library"}
    with pytest.raises(IllegalMove, match="you must suggest"):
        game.end_turn()


def test_the_named_token_and_weapon_come_to_the_room_and_stay():
    game = entered()
    game.suggest("Col. Mustard", "dagger")
    game.show("Knife")
    assert game.view().tokens["Mustard"] == game.view().weapons["Knife"] == "Library"


def test_players_pass_in_order_and_the_first_holder_chooses_one_card():
    game = entered("Hall")
    game.suggest("White", "Lead Pipe")
    assert [event.player for event in told(game, events.Passed)] == ["Mustard"]
    assert game.legal_actions() == (clue.Show("White"), clue.Show("Lead Pipe"))
    game.show("pipe")
    assert game.to_act == "Mustard"  # Green holds the Hall, and is never asked


def test_only_the_two_players_learn_which_card_was_shown():
    game = entered()
    game.suggest("White", "Rope")
    assert game.to_act == "White"  # even a forced card is a step, or the table would know
    game.show("White")
    for seat in ("Scarlet", "White"):
        assert game.view(seat).events[-1] == events.ShowedCard(
            1, "White", "Scarlet", "suggestion", "White"
        )
    for seat in ("Mustard", "Green", None):
        assert game.view(seat).events[-1] == events.Showed(1, "White", "Scarlet", "suggestion")


def test_you_may_name_your_own_cards_and_are_not_asked():
    game = entered()
    game.suggest("Scarlet", "Candlestick")
    assert [event.player for event in told(game, events.Passed)] == ["Mustard", "White", "Green"]
    assert told(game, events.Unrefuted)
    assert game.turn == 2


def test_a_refuter_must_show_a_named_card_of_their_own():
    game = entered()
    game.suggest("White", "Rope")
    for move, message in [
        (lambda: game.show("Rope"), "White does not hold the Rope. White can show White."),
        (lambda: game.show("Lounge"), "not one of the cards suggested"),
        (game.roll, "A card must be shown first"),
    ]:
        with pytest.raises(IllegalMove, match=message):
            move()


def test_staying_in_a_room_you_may_suggest_or_not():
    game = rigged(Scarlet="Hall")
    game.stay()
    game.end_turn()
    assert game.to_act == "Mustard"
    game = rigged(Scarlet="Hall")
    game.suggest("Plum", "Rope")
    assert game.to_act == "Green"


def test_classic_allows_staying_to_suggest_only_once_after_being_pulled():
    game = entered(rules=Rules(stay_and_suggest=False), White="Library")
    game.suggest("Mustard", "Rope")
    game.show("Mustard")
    game.suggest("White", "Rope")  # Mustard was pulled in; White was there already
    game.show("White")
    for player in ("White", "Scarlet", "Mustard"):
        while game.to_act != player:
            game.stay()
        with pytest.raises(IllegalMove, match="only after being pulled"):
            game.suggest("Plum", "Rope")


def test_you_accuse_in_the_centre_on_arriving_or_starting_there():
    arriving = rigged(dice=(1, 1), Scarlet="H13")
    arriving.move("center")
    for game in (arriving, rigged(), rigged(dice=(1, 1))):
        game.accuse("the library", "Professor Plum", "ROPE")
        assert (game.is_over, game.winner, game.to_act) == (True, "Scarlet", None)
        assert game.view().envelope == SOLUTION
        with pytest.raises(IllegalMove, match="over: Scarlet won"):
            game.roll()


def test_you_never_have_to_accuse_and_cannot_suggest_in_the_centre():
    game = rigged(dice=(1, 1), Scarlet="H13")
    game.move("Centre")
    assert {type(action) for action in game.legal_actions()} == {clue.EndTurn, clue.Accuse}
    game.end_turn()
    assert game.to_act == "Mustard"


@pytest.mark.parametrize("place", ["Hall", "H13"])
def test_you_cannot_accuse_elsewhere_unless_the_rules_allow(place):
    with pytest.raises(IllegalMove, match="only accuse in the centre"):
        rigged(Scarlet=place).accuse(*SOLUTION)
    game = rigged(Rules(accuse_anywhere=True), Scarlet=place)
    game.accuse(*SOLUTION)
    assert game.winner == "Scarlet"


def test_classic_allows_accusing_straight_after_suggesting():
    game = entered(rules=Rules(accuse_anywhere=True))
    game.suggest("White", "Rope")
    game.show("White")
    assert (game.to_act, game.view().phase) == ("Scarlet", Phase.MAY_ACCUSE)


def test_a_wrong_accuser_looks_in_secret_takes_no_turns_and_still_answers():
    game = rigged(Mustard="Library")
    game.accuse(*WRONG)
    assert game.view("Scarlet").envelope == SOLUTION
    assert game.view("Mustard").envelope is game.view().envelope is None
    game.suggest("Plum", "Candlestick")
    assert game.to_act == "Scarlet"
    game.show("Candlestick")
    game.stay(), game.stay()
    assert game.to_act == "Mustard"


def test_a_wrong_accusers_cards_may_be_turned_up_and_they_are_not_asked():
    game = rigged(Rules(reveal_wrong_accuser=True), Mustard="Library")
    game.accuse(*WRONG)
    assert list(told(game, events.Revealed)[0].hand) == HANDS["Scarlet"]
    game.suggest("Plum", "Candlestick")
    assert [event.player for event in told(game, events.Passed)] == ["White", "Green"]
    assert told(game, events.Unrefuted)


def test_the_last_player_must_still_solve_it_or_the_murderer_escapes():
    game = rigged()
    for _ in range(3):
        game.accuse(*WRONG)
    game.stay()
    assert (game.is_over, game.to_act) == (False, "Green")
    game.accuse(*WRONG)
    assert (game.is_over, game.winner, game.view().envelope) == (True, None, SOLUTION)


def test_without_the_board_a_turn_is_any_suggestion_or_an_accusation():
    game = rigged(Rules(board=False))
    assert len(game.legal_actions()) == 2 * 324
    game.suggest("Plum", "Rope", "Study")
    game.show("Study")
    game.accuse(*SOLUTION)
    assert game.winner == "Mustard"
