"""What the play screen, the sheet and the review say."""

import pytest

import clue_widgets as clue
from clue_widgets.screens.picture import BoardPicture, Field, Intent
from tests.screens.tab import Tab
from tests.support import drawing, rigged


def playing(game, *humans):
    return Tab(game=game, humans=humans or ["Scarlet"])


def test_after_a_roll_there_is_one_choice_of_destination():
    tab = Tab("seed=7").press("Roll")
    labels = list(tab.field("Destination").options.values())
    assert labels[:2] == ["Billiard Room", "Ballroom"] and "Toward Kitchen" in labels
    assert labels[-2:] == ["Stay here", "A corridor square…"] and len(labels) == 11
    assert [f.label for f in tab.all(Field)] == ["Bots", "Destination", "Sheet"]
    assert tab.press("Go").game.view("White").room == "Billiard Room"


def test_a_room_out_of_reach_shows_the_way_at_one_click_and_is_left_for_at_the_second():
    tab = playing(rigged(dice=(2, 3))).click("Kitchen")
    assert "The Kitchen is out of reach" in tab.text("status")
    assert (tab.chosen("Destination"), tab.game.history) == ("Toward Kitchen", ())
    assert len(tab.all(BoardPicture)[0].path) == 6
    assert len(tab.click("Kitchen").game.view("Scarlet").routes["Kitchen"]) == 12 - 5


def test_a_square_out_of_reach_is_refused_with_the_reason():
    tab = playing(rigged(dice=(1, 1))).click("A8")
    assert "steps away and you rolled 2" in tab.text("status")


def test_a_click_on_the_far_end_takes_the_secret_passage():
    assert playing(rigged(Scarlet="Study")).click("Kitchen").game.history == (clue.Passage(),)


@pytest.mark.parametrize("rules", [clue.Rules(), clue.Rules(stay_and_suggest=False)])
def test_a_player_is_told_of_being_pulled_into_a_room_and_what_that_allows(rules):
    game = rigged(rules, Scarlet="Library")
    game.roll(), game.move("Study")
    tab, room = playing(game, "White"), game.view("Scarlet").room
    game.suggest("White", "Rope")
    told = f"Scarlet’s suggestion pulled you into the {room}."
    assert f"{told} On your turn you may stay and suggest there" in tab.text("latest")
    while game.view().current != "White":
        game.apply(clue.Stay() if clue.Stay() in game.legal_actions() else game.legal_actions()[0])
    assert f"{told} You may stay and suggest there" in tab.text("latest")
    assert "pulled" not in tab.press("Stay and suggest").text("latest")


def test_a_red_card_is_named_for_its_drawer_and_is_not_the_next_players_orders():
    game = drawing("peek left")
    tabs = {player: playing(game, player) for player in game.players[:3]}
    game.move("H8")
    assert game.to_act == "Mustard"
    assert "You drew “A well-placed mirror”" in tabs["Scarlet"].text("latest")
    assert "Scarlet drew “A well-placed mirror”" in tabs["White"].text("latest")
    assert "mirror" not in tabs["Mustard"].text("latest")


def test_every_flagged_mark_is_listed():
    tab = playing(rigged()).choose("Sheet", "Check my marks")
    cards = ["Plum", "Green", "White", "Rope", "Knife", "Hall", "Study"]
    tab.press(*(f"{card}, Mustard" for card in cards))
    assert "7 marks unproven" in tab.text("aside")
    assert all(f"{card}, Mustard" in tab.text("aside") for card in cards)


def test_the_calibration_plot_is_in_reach_when_the_game_is_over():
    tab = Tab("projector=1&seed=3&players=3&deck=3x3x3&sheet=predict")
    tab.guess("Knife, envelope", percent=30).press("Close").game.run()
    assert "Calibration plot of the guesses" in tab.press("Calibration plot").html("overlay")
    tab.choose("Sheet", "Odds").press("Menu", "Calibration plot")
    assert "Settled (1)" in tab.text("overlay")


def test_the_review_counts_marks_at_any_level_and_takes_the_projectors_type():
    tab = Tab("seed=7&turn=8&speed=paused")
    tab.press("Plum, Green").choose("Sheet", "Odds").game.run()
    tab.press("Menu", "Projector mode on", "Review")
    assert "missing from White’s sheet" in tab.text("report")
    assert "projector" in tab.picture.children[1].classes


def test_an_intent_that_is_not_on_offer_changes_nothing():
    tab = Tab("seed=7")
    before = tab.runner.screen
    for intent in (("act:0:5",), ("pick:99",), ("level", "x"), ("again",), ("seat", "Green")):
        tab.runner.send(Intent(*intent))
    assert tab.runner.screen == before


def test_a_branch_and_another_deal_keep_a_bot_of_the_users_own():
    class Mine(clue.Novice):
        pass

    game = clue.Game(3, 1, clue.Rules(board=False), Mine)
    game.run()
    tab = Tab(game=game).press("Play again")
    assert {type(bot) for bot in tab.game.bots.values()} == {Mine} and tab.game is not game
    tab.press("Menu", "Replay this game", "Play on from here")
    assert {type(bot) for bot in tab.game.bots.values()} == {Mine}
