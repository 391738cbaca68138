"""The sleuth's parts, each against an independent answer or a position made for it."""

from itertools import product
from math import exp
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.bots.lookahead import LOSS_PER_BIT, chances_of_winning
from clue_widgets.bots.planning import planner
from clue_widgets.bots.questions import estimate
from clue_widgets.bots.reading import read
from clue_widgets.bots.tour import Tour
from tests.bots.support import CONTEST, ask
from tests.support import SOLUTION, put, rigged, set_table

BOARD = clue.Board.standard()
THROWS = [one + other for one, other in product(range(1, 7), repeat=2)]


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


def test_it_pulls_a_rival_who_is_about_to_win():
    game = rigged()
    ask(game, "Mustard", *SOLUTION)
    view = scarlet_to_act(game, "Lounge", clue.Phase.SUGGEST)
    assert list(clue.Sleuth().threats(view)) == ["Mustard"]
    assert clue.Sleuth().choose(view, Random(0)).suspect == "Mustard"


@pytest.mark.parametrize(("times", "pulls"), [(1, True), (2, False)])
def test_it_lets_go_of_a_rival_who_was_twice_pulled_to_this_room(times, pulls):
    game = rigged()
    for _ in range(times):
        ask(game, "White", "Mustard", "Rope", "Lounge")
    ask(game, "Mustard", *SOLUTION)
    view = scarlet_to_act(game, "Lounge", clue.Phase.SUGGEST)
    assert (clue.Sleuth().choose(view, Random(0)).suspect == "Mustard") is pulls


def test_sleuths_who_all_know_the_solution_do_not_hold_each_other_for_ever():
    """From the manor's Observatory no throw reaches the centre, so a pull there never fails."""
    game = clue.Game(6, 90214, clue.Rules(edition=clue.Edition.named("manor")), "sleuth")
    while not game.is_over and game.turn < 80:
        game.step()
    assert game.winner


def making_for_the_centre():
    """Nobody answers Mustard, who then walks toward the centre."""
    game = rigged()
    ask(game, "Mustard", *SOLUTION)
    set_table(
        game, current="Mustard", to_act="Mustard", phase=clue.Phase.MOVE, dice=(2, 3), rolls=1
    )
    game.apply(clue.head_for(game.view("Mustard"), "centre"))
    return game


def test_it_gambles_on_fair_odds_only_when_a_rival_is_at_the_door():
    game = rigged()
    ask(game, "Mustard", *SOLUTION)
    ask(game, "White", "Plum", "Rope", "Kitchen")
    ask(game, "Green", "Plum", "Candlestick", "Library")
    put(game, Mustard="Kitchen")
    assert clue.Sleuth().choose(scarlet_to_act(game, "Centre"), Random(0)) == clue.Roll()
    put(game, Mustard="L17")
    view = scarlet_to_act(game, "Centre")
    assert view.notes.facts().solution is None
    assert clue.Sleuth().choose(view, Random(0)) == clue.Accuse(*SOLUTION)
    set_table(game, out=("Mustard", "White", "Green"))
    assert clue.Sleuth().choose(game.view("Scarlet"), Random(0)) == clue.Roll()


def test_a_subclass_s_hunches_threats_and_odds_are_what_it_acts_on():
    view = scarlet_to_act(making_for_the_centre(), "Centre")

    def accusation(**answers):
        methods = {name: lambda *_, answer=answer: answer for name, answer in answers.items()}
        return type("Mine", (clue.Sleuth,), methods)().accuse(view, Random(0))

    assert accusation() == accusation(good_odds=0.99) == SOLUTION
    assert accusation(good_odds=0.99, threats={}) is None
    assert accusation(hunches={}, threats={}) is None
    fancies = {(card, "envelope"): 1e6 for card in ("White", "Knife", "Study")}
    assert accusation(hunches=fancies) == ("White", "Knife", "Study")


def test_where_a_rival_may_ask_and_accuse_it_gambles_before_their_turn():
    class Unhurried(clue.Sleuth):
        def threats(self, view):
            return {}

    game = rigged(CONTEST)
    for player, room in (("Mustard", "Hall"), ("White", "Study"), ("Green", "Conservatory")) * 2:
        ask(game, player, "Plum", "Rope", room)
    ask(game, "Scarlet", "Plum", "Rope", "Kitchen")
    ask(game, "Scarlet", "Scarlet", "Candlestick", "Lounge")
    ask(game, "Scarlet", "Scarlet", "Candlestick", "Dining Room")
    view = game.view("Scarlet")
    assert view.phase is clue.Phase.MAY_ACCUSE and not view.notes.facts().solution
    assert isinstance(clue.Sleuth().choose(view, Random(0)), clue.Accuse)
    assert Unhurried().choose(view, Random(0)) == clue.EndTurn()


def test_a_question_is_worth_its_chance_of_the_solution_and_of_another_turn():
    view = rigged(CONTEST).view("Scarlet")
    reading, asked = read(view), view.players[1:]
    own, unknown = view.deck.triple(*view.hand[:3]), view.deck.triple(*SOLUTION)
    chances = dict(reading.solutions)
    now_or_never = chances_of_winning(reading, [own, unknown], asked, safety=0)
    assert now_or_never[0] == pytest.approx(max(chances.values()))
    assert now_or_never[1] > now_or_never[0] + chances[unknown]
    (at_leisure,) = chances_of_winning(reading, [own], asked, safety=1)
    assert at_leisure == pytest.approx(exp(-LOSS_PER_BIT * view.notes.odds().entropy), rel=0.06)


def test_it_beats_novices():
    wins = 0
    for seed in range(24):
        game = clue.Game(4, seed, bots=["sleuth", "novice", "novice", "novice"])
        game.run()
        wins += game.winner == "Scarlet"
    assert wins >= 16
