"""The bots and hints with other editions, at tables of two and ten, and under the newer rules."""

from hashlib import sha256
from itertools import pairwise, permutations, product
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.bots import BOTS, certain, tour
from clue_widgets.bots.planning import planner
from clue_widgets.bots.questions import estimate
from clue_widgets.bots.tour import Tour
from clue_widgets.deduce import OverBudget
from clue_widgets.model import events
from clue_widgets.model.memo import own_caches
from clue_widgets.model.view import unsearched
from tests.bots.palace import palace
from tests.bots.support import for_two, turn_of, with_few_deals
from tests.bots.test_hint import checked_hint
from tests.support import SOLUTION, random_play, told

MANOR = clue.Edition.named("manor")
BOARD = clue.Board.standard()
REASONERS = ["novice", "logician", "sleuth", "hints"]


def played(seats, seed, rules, bot):
    """A game at its end, with this bot or the hints in every seat."""
    game = clue.Game(seats, seed, rules, None if bot == "hints" else bot)
    while not game.is_over:
        assert game.turn < 400
        game.apply(checked_hint(game)[1]) if bot == "hints" else game.step()
    return game


@pytest.mark.parametrize(
    ("bot", "expected"),
    [
        ("random", "7d04059dc9e5480f"),
        ("logician", "852ee2a9c4a1f8d4"),
        ("sleuth", "67020ee3cff200b6"),
    ],
)
def test_the_usual_game_is_played_as_seeds_promise(bot, expected):
    digest = sha256()
    for seats, rules in enumerate([clue.Rules(red_deck=True), clue.Rules.classic(), None], 3):
        game = clue.Game(seats, seats, rules, bot)
        game.run(turns=30)
        digest.update(repr(game.history).encode())
    assert digest.hexdigest()[:16] == expected


@pytest.mark.parametrize("bot", REASONERS)
@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, clue.Rules()),
        (2, clue.Rules(face_down=4, red_deck=True)),
        (2, clue.Rules.classic(face_down=9)),
        (3, clue.Rules(face_down=2, everyone_shows=True, stay_and_suggest=False)),
        (2, clue.Rules(edition=MANOR, board=False)),
        (10, clue.Rules.classic(edition=MANOR, everyone_shows=True, reveal_wrong_accuser=True)),
    ],
    ids=repr,
)
@with_few_deals
def test_the_case_is_solved_and_only_a_sleuth_gambles(bot, seats, rules):
    game = played(seats, 2, rules, bot)
    assert game.winner and (bot == "sleuth" or not game.view().out)


@pytest.mark.parametrize("bot", [*BOTS, "hints"])
@pytest.mark.parametrize(("seats", "options"), [(2, {}), (5, {"accuse_anywhere": True})])
@with_few_deals
def test_with_no_board_the_game_ends_in_fair_guesses(bot, seats, options):
    game = played(seats, 3, clue.Rules(board=False, face_down=3, **options), bot)
    secrets, accused = game.reveal(), [e.cards for e in told(game, events.Accused)]
    assert len(set(accused)) == len(accused)
    if bot != "sleuth":
        assert {*secrets.envelope, *secrets.face_down} >= {c for cards in accused for c in cards}


@pytest.mark.parametrize("bot", BOTS)
def test_a_deck_too_large_for_notes_ends_in_a_guess_too(bot):
    deck = clue.Deck(2, 2, [f"Where {number}" for number in range(34)])
    assert played(2, 1, clue.Rules(board=False, deck=deck, face_down=2), bot).is_over


@pytest.mark.parametrize("seed", range(3))
def test_every_bot_takes_over_and_no_deduction_is_unsound(seed):
    rules = clue.Rules(face_down=3, red_deck=True, everyone_shows=bool(seed % 2))
    game = clue.Game(2 + seed, seed, rules)
    for _ in random_play(game, seed, 50):
        view = game.view(game.to_act)
        for bot in BOTS.values():
            assert bot().choose(view, Random(seed)) in view.legal_actions
        for left in (clue.Novice().candidates(view), certain.candidates(view)):
            assert all(map(list.__contains__, left, game.reveal().envelope))


def test_the_novice_does_not_take_silence_for_the_envelope():
    game = for_two(board=False)
    game.suggest("Peacock", "Wrench", "Study")
    view = turn_of(game, "Scarlet").view("Scarlet")
    action = clue.Novice().choose(view, Random(0))
    assert isinstance(action, clue.Suggest)
    assert not {action.suspect, action.weapon, action.room} & {"Peacock", "Wrench", "Study"}


