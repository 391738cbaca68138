"""What every built-in bot must do, and what sets each apart."""

import subprocess
import sys
from hashlib import sha256
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.bots import BOTS, make_bot
from clue_widgets.model import events
from tests.bots.support import CONTEST, ask, turn_of, with_few_deals
from tests.support import SOLUTION, any_game, any_rules, put, random_play, rigged, told


def test_bots_are_listed_weakest_first_under_their_names():
    assert list(BOTS) == ["random", "novice", "logician", "inquisitor", "sleuth"]
    assert [make_bot(name).name for name in BOTS] == list(BOTS)


def test_a_subclass_is_named_after_itself_unless_it_says_otherwise():
    class Mine(clue.Sleuth):
        pass

    class Named(Mine):
        name = "Poirot"

    assert (Mine().name, Named().name) == ("Mine", "Poirot")


def test_importing_the_package_loads_no_heavy_library():
    heavy = {"numpy", "matplotlib", "ipywidgets", "pysat", "distributed", "tqdm"}
    code = f"import sys, clue_widgets; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@with_few_deals
@settings(max_examples=20)
@given(any_game(), st.integers(0, 1000))
def test_every_bot_can_take_over_any_position(game, seed):
    for _ in random_play(game, seed, 40):
        view = game.view(game.to_act)
        for bot in BOTS.values():
            assert bot().choose(view, Random(seed)) in view.legal_actions


@pytest.mark.parametrize("bot", ["logician", "sleuth"])
@with_few_deals
@settings(max_examples=10)
@given(seats=st.integers(3, 6), seed=st.integers(0, 1000), rules=any_rules())
def test_a_table_of_one_bot_solves_the_case(bot, seats, seed, rules):
    game = clue.Game(seats, seed, rules, bot)
    game.run(turns=200)
    assert game.winner


@pytest.mark.parametrize("bot", ["random", "logician"])
def test_no_blind_accusations(bot):
    for seed in range(4):
        game = clue.Game(3, seed, clue.Rules.classic(), bot)
        game.run()
        assert [event.right for event in told(game, events.Accused)] == [True]


@pytest.mark.parametrize("bot", BOTS)
def test_a_rewound_game_goes_on_the_same_way(bot):
    game = clue.Game(4, 3, clue.Rules(red_deck=True), bot)
    game.run(turns=14)
    again = game.at(turn=7)
    again.run(turns=7)
    assert again.history == game.history


def test_the_novice_plays_the_games_that_seeds_promise():
    digest = sha256()
    for seed in range(10):
        game = clue.Game(4, seed, bots="novice")
        game.run()
        digest.update(repr(game.history).encode())
    assert digest.hexdigest()[:16] == "526346a97d8a9894"


def overheard():
    """Scarlet hears two rivals name the same three cards, and nobody answers either."""
    game = rigged(clue.Rules(board=False))
    game.suggest("Scarlet", "Candlestick", "Kitchen")
    game.suggest(*SOLUTION)
    game.suggest(*SOLUTION)
    game.suggest("Green", "Revolver", "Hall")
    return game


def test_the_logician_uses_other_players_turns_and_the_novice_does_not():
    view = overheard().view("Scarlet")
    assert clue.Logician().choose(view, Random(0)) == clue.Accuse(*SOLUTION)
    assert isinstance(clue.Novice().choose(view, Random(0)), clue.Suggest)


def test_the_logician_names_unanswerable_cards_for_a_solved_kind():
    game = rigged(clue.Rules(board=False))
    game.suggest("Plum", "Candlestick", "Kitchen")
    view = game.view("Scarlet")
    named = [clue.Logician().suggest(view, view.deck.rooms, Random(n)) for n in range(60)]
    assert {suspect for suspect, _, _ in named} == {"Plum", "Scarlet", "Peacock"}
    assert {weapon for _, weapon, _ in named} == {"Knife", "Lead Pipe", "Revolver", "Rope"}


def test_the_inquisitor_asks_what_advice_ranks_first():
    for game in (rigged(CONTEST), turn_of(rigged(), "Scarlet", "Hall")):
        view = game.view("Scarlet")
        asked = clue.Inquisitor().suggest(view, [view.room] if view.room else view.deck.rooms, None)
        assert asked == view.notes.advise(view.room)[0].cards


@pytest.mark.parametrize("bot", [clue.Inquisitor, clue.Sleuth])
def test_a_card_is_shown_again_to_whoever_has_seen_it(bot):
    game = rigged(CONTEST)
    ask(game, "Green", "Plum", "Rope", "Kitchen")
    ask(game, "White", "Plum", "Candlestick", "Library")
    for player, card in (("Green", "Kitchen"), ("White", "Candlestick")):
        turn_of(game, player).suggest("Scarlet", "Candlestick", "Kitchen")
        assert bot().choose(game.view("Scarlet"), Random(0)) == clue.Show(card)
        game.show(card)


def test_the_logician_leaves_its_own_room_for_a_useful_one():
    game = rigged(dice=(1, 1), Scarlet="Kitchen")
    assert clue.Logician().choose(game.view("Scarlet"), Random(0)) == clue.Move("Dining Room")
    put(game, Scarlet="Hall")
    assert clue.Logician().choose(game.view("Scarlet"), Random(0)) == clue.Stay()


@pytest.mark.parametrize("size", [12, 15])
@pytest.mark.parametrize("bot", BOTS)
def test_decks_too_large_for_odds_and_for_notes(bot, size):
    kinds = [[f"{kind} {number}" for number in range(size)] for kind in ("Who", "What", "Where")]
    game = clue.Game(6, 1, clue.Rules(board=False, deck=clue.Deck(*kinds)), bot)
    game.run(turns=12)
    assert len(told(game, events.Suggested)) == 12


def test_a_method_that_returns_nothing_is_told_what_to_return():
    class Forgetful(clue.Bot):
        def suggest(self, view, rooms, rng):
            pass

    with pytest.raises(clue.IllegalMove, match=r"suggest\(\) must return a suspect.*not None"):
        clue.Game(3, 1, clue.Rules(board=False), Forgetful).step()
