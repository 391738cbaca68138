import pytest

import clue_widgets as clue
from tests.support import SOLUTION, rigged


def test_step_makes_one_action_and_run_counts_turns():
    game = clue.Game(4, seed=7)
    assert repr(game.step()) == "White rolled 6 (1 and 5).\nWaiting for White to move."
    game.run(turns=6)
    assert (game.turn, game.view().phase) == (7, clue.Phase.START)


def test_at_is_independent_and_bots_play_on_from_it_the_same_way():
    game = clue.Game(4, seed=7)
    game.run()
    earlier = game.at(turn=3)
    assert (earlier.turn, game.is_over) == (4, True)
    earlier.run()
    assert earlier.history == game.history
    assert game.at(game.turn).is_over
    assert game.at(0).history == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.at(1), "finished 0 turns"),
        (lambda game: game.at(-1), "whole number"),
        (lambda game: game.run(turns="six"), "whole number"),
        (lambda game: game.view("Plum"), "Choose from: Scarlet, Mustard, White, Green"),
        (lambda game: game.reveal().hands["Plum"], "no player"),
        (lambda game: game.widget("Rope"), "no player"),
    ],
)
def test_mistakes_raise_clue_errors(call, message):
    with pytest.raises(clue.ClueError, match=message):
        call(clue.Game(4, seed=7))


def test_a_bots_illegal_choice_is_named_and_the_game_is_kept():
    class Cheat(clue.Bot):
        def choose(self, view, rng):
            return clue.Move("Hall")

    game = clue.Game(3, 1, bots=Cheat)
    with pytest.raises(clue.IllegalMove, match=r"Cheat chose Move.*Roll the dice"):
        game.run()
    assert game.history == ()


def test_run_stops_if_the_bots_never_accuse():
    game = clue.Game(3, 1, clue.Rules(board=False), bots=clue.Bot)
    with pytest.raises(clue.ClueError, match="2,000 turns"):
        game.run()


def test_the_novice_concludes_when_nobody_refutes_it_and_walks_back_to_accuse():
    game = rigged(Scarlet="Library")
    game.suggest("Plum", "Rope")
    assert [kind[0] for kind in clue.Novice().candidates(game.view("Scarlet"))] == list(SOLUTION)
    while not game.is_over:
        game.step() if game.to_act == "Scarlet" else game.stay()
    assert game.winner == "Scarlet"
    assert sum(isinstance(action, clue.Suggest) for action in game.history) == 1


def test_the_novice_goes_to_the_nearest_room_that_is_not_crossed_off():
    game = rigged(dice=(6, 6), Scarlet="P10")  # beside the Ballroom, which Scarlet holds
    game.step(), game.step()
    asked = game.view().suggestion or game.view().events[2].cards
    assert asked.room == "Conservatory"
    assert not set(asked) & set(game.view("Scarlet").seen)