def test_the_hint_owns_up_to_a_guess_and_its_chance_is_exact():
    game = for_two(board=False)
    while not isinstance((found := checked_hint(game))[1], clue.Accuse):
        game.apply(found[1])
    odds = game.view(game.to_act).notes.odds()
    assert "a guess, with 1 chance in 12" in found[0] and "face down" in found[0]
    assert {solution.chance * 12 for solution in odds.solutions} == {1}


@pytest.mark.parametrize("bot", REASONERS)
def test_with_only_a_look_left_it_goes_to_look(bot):
    game = for_two()
    *searched, last = game.view().face_down_rooms
    for room in searched:
        turn_of(game, "Scarlet", room).suggest("Scarlet", "Knife", room)
        if game.view().phase is clue.Phase.REFUTE:
            game.show(room)
    turn_of(game, "Scarlet", "Library").suggest(*SOLUTION)
    turn_of(game, "Scarlet", game.view().board.plan.passages[last])
    view = game.view("Scarlet")
    assert unsearched(view) == [last] and not certain.solution(view)
    if bot == "hints":
        text, action = checked_hint(game)
        assert "face down" in text and last in text
    else:
        action = BOTS[bot]().choose(view, Random(0))
    assert action == clue.Passage()


@pytest.mark.parametrize("options", [{"everyone_shows": True}, {"face_down": 2}], ids=str)
def test_the_estimate_is_close_to_exact_advice(options):
    notes = clue.Game(4, 5, clue.Rules(**options)).view("Scarlet").notes
    bits, _ = estimate(notes.odds(), notes.players[1:])
    exact = {question.cards: question.bits for question in notes.advise()}
    expected = [exact[cards] for cards in product(*notes.deck.kinds)]
    assert bits.ravel().tolist() == pytest.approx(expected, abs=0.12)
    assert expected[bits.argmax()] == pytest.approx(max(expected))


def test_a_tour_of_the_cards_face_down_is_the_shortest_of_all_orders():
    rooms = [BOARD.deck.card(name) for name in ("Kitchen", "Hall", "Study", "Library")]
    plan = planner(BOARD)

    def turns(order):
        legs = pairwise(["Centre", *order, "Centre"])
        return sum(plan.turns_to(end)[plan.index[start]] for start, end in legs)

    found = Tour(BOARD, clue.Rules(), {}, [], rooms).turns[plan.index["Centre"]]
    assert found == pytest.approx(min(map(turns, permutations(rooms))))


def test_a_long_tour_is_nearly_as_short_as_the_best(monkeypatch):
    rooms = MANOR.deck.rooms[:10]
    arguments = MANOR.board, clue.Rules(), {room: 1 + n % 3 for n, room in enumerate(rooms)}, []
    quick = Tour(*arguments).turns
    monkeypatch.setattr(tour, "MOST_STOPS", 10)
    ratios = quick / Tour(*arguments).turns
    assert ratios.min() >= 1 - 1e-9 and ratios.max() < 1.05


@pytest.mark.parametrize(
    ("seats", "rules"),
    [(10, clue.Rules(edition=MANOR)), (3, clue.Rules(edition=palace(), face_down=12))],
    ids=["manor", "24 rooms"],
)
def test_a_sleuth_with_many_cards_never_falls_back_on_logic(seats, rules, monkeypatch):
    game = clue.Game(seats, 1, rules, ["sleuth", *["novice"] * (seats - 1)])
    for method in ("move", "suggest"):
        monkeypatch.setattr(clue.Logician, method, None)
    game.run(turns=20)
    assert any(event.player == game.players[0] for event in told(game, events.Suggested))


@pytest.mark.parametrize("bot", ["sleuth", "hints"])
def test_with_no_odds_to_be_had_logic_still_solves_the_case(bot, monkeypatch):
    def refuse(*arguments, **options):
        raise OverBudget("Too much is open.")

    for method in ("odds", "advise"):
        monkeypatch.setattr(clue.Notes, method, refuse)
    rules = clue.Rules(face_down=2, red_deck=True, stay_and_suggest=False)
    game = own_caches().run(played, 3, 4, rules, bot)
    assert game.winner and not game.view().out


@pytest.mark.parametrize(
    ("seats", "rules", "least"),
    [(2, clue.Rules(face_down=4), 11), (3, clue.Rules(edition=MANOR), 9)],
    ids=["face down", "manor"],
)
def test_the_sleuth_beats_logicians(seats, rules, least):
    wins = 0
    for seed in range(18):
        game = clue.Game(seats, seed, rules, ["sleuth", *["logician"] * (seats - 1)])
        game.run()
        wins += game.winner == game.players[0]
    assert wins >= least
