from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.env import env, observe
from clue_widgets.env.encoding import encoding_of
from clue_widgets.model.red import RED_DECK
from tests.app.twins import plays_alike
from tests.env.playing import NO_BOARD, TOO_LARGE_FOR_NOTES, VARIED, act, same
from tests.support import HANDS, SOLUTION, any_edition_game, drawing, random_play, rigged, set_table


def parts(game, player):
    view = game.view(player)
    return encoding_of(view).parts(observe(view))


def cards(game, row):
    return {card for card, value in zip(game.view().deck.cards, row, strict=True) if value}


@settings(max_examples=15)
@given(any_edition_game(), st.integers(0, 999))
def test_the_mask_is_the_legal_actions_and_the_sheet_is_true(game, seed):
    space = env(game.players, rules=game.rules).observation_space("player_0")
    secrets, rng = game.reveal(), Random(seed)
    for _ in random_play(game, seed, 25):
        for view in map(game.view, {game.to_act, rng.choice(game.players)}):
            observation, encoding = observe(view), encoding_of(view)
            legal = map(encoding.action, np.flatnonzero(observation["action_mask"]))
            assert set(legal) == set(view.legal_actions) and observation in space
            seat, sheet = game.players.index(view.seat), encoding.parts(observation)
            piles = [secrets.hands[p] for p in game.players[seat:] + game.players[:seat]]
            piles += [secrets.face_down] * bool(game.rules.face_down) + [secrets.envelope]
            rows = zip(sheet["seen"], sheet["certain"], piles, sheet["possible"], strict=True)
            for seen, certain, pile, possible in rows:
                assert cards(game, seen) <= cards(game, certain) <= {*pile} <= cards(game, possible)


def twins(game, seat):
    """The same actions on each deal with two cards swapped, where `seat` witnesses the same."""
    secrets, view = game.reveal(), game.view(seat)
    piles = {**secrets.hands, "envelope": secrets.envelope, "face down": secrets.face_down}
    hidden = [[c for c in pile if c not in view.seen] for pile in piles.values()]
    for one, other in (pair for two in combinations(hidden, 2) for pair in product(*two)):
        if one.kind != other.kind:
            continue
        swap = {one: other, other: one}
        deal = {holder: [swap.get(card, card) for card in pile] for holder, pile in piles.items()}
        twin = clue.Game(game.players, secrets.seed, game.rules, deal=deal)
        if plays_alike(twin, game, seat):
            yield deal, twin


@pytest.mark.parametrize("name", ["default", "classic", "red", "face down", "manor", "large"])
def test_an_agent_is_given_the_same_when_the_hidden_cards_are_redealt(name):
    def given_to_the_agent(actions, deal):
        made = env(**VARIED[name], deal=deal, render_mode="ansi")
        made.reset(seed=3)
        for action in actions:
            act(made, action)
            observation = {key: row.tobytes() for key, row in made.observe("player_1").items()}
            yield observation, made.agent_selection, dict(made.rewards), made.infos, made.render()

    game = clue.Game(seed=3, **VARIED[name])
    rng = Random(3)
    while sum(isinstance(action, clue.Show) for action in game.history) < 4:
        game.step() if rng.random() < 0.8 else game.apply(game.legal_actions()[0])
    deal, twin = next(twins(game, game.players[1]))
    assert twin.reveal() != game.reveal()
    assert [*given_to_the_agent(twin.history, deal)] == [*given_to_the_agent(game.history, None)]
    assert any(not same(observe(twin.view(p)), observe(game.view(p))) for p in game.players)


def test_rows_count_from_the_observer():
    game = rigged(NO_BOARD)
    game.suggest("Plum", "Lead Pipe", "Lounge")
    asked, white = {"Plum", "Lead Pipe", "Lounge"}, parts(game, "White")
    assert cards(game, white["seen"][0]) == set(HANDS["White"])
    assert cards(game, white["face_up"]) == {"Peacock", "Wrench"}
    assert cards(game, white["suggestion"]) == cards(game, white["passed"][3]) == asked
    assert [cards(game, row) for row in white["asked"]] == [set(), set(), asked, set()]
    assert (list(white["to_act"]), list(white["current"])) == ([1, 0, 0, 0], [0, 0, 1, 0])
    assert list(clue.Phase)[white["phase"].argmax()] is clue.Phase.REFUTE
    assert list(white["hand_sizes"] * 21) == pytest.approx([4] * 4)
    assert "places" not in white


def test_a_showing_is_seen_by_two_and_unexplained_for_the_rest_until_a_card_accounts_for_it():
    game = rigged(NO_BOARD)
    game.suggest("Plum", "Lead Pipe", "Hall")
    game.show("Lead Pipe")
    assert cards(game, parts(game, "Scarlet")["seen"][2]) == {"Lead Pipe"}
    assert [cards(game, row) for row in parts(game, "White")["shown"]][1:3] == [
        set(),
        {"Lead Pipe"},
    ]
    green = parts(game, "Green")
    assert cards(game, green["answered"][3]) == {"Plum", "Lead Pipe", "Hall"}
    assert cards(game, green["unexplained"][3, 0]) == {"Plum", "Lead Pipe"}
    assert green["unexplained"].sum() == 2 and not green["certain"][3].any()
    game.suggest("Plum", "Rope", "Library")
    green = parts(game, "Green")
    assert cards(game, green["certain"][3]) == {"Lead Pipe"} and not green["seen"][3].any()
    assert not green["unexplained"].any() and green["asked"].max() == pytest.approx(0.1)
    assert green["turn"] == pytest.approx([3 / 200])


