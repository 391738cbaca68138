import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers

import clue_widgets as clue
from clue_widgets.env import env, raw_env
from tests.env.playing import NO_BOARD, VARIED, act, any_legal, careful, play, same
from tests.support import HANDS, SOLUTION

WRONG = clue.Accuse("Green", "Knife", "Hall")


def dealt(**options):
    """Four seats with no board, in which Scarlet is first."""
    rules = clue.Rules(board=False, edge_start=True, **options.pop("rules", {}))
    made = env(rules=rules, deal=HANDS | {"envelope": SOLUTION}, **options)
    made.reset(seed=1)
    return made


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", VARIED.values(), ids=VARIED)
def test_it_passes_pettingzoos_own_tests_with_no_warning(options):
    made = env(**options)
    for agent in made.possible_agents:
        made.action_space(agent).seed(0)
    api_test(made, num_cycles=30 if options else 1000)
    seed_test(lambda: raw_env(**options), num_cycles=10 if options else 500)


@pytest.mark.filterwarnings("error")
def test_it_passes_the_render_test():
    render_test(env)


def test_only_free_seats_are_agents_and_bots_play_as_they_do_in_a_game():
    bots = ["novice", None, clue.Logician, None]
    made = env(rules=NO_BOARD, bots=bots)
    made.reset(seed=4)
    assert made.agents == made.possible_agents == ["player_1", "player_3"]
    totals = play(made, careful(made.encoding))
    played, game = made.game(), clue.Game(4, 4, NO_BOARD, bots)
    for action in played.history:
        game.step() if game.to_act in game.bots else game.apply(action)
    assert game.is_over and game.code == played.code
    assert totals == {f"player_{n}": 1 if game.players[n] == game.winner else -1 for n in (1, 3)}


def test_the_winner_gets_one_and_the_rest_lose_one():
    made = dealt()
    act(made, clue.Accuse(*SOLUTION))
    assert all(made.terminations.values()) and not any(made.truncations.values())
    assert list(play(made, None).values()) == [1, -1, -1, -1]
    assert made.agents == [] and made.game().winner == "Scarlet"


def test_a_wrong_accuser_loses_at_once_and_stays_to_show_cards():
    made = dealt()
    act(made, WRONG)
    assert list(made.rewards.values()) == [-1, 0, 0, 0] and not any(made.terminations.values())
    act(made, clue.Suggest("Plum", "Rope", "Kitchen"))
    observation, reward, *_ = made.last()
    assert (made.agent_selection, reward) == ("player_0", -1)
    assert [*map(made.encoding.action, np.flatnonzero(observation["action_mask"]))] == [
        clue.Show("Kitchen")
    ]
    act(made, clue.Show("Kitchen"), clue.Accuse(*SOLUTION))
    assert list(play(made, None).values()) == [0, -1, 1, -1]


@pytest.mark.parametrize("reveal", [False, True])
def test_when_all_accuse_wrongly_each_loses_once(reveal):
    made = dealt(rules={"reveal_wrong_accuser": reveal})
    totals = play(made, lambda *_: made.encoding.number(WRONG))
    assert list(totals.values()) == [-1] * 4
    assert made.game().is_over and made.game().winner is None


def test_the_turn_cap_truncates_with_no_reward():
    made = dealt(turn_cap=np.int64(3))
    act(made, *[clue.Suggest(*SOLUTION)] * 2)
    assert not any(made.truncations.values())
    act(made, clue.Suggest(*SOLUTION))
    assert all(made.truncations.values()) and not any(made.terminations.values())
    assert list(play(made, None).values()) == [0] * 4 and not made.game().is_over


class Reckless(clue.Bot):
    def accuse(self, view, rng):
        return [rng.choice([c for c in kind if c not in view.seen]) for kind in view.deck.kinds]


def test_a_game_that_a_bot_wins_before_any_agent_acts_is_dealt_again():
    rules, bots = clue.Rules(board=False, deck=clue.Deck(1, 1, 3)), [Reckless, None]
    made, lost = env(2, rules=rules, bots=bots), 0
    for seed in range(20):
        game = clue.Game(2, seed, rules, bots)
        if game.to_act == "Scarlet":
            game.step()
        lost += game.is_over
        made.reset(seed=seed)
        assert made.view("player_1").legal_actions and not made.terminations["player_1"]
        assert game.is_over or made.view("player_1") == game.view("Mustard")
    assert 0 < lost < 20


def test_reset_gives_up_if_no_agent_can_ever_act():
    rules = clue.Rules(edge_start=True, board=False, deck=clue.Deck(1, 1, 3))
    made = env(2, rules=rules, bots=[Reckless, None], turn_cap=1)
    with pytest.raises(clue.SetupError, match="ended before any agent could act"):
        made.reset()


