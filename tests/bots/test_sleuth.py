"""The sleuth's parts, each against an independent answer or a position made for it."""

from itertools import product
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.bots import reading
from clue_widgets.bots.planning import planner
from clue_widgets.bots.questions import estimate
from clue_widgets.bots.tour import Tour
from tests.support import SOLUTION, put, rigged, set_table

BOARD = clue.Board.standard()
THROWS = [one + other for one, other in product(range(1, 7), repeat=2)]


def ask(game, player, *cards, room=None):
    """Give a player the turn, and have them stay in a room and suggest."""
    set_table(game, current=player, to_act=player, phase=clue.Phase.START)
    put(game, **{player: room or cards[2]})
    game.suggest(*cards)
    if game.view().phase is clue.Phase.REFUTE:
        game.apply(game.legal_actions()[0])


def scarlet_to_act(game, place, phase=clue.Phase.START, dice=None):
    set_table(game, current="Scarlet", to_act="Scarlet", phase=phase, dice=dice)
    put(game, Scarlet=place)
    return game.view("Scarlet")


@pytest.mark.parametrize("room", ["Kitchen", "Hall", "Library"])
def test_the_chance_of_the_centre_is_that_of_the_dice(room):
    steps = len(BOARD.routes(room)["Centre"])
    expected = sum(throw >= steps for throw in THROWS) / 36
    assert planner(BOARD).chance_of_centre[room] == pytest.approx(expected)


@pytest.mark.parametrize("goal", ["Centre", "Study"])
def test_expected_turns_are_one_more_than_after_the_best_move(goal):
    plan = planner(BOARD)
    turns = dict(zip(plan.index, plan.turns_to(goal), strict=True))
    assert turns[goal] == 0
    for place in ("Kitchen", "Lounge", BOARD.place("H9")):
        routes = BOARD.routes(place)
        after = sum(
            min(turns[to] for to in (place, *routes) if len(routes.get(to, ())) <= throw)
            for throw in THROWS
        ) / len(THROWS)
        passage = turns.get(BOARD.plan.passages.get(place), after)
        assert turns[place] == pytest.approx(1 + min(after, passage))


def test_the_tour_starts_where_one_trip_settles_most():
    deck = clue.Deck()
    rooms = {deck.card(name): 1 / 3 for name in ("Study", "Kitchen", "Conservatory")}
    tour = Tour(BOARD, clue.Rules(), rooms, [])
    assert tour.next_stop("Library") == "Study"
    assert tour.saved_by(deck.card("Study")) > tour.saved_by(deck.card("Hall")) == 0


def test_the_estimate_is_close_to_exact_advice():
    notes = clue.Game(4, 5).view("Scarlet").notes
    bits, settled = estimate(notes.odds(), notes.players[1:])
    exact = {question.cards: question.bits for question in notes.advise()}
    expected = [exact[cards] for cards in product(*notes.deck.kinds)]
    assert bits.ravel().tolist() == pytest.approx(expected, abs=0.08)
    assert settled.min() >= 0 and settled.max() <= 1 + 1e-9


def test_naming_two_own_cards_settles_the_room():
    notes = rigged().view("Scarlet").notes
    _, settled = estimate(notes.odds(), notes.players[1:])
    hall, kitchen = (notes.deck.rooms.index(room) for room in ("Hall", "Kitchen"))
    assert settled[0, 0, hall] == pytest.approx(1)
    assert settled[0, 0, kitchen] == 0
    assert settled[1, 1, hall] < 0.9


def test_a_rival_probably_lacks_what_they_name_unless_caught_bluffing():
    game = rigged()
    ask(game, "Mustard", "Green", "Rope", "Hall")
    honest = reading.hunches(game.view("Scarlet"))
    assert honest["Rope", "Mustard"] < 0.5
    assert honest["Hall", "Mustard"] < 0.5
    for _ in range(2):
        ask(game, "Mustard", "Peacock", "Wrench", "Hall")  # Both lie face up.
    assert reading.hunches(game.view("Scarlet"))["Rope", "Mustard"] > 1


def test_leaving_a_room_hints_that_it_was_the_card_shown():
    game = rigged()
    ask(game, "Mustard", "Plum", "Rope", "Study")
    set_table(game, current="Mustard", to_act="Mustard")
    game.take_passage()
    assert reading.hunches(game.view("Scarlet"))["Study", "Green"] > 1


def test_it_pulls_a_rival_who_is_about_to_win():
    game = rigged()
    ask(game, "Mustard", *SOLUTION)
    view = scarlet_to_act(game, "Lounge", clue.Phase.SUGGEST)
    assert list(reading.threats(view)) == ["Mustard"]
    assert clue.Sleuth().choose(view, Random(0)).suspect == "Mustard"


def test_it_gambles_on_even_odds_only_when_a_rival_is_at_the_door():
    game = rigged()
    ask(game, "Mustard", *SOLUTION)
    put(game, Mustard="Kitchen")
    assert clue.Sleuth().choose(scarlet_to_act(game, "Centre"), Random(0)) == clue.Roll()
    put(game, Mustard="L17")
    view = scarlet_to_act(game, "Centre")
    assert view.notes.facts().solution is None
    assert clue.Sleuth().choose(view, Random(0)) == clue.Accuse(*SOLUTION)
    set_table(game, out=("Mustard", "White", "Green"))
    assert clue.Sleuth().choose(game.view("Scarlet"), Random(0)) == clue.Roll()


def test_it_beats_novices():
    wins = 0
    for seed in range(24):
        game = clue.Game(4, seed, bots=["sleuth", "novice", "novice", "novice"])
        game.run()
        wins += game.winner == "Scarlet"
    assert wins >= 16