def test_a_wrong_accusation_and_a_revealed_hand():
    game = rigged(clue.Rules(board=False, reveal_wrong_accuser=True))
    game.accuse("Green", "Rope", "Hall")
    scarlet, mustard = parts(game, "Scarlet"), parts(game, "Mustard")
    assert cards(game, scarlet["seen"][-1]) == set(SOLUTION) and not mustard["seen"][-1].any()
    assert (
        cards(game, scarlet["shown"][2]) == cards(game, mustard["seen"][3]) == {*HANDS["Scarlet"]}
    )
    assert cards(game, mustard["accused"][3]) == {"Green", "Rope", "Hall"}
    assert list(mustard["out"]) == [0, 0, 0, 1]


def test_places_are_in_the_order_of_the_moves():
    game = rigged(dice=(2, 6), Scarlet="H9", Mustard="Hall", Plum="Study")
    view, mustard = game.view("Scarlet"), parts(game, "Mustard")
    places = [action.to for action in encoding_of(view).actions if isinstance(action, clue.Move)]
    here = [places[row.argmax()] for row in mustard["places"]]
    assert here == ["Hall", "Centre", "Centre", view.place]
    assert {places[column] for column in np.flatnonzero(mustard["tokens"])} == {*here, "Study"}
    steps = [len(view.routes[room]) for room in places[:10]]
    assert list(mustard["steps"][3] * 50) == pytest.approx(steps)
    assert mustard["steps"][0, places.index("Hall")] == 0
    assert list(mustard["dice"] * 6) == pytest.approx([2, 6])
    assert (mustard["may_stay"], parts(game, "Scarlet")["may_stay"]) == (1, 0)


def test_red_cards_and_a_card_shown_to_all():
    game = drawing("call")
    game.move("H8")
    game.call("Knife")
    mustard = parts(game, "Mustard")
    assert [RED_DECK[n].effect for n in np.flatnonzero(mustard["red_cards"])] == ["call"]
    assert [cards(game, row) for row in mustard["shown"]] == [set(), *[{"Knife"}] * 3]


def test_cards_face_down_and_who_has_looked():
    game = clue.Game(2, 1, clue.Rules(face_down=2, edge_start=True))
    first, second = game.view().face_down_rooms
    set_table(game, phase=clue.Phase.GO_ANYWHERE)
    game.move(first)
    rooms, scarlet, mustard = game.view().deck.rooms, parts(game, "Scarlet"), parts(game, "Mustard")
    left = [{rooms[n] for n in np.flatnonzero(row)} for row in mustard["unsearched"]]
    assert left == [{first, second}, {second}]
    assert cards(game, scarlet["seen"][2]) == {game.reveal().face_down[0]}
    assert not mustard["seen"][2].any()


def test_a_deck_too_large_for_notes_is_crossed_off():
    wanted = ("Scarlet", "Knife", "Cell 0")
    game = clue.Game(3, 1, TOO_LARGE_FOR_NOTES, deal={"envelope": wanted})
    asker = game.to_act
    before = parts(game, asker)
    unseen = set(game.view().deck.cards) - game.view(asker).seen.keys()
    assert cards(game, before["possible"][-1]) == unseen and not before["certain"][-1].any()
    game.suggest(*wanted)
    assert cards(game, parts(game, asker)["certain"][-1]) == set(wanted)


def test_numbers_and_actions_go_both_ways():
    encoding, boardless = env().encoding, env(rules=NO_BOARD).encoding
    assert [*map(encoding.number, encoding.actions)] == [*range(len(encoding.actions))]
    assert encoding.actions[: len(boardless.actions)] == boardless.actions
    assert encoding.action(encoding.number(clue.Show("dagger"))) == clue.Show("Knife")
    assert encoding.action(encoding.number(clue.Move("h9"))) == clue.Move(clue.Square(7, 8))
    for wrong in (clue.Move("Hall"), "roll", clue.Show("Spoon")):
        with pytest.raises(clue.ClueError):
            boardless.number(wrong)


def test_a_batch_is_cut_into_parts_and_another_games_observation_is_refused():
    game, encoding = clue.Game(4, 1), env().encoding
    batch = np.stack([observe(game.view(player))["observation"] for player in game.players])
    assert same({k: v[2] for k, v in encoding.parts(batch).items()}, parts(game, "White"))
    with pytest.raises(clue.ClueError, match="same seats and rules"):
        env(3).encoding.parts(batch)


def test_only_a_players_view_can_be_observed():
    for wrong in (clue.Game(), clue.Game().view()):
        with pytest.raises(clue.ClueError, match="a player's view"):
            observe(wrong)