def test_a_seed_fixes_this_game_and_the_unseeded_ones_after_it():
    def hands(seed):
        made = env(rules=NO_BOARD)
        for each in (seed, None, None):
            made.reset(seed=each)
            yield tuple(made.view(agent).hand for agent in made.agents)

    assert list(hands(5)) == list(hands(np.uint64(5)))
    assert len({*hands(5), *hands(6), *hands(None), *hands(None)}) == 12


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda made: pickle.loads(pickle.dumps(made))])
def test_a_copy_goes_on_alone_and_in_the_same_way(copied):
    made = copied(env(3, bots=[None, "novice", None], turn_cap=15))
    made.reset(seed=2)
    made.step(np.argmax(made.last()[0]["action_mask"]))
    twin, before = copied(made), made.last()[0]
    play(twin, careful(twin.encoding))
    assert same(made.last()[0], before)
    play(made, careful(made.encoding))
    assert made.game().code == twin.game().code
    made.reset(), twin.reset()
    assert same(made.last()[0], twin.last()[0])


@pytest.mark.parametrize("kind", [int, np.int16, np.uint64, np.array])
def test_an_action_may_be_any_kind_of_integer(kind):
    made = dealt()
    made.step(kind(made.encoding.number(WRONG)))
    assert made.view("player_1").out == ("Scarlet",)


@pytest.mark.parametrize("action", [0, -1, 10**6, None, 50.0, True, "50", [50], clue.Roll()])
def test_an_illegal_action_raises_and_changes_nothing(action):
    made = dealt()
    before = made.last()[0]
    with pytest.raises(clue.IllegalMove, match=r"action_mask|whole number from 0 to 693"):
        made.step(action)
    assert made.agent_selection == "player_0" and same(made.last()[0], before)


def test_pettingzoos_wrapper_makes_an_illegal_action_lose_instead():
    made = wrappers.OrderEnforcingWrapper(wrappers.TerminateIllegalWrapper(dealt(), -1))
    made.reset(seed=1)
    made.step(0)
    assert list(play(made, None).values()) == [-1, 0, 0, 0] and made.game().history == ()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"bots": "novice"}, "Leave a seat free"),
        ({"bots": [None]}, "each of the 4 seats"),
        ({"players": 11}, "2 to 6 players"),
        ({"rules": "classic"}, "Rules"),
        ({"turn_cap": 0}, "turn_cap"),
        ({"turn_cap": None}, "turn_cap"),
        ({"render_mode": "rgb_array"}, '"human" or "ansi"'),
    ],
)
def test_bad_options_are_refused_at_once(options, advice):
    with pytest.raises(clue.SetupError, match=advice):
        env(**options)


def test_calls_out_of_order_say_what_to_do():
    made = env()
    for early in (made.last, made.agent_iter, made.render, made.game, lambda: made.step(0)):
        with pytest.raises(clue.ClueError, match=r"reset\(\) first"):
            early()
    with pytest.raises(clue.SetupError, match="A seed is"):
        made.reset(seed=-1)
    made = dealt()
    with pytest.raises(clue.ClueError, match="Choose player_0, player_1"):
        made.observe("Plum")
    with pytest.raises(clue.ClueError, match="shows everyone's cards"):
        made.game()
    act(made, clue.Accuse(*SOLUTION))
    with pytest.raises(clue.IllegalMove, match=r"step\(None\)"):
        made.step(0)
    play(made, None)
    with pytest.raises(clue.IllegalMove, match=r"Call reset\(\)"):
        made.step(None)


def test_after_a_bot_fails_no_agent_can_play_its_seat():
    class Broken(clue.Bot):
        def choose(self, view, rng):
            raise ZeroDivisionError

    made = dealt(bots={"Mustard": Broken})
    with pytest.raises(ZeroDivisionError):
        act(made, clue.Suggest(*SOLUTION))
    with pytest.raises(clue.IllegalMove, match="playing Mustard has failed"):
        act(made, WRONG)


def test_rendering_tells_what_the_whole_table_saw(capsys):
    moves = clue.Suggest("Plum", "Knife", "Hall"), clue.Show("Knife")
    told = [
        "Scarlet went first.",
        "Scarlet suggested Plum with the Knife in the Hall.",
        "Mustard showed Scarlet a card.",
    ]
    printing, returning = dealt(render_mode="human"), dealt(render_mode="ansi")
    act(printing, *moves), act(returning, *moves)
    assert printing.render() is None and capsys.readouterr().out.splitlines() == told
    assert returning.render().splitlines() == [*told, "Waiting for Mustard to make a suggestion."]
    with pytest.warns(UserWarning, match="render_mode"):
        dealt().render()


def test_the_finished_game_is_a_copy():
    made = dealt(turn_cap=1)
    play(made, any_legal)
    made.game().run(turns=1)
    assert made.game().turn == 2


def test_the_package_does_not_load_it_and_it_says_what_to_install():
    program = """
import sys, clue_widgets
assert not {"clue_widgets.env", "pettingzoo", "gymnasium"} & sys.modules.keys()
sys.modules["pettingzoo"] = None
try:
    assert not hasattr(clue_widgets, "envy")
    clue_widgets.env
except ImportError as error:
    print(isinstance(error, clue_widgets.ClueError), error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert clue.__getattr__("env").env is env
    assert done.stdout.startswith("True") and 'pip install ".[env]"' in done.stdout, done.stderr
