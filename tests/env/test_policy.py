import functools

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.env import PolicyBot, env
from tests.env.playing import NO_BOARD, any_legal, careful, play, same


def test_a_policy_is_given_the_same_as_a_bot_and_as_an_agent():
    rules, seen = clue.Rules(red_deck=True), []
    policy = careful(env(3, rules=rules).encoding)

    def watched(observation):
        seen.append(observation)
        return policy(observation, np.random.default_rng(len(seen)))

    game = clue.Game(3, 8, rules, ["novice", PolicyBot(watched), "logician"])
    game.run(turns=30)
    as_a_bot, seen = seen, []
    made = env(3, rules=rules, bots=["novice", None, "logician"], turn_cap=30)
    made.reset(seed=8)
    play(made, lambda observation, _: watched(observation))
    assert made.game().history == game.history
    assert len(seen) == len(as_a_bot) > 20 and all(map(same, seen, as_a_bot))


def test_the_arrays_are_enough_to_solve_a_case_on_the_board():
    made = env(2, bots=[None, clue.Bot])
    made.reset(seed=1)
    assert play(made, careful(made.encoding)) == {"player_0": 1}


def test_a_policy_beats_novices_in_a_tournament():
    bot = PolicyBot(careful(env(rules=NO_BOARD).encoding), "careful")
    result = clue.tournament(
        [bot, *["novice"] * 3], games=20, seed=1, rules=NO_BOARD, workers=1, progress=False
    )
    assert not result.forfeits and result.standings["careful"].interval[0] > 0.25


def test_a_policy_that_fits_any_game_passes_the_check():
    class Hasty(PolicyBot):
        def __init__(self):
            super().__init__(any_legal)

    check = clue.check_bot(Hasty)
    assert check.ok and check.name == "Hasty"
    assert [warning for warning in check.warnings if "missed" not in warning] == []


def test_a_policys_luck_comes_from_the_games_seed():
    def history(seed):
        game = clue.Game(3, seed, NO_BOARD, PolicyBot(any_legal))
        game.step()  # Whatever the deal, the first mask is the same.
        return game.history

    assert history(1) == history(1) != history(2)


def test_a_bot_goes_by_its_policys_name():
    policies = any_legal, lambda observation: 0, functools.partial(any_legal)
    assert [PolicyBot(policy).name for policy in policies] == ["any_legal", "PolicyBot", "partial"]


@pytest.mark.parametrize(
    "given", [(3,), (lambda: 0,), (lambda observation, agent: 0,), (any_legal, 7), (any_legal, "")]
)
def test_what_is_not_a_policy_or_a_name_is_refused(given):
    with pytest.raises(clue.SetupError, match=r"def policy\(observation\)|the name as text"):
        PolicyBot(*given)


@pytest.mark.parametrize("answer", [3, None, 0.0, clue.Roll()])
def test_a_policys_illegal_answer_is_explained(answer):
    with pytest.raises(clue.IllegalMove, match=r"action_mask|whole number"):
        clue.Game(bots=PolicyBot(lambda observation: answer)).step()
