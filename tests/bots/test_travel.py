import pytest

import clue_widgets as clue


def mover(game):
    return game.view(game.to_act)


@pytest.mark.parametrize("rooms", ["hall", ["The Hall"], iter(["HALL", "Kitchen"])])
def test_a_room_in_reach_is_entered_however_it_is_spelt(rooms):
    game = clue.Game(4, seed=7)
    assert clue.head_for(mover(game), "Hall") == clue.Roll()
    game.roll()
    assert clue.head_for(mover(game), rooms) == clue.Move("Hall")


def test_a_bot_that_heads_for_a_far_room_gets_there():
    class Cook(clue.RandomBot):
        def move(self, view, rng):
            return clue.head_for(view, "kitchen")

    game = clue.Game(4, seed=7, bots={"White": Cook})
    rooms = set()
    for _ in range(24):
        game.run(turns=1)
        rooms.add(game.view("White").room)
    assert "Kitchen" in rooms


def test_each_mistake_is_explained():
    game, boardless = clue.Game(4, seed=7), clue.Game(4, rules=clue.Rules(board=False))
    for view, rooms, cause in [
        (game, "Hall", "Give the view first"),
        (mover(boardless), "Hall", "no board"),
        (game.view("Green"), "Hall", "Green has no move"),
        (game.view(), "Hall", "The spectator has no move"),
        (mover(game), "Hal", "did you mean Hall"),
        (mover(game), None, "There is no room None"),
        (mover(game), [], "one or more rooms"),
        (mover(game), ["Hall", "H13"], "one or more rooms"),
    ]:
        with pytest.raises(clue.ClueError, match=cause):
            clue.head_for(view, rooms)
