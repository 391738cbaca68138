import subprocess
import sys
from collections import Counter

import pytest

import clue_widgets as clue
from clue_widgets import Deck, Game, Rules
from tests.support import told


@pytest.mark.parametrize(
    ("players", "each", "face_up"), [(3, 6, 0), (4, 4, 2), (5, 3, 3), (6, 3, 0)]
)
def test_cards_are_dealt_equally_and_leftovers_lie_face_up(players, each, face_up):
    game = Game(players, seed=3)
    assert [len(hand) for hand in game.reveal().hands.values()] == [each] * players
    assert len(game.view().face_up) == face_up
    assert [card.kind for card in game.reveal().envelope] == ["suspect", "weapon", "room"]


@pytest.mark.parametrize(("players", "sizes"), [(4, [5, 5, 4, 4]), (5, [4, 4, 4, 3, 3])])
def test_leftovers_can_be_dealt_out(players, sizes):
    view = Game(players, 3, Rules(deal_leftovers=True)).view()
    assert list(view.hand_sizes.values()) == sizes
    assert not view.face_up


def test_all_six_tokens_and_weapons_start_in_the_centre():
    view = Game(3, 1).view()
    assert list(view.tokens.values()) == list(view.weapons.values()) == ["Centre"] * 6


def test_every_card_is_about_equally_likely_in_the_envelope():
    counts = Counter(card for seed in range(1800) for card in Game(3, seed).reveal().envelope)
    assert len(counts) == 21
    for card, count in counts.items():
        assert count == pytest.approx(200 if card.kind == "room" else 300, abs=55)


def test_the_highest_roll_starts_and_the_tied_roll_again():
    game = Game(4, seed=7)
    first, second = told(game, clue.events.Began)[0].rolls
    assert first == (("Scarlet", 6), ("Mustard", 5), ("White", 6), ("Green", 5))
    assert second == (("Scarlet", 2), ("White", 3))
    assert game.to_act == "White"


def test_play_goes_clockwise_in_the_order_given():
    game = Game(["prof. plum", "Mr Green", "WHITE"], seed=2)
    assert game.players == ("Plum", "Green", "White")
    seat = game.players.index(game.to_act)
    for later in range(1, 5):
        game.stay()
        assert game.to_act == game.players[(seat + later) % 3]


def test_a_seed_fixes_the_deal_and_the_dice_whatever_is_chosen():
    game, other = Game(4, seed=7), Game(4, seed=7)
    assert game.reveal().hands["white"] == ("White", "Lead Pipe", "Hall", "Study")
    game.run(turns=1)
    other.stay()
    game.roll(), other.roll()
    assert game.view().dice == other.view().dice
    assert Game(4, seed=8).reveal().hands != game.reveal().hands


def test_classic_is_the_five_classic_options():
    assert Rules.classic() == Rules(
        deal_leftovers=True,
        edge_start=True,
        accuse_anywhere=True,
        stay_and_suggest=False,
        blocking=True,
    )
    assert Rules.classic(red_deck=True).red_deck


def test_classic_tokens_start_on_their_own_edge_squares_and_scarlet_is_first():
    game = Game(["Plum", "Scarlet", "Green"], 5, Rules.classic())
    squares = set(game.view().tokens.values())
    assert len(squares) == 6
    assert all(column in (0, 23) or row in (0, 24) for column, row in squares)
    assert game.to_act == "Scarlet"
    assert Game(["Plum", "Green", "White"], 5, Rules.classic()).to_act == "White"


def test_orchid_replaces_white():
    game = Game(["Dr. Orchid", "Plum", "Green"], 1, Rules(orchid=True))
    assert "Orchid" in game.view().tokens
    assert "White" not in game.view().deck.cards


def test_any_deck_plays_without_the_board():
    deck = Deck(["Ada", "Bob", "Cat"], ["Pen", "Ink", "Nib"], ["Lab", "Gym", "Bar"])
    game = Game(3, 1, Rules(board=False, deck=deck))
    assert game.players == ("Ada", "Bob", "Cat")
    game.run()
    assert game.view().envelope == game.reveal().envelope


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Game(1), "2 to 6 players, not 1"),
        (lambda: Game(7), "2 to 6 players, not 7. The manor"),
        (lambda: Game("Plum"), "list in turn order"),
        (lambda: Game(4.5), "as a number"),
        (lambda: Game(["Plum", "Green", "plum"]), "Plum is seated twice. Still free: Scarlet"),
        (lambda: Game(["Plumm", "Green", "White"]), "did you mean Plum"),
        (lambda: Game(["Orchid", "Green", "White"]), "Choose from: Scarlet"),
        (lambda: Game(seed="seven"), "whole number"),
        (lambda: Game(seed=-1), "whole number"),
        (lambda: Game(seed=10**5000), "something that large"),
        (lambda: Game(10**5000), "2 to 6 players"),
        (lambda: Game(rules="classic"), r"Rules.classic\(\)"),
        (lambda: Game(bots=["novice"]), "each of the 4 seats"),
        (lambda: Game(bots="novise"), "did you mean novice"),
        (lambda: Game(bots=3), "not a bot"),
        (lambda: Game(4, 1, Rules(board=False, deck=Deck(2, 2, 2))), "too few for 4 players"),
        (lambda: Rules(deck=Deck(3, 3, 3)), "board=False"),
        (lambda: Rules(red_deck=True, board=False), "question marks"),
        (lambda: Rules(red_deck="yes"), "True or False"),
        (lambda: Rules(reddeck=True), "did you mean red_deck"),
        (lambda: Rules.classic(bord=False), "did you mean board"),
        (lambda: Rules(True), "Name each option"),
        (lambda: Deck(["Ann", "ann"]), "twice"),
        (lambda: Deck([]), "at least one suspect"),
        (lambda: Deck(["A, B"]), "without a comma"),
        (lambda: Deck(9), "1 to 6"),
    ],
)
def test_a_bad_set_up_says_what_to_do(attempt, message):
    with pytest.raises(clue.ClueError, match=message):
        attempt()


def test_importing_and_playing_load_no_heavy_library():
    code = "import sys, clue_widgets as c; c.Game().run(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "clue_widgets.rules.engine" in loaded
    assert not {"ipywidgets", "ipycanvas", "numpy", "matplotlib", "pysat"} & set(loaded)
