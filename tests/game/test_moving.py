import pytest

import clue_widgets as clue
from clue_widgets import IllegalMove, Phase, Rules
from tests.support import rigged

BLOCKING = Rules(blocking=True)


def reach(game):
    return {str(action.to) for action in game.legal_actions() if isinstance(action, clue.Move)}


def test_you_move_up_to_the_roll_and_never_diagonally():
    assert reach(rigged(dice=(1, 1), Scarlet="A8")) == {"B8", "C8", "A9", "B9"}


def test_two_fair_dice_are_rolled():
    throws = set()
    game = rigged()
    for _ in range(250):
        game.roll()
        throws.add(game.view().dice)
        game.stay()
    assert throws == {(a, b) for a in range(1, 7) for b in range(1, 7)}


def test_a_move_may_end_in_a_corridor_and_that_ends_the_turn():
    game = rigged(dice=(2, 3))
    game.move("h13")
    assert game.view().tokens["Scarlet"] == (7, 12)
    assert (game.to_act, game.turn) == ("Mustard", 2)


@pytest.mark.parametrize("dice", [None, (3, 3)])
def test_you_may_stay_before_or_after_rolling(dice):
    game = rigged(dice=dice, Scarlet="H13")
    game.stay()
    assert (str(game.view().tokens["Scarlet"]), game.to_act) == ("H13", "Mustard")


def test_entering_needs_no_exact_roll_and_ends_the_move():
    game = rigged(dice=(1, 2), Scarlet="E8")
    assert "Study" in reach(game)
    assert "Library" not in reach(game)  # though it is one more step through the Study
    game.move("Study")
    assert game.view().phase is Phase.SUGGEST


def test_a_door_between_adjoining_rooms_is_one_step():
    assert rigged(Scarlet="Study").view("Scarlet").routes["Library"] == ("Library",)


def test_you_may_not_leave_a_room_and_come_back():
    with pytest.raises(IllegalMove, match="may not leave the Hall and re-enter"):
        rigged(dice=(6, 6), Scarlet="Hall").move("Hall")


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("Kitchen", "Study"),
        ("Study", "Kitchen"),
        ("Lounge", "Conservatory"),
        ("Conservatory", "Lounge"),
    ],
)
def test_a_passage_replaces_the_roll_and_you_suggest_at_its_end(here, there):
    game = rigged(Scarlet=here)
    game.move(there)
    assert game.view("Scarlet").room == there
    assert {type(action) for action in game.legal_actions()} == {clue.Suggest}


def test_tokens_do_not_block_by_default():
    assert {"B8", "C8"} <= reach(rigged(dice=(1, 1), Scarlet="A8", Plum="B8"))


def test_classic_tokens_block_squares():
    assert reach(rigged(BLOCKING, dice=(1, 1), Scarlet="A8", Plum="B8")) == {"A9", "B9"}


def test_classic_tokens_block_doors_both_ways():
    assert "Lounge" not in reach(rigged(BLOCKING, dice=(6, 6), Scarlet="E18", Plum="E19"))
    shut_in = rigged(BLOCKING, dice=(6, 6), Scarlet="Lounge", Plum="E19")
    assert shut_in.legal_actions() == (clue.Stay(),)


def test_the_number_of_moves_from_the_centre_is_pinned():
    assert len(reach(rigged(dice=(1, 1)))) == 4 * (1 + 3)  # each door, and the squares beside it


def test_a_room_out_of_reach_says_how_far_and_what_is_near():
    with pytest.raises(IllegalMove) as refusal:
        rigged(dice=(3, 4)).move("conservatory")
    assert str(refusal.value) == (
        "The Conservatory is 9 steps away and you rolled 7. "
        "In reach: Ballroom, Billiard Room, Hall, Library."
    )


@pytest.mark.parametrize(
    ("setting", "move", "message"),
    [
        ({}, lambda g: g.move("Hall"), "Roll the dice before you move. Scarlet can roll, stay or"),
        ({}, lambda g: g.take_passage(), "no secret passage in the centre"),
        ({}, lambda g: g.show("Rope"), "Nobody has been asked"),
        ({}, lambda g: g.call("Rope"), "Only a red card"),
        ({}, lambda g: g.end_turn(), "to end the turn without moving, stay"),
        ({}, lambda g: g.apply("roll"), "is not an action"),
        ({}, lambda g: g.suggest("Plum", "Rope"), "only suggest in a room"),
        ({"dice": (1, 1)}, lambda g: g.roll(), "rolled already"),
        ({"dice": (1, 1)}, lambda g: g.move("Libary"), "did you mean Library"),
        ({"dice": (1, 1)}, lambda g: g.move((40, 3)), "outside the house"),
        ({"dice": (1, 1)}, lambda g: g.move(None), "no room None"),
        ({"dice": (1, 1)}, lambda g: g.move("A8"), "In reach: corridor squares only"),
        ({"dice": (1, 1), "Scarlet": "Study"}, lambda g: g.take_passage(), "instead of rolling"),
        ({"Scarlet": "Hall"}, lambda g: g.suggest("Plum", "Hall"), "one weapon and one room"),
        ({"Scarlet": "Hall"}, lambda g: g.suggest("Plum", "Rope", "Study"), "You are in the Hall"),
        (
            {"rules": BLOCKING, "dice": (1, 1), "Scarlet": "A8", "Plum": "B8"},
            lambda g: g.move("B8"),
            "Plum's token is on square B8",
        ),
        (
            {"rules": BLOCKING, "dice": (6, 6), "Scarlet": "E18", "Plum": "E19"},
            lambda g: g.move("Lounge"),
            "Tokens block every way to the Lounge",
        ),
        ({"rules": Rules(board=False)}, lambda g: g.roll(), "no board"),
        ({"rules": Rules(board=False)}, lambda g: g.suggest("Plum", "Rope"), "Name a room"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(setting, move, message):
    game = rigged(**setting)
    before = game._state
    with pytest.raises(clue.ClueError, match=message):
        move(game)
    assert game._state is before
    assert game.history == ()
