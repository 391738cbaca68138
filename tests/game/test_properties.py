"""What holds in every game, under every option."""

import gc
import pickle
from types import FunctionType, ModuleType

from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.rules.setup import Setup
from clue_widgets.rules.state import State
from tests.support import any_game, random_play

seeds = st.integers(0, 10**6)


@settings(max_examples=120)
@given(any_game(), seeds)
def test_cards_are_conserved_and_a_legal_action_always_exists(game, seed):
    deck = game.view().deck
    for _ in random_play(game, seed, 150):
        secrets = game.reveal()
        held = [card for hand in secrets.hands.values() for card in hand]
        assert sorted([*held, *secrets.envelope, *secrets.face_up]) == sorted(deck.cards)
        assert [p for p in game.players if game.view(p).legal_actions] == [game.to_act]
        assert game.view().current not in game.view().out
        squares = [place for place in game.view().tokens.values() if not isinstance(place, str)]
        assert not game.rules.blocking or len(squares) == len(set(squares))
    assert game.is_over == (game.legal_actions() == ())


@settings(max_examples=60)
@given(any_game(), seeds)
def test_replay_gives_the_same_state(game, seed):
    again = clue.Game(game.players, game.reveal().seed, game.rules)
    at_turn = {}
    for _ in random_play(game, seed, 100):
        at_turn.setdefault(game.turn - 1, game._state)
    for action in game.history:
        again.apply(action)
    assert again._state == game._state == pickle.loads(pickle.dumps(game))._state
    for turn in list(at_turn)[::7]:
        assert game.at(turn)._state == at_turn[turn]


@settings(max_examples=80)
@given(any_game())
def test_novices_finish_every_game_and_never_accuse_wrongly(game):
    game.run()
    assert game.winner
    assert game.view().out == ()


@settings(max_examples=25)
@given(any_game(), seeds)
def test_a_view_holds_no_path_to_the_secrets(game, seed):
    game = clue.Game(game.players, 987_654_321 + seed, game.rules)
    list(random_play(game, seed, 30))
    seen, stack = set(), [game.view(game.players[0])]
    while stack:
        thing = stack.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            assert not isinstance(thing, State | Setup | clue.Game)
            assert not (type(thing) is int and thing == game.reveal().seed)
            stack += gc.get_referents(thing)
    assert len(seen) > 40
