"""Two deals that a seat cannot tell apart must look exactly the same to it."""

from itertools import combinations, product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import clue_widgets as clue
from clue_widgets.rules.state import begin
from clue_widgets.screens.sheet.levels import LEVELS
from tests.app.harness import all_state, buttons, click, field, menu, press, submit, text
from tests.app.twins import plays_alike
from tests.support import any_edition_game, any_game, put, random_play, rigged, set_table


def redeal(game, seat, rng):
    """The same actions on another deal, in which `seat` witnesses the same events."""
    setup, deck = game._state.setup, game.view().deck
    piles = [setup.envelope, *setup.hands]
    others = [i for i, holder in enumerate(["envelope", *game.players]) if holder != seat]
    swaps = [
        (i, j, *cards) for i, j in combinations(others, 2) for cards in product(piles[i], piles[j])
    ]
    rng.shuffle(swaps)
    for i, j, one, other in sorted(swaps[:40], key=lambda swap: swap[0]):
        if i == 0 and one.kind != other.kind:
            continue
        new = [[{one: other, other: one}.get(card, card) for card in pile] for pile in piles]
        twin = game.at(0)
        hands = tuple(map(deck.hand, new[1:]))
        twin._state = begin(replace(setup, envelope=deck.triple(*new[0]), hands=hands))
        if plays_alike(twin, game, seat):
            assert piles[j] != new[j]
            return twin
    return None


def errors(game):
    deck = game.view().deck
    attempts = [clue.Roll(), clue.Move("Study"), clue.EndTurn(), *map(clue.Show, deck.cards)]
    messages = []
    for action in attempts:
        if action not in game.legal_actions():
            try:
                game.apply(action)
            except clue.ClueError as error:
                messages.append(str(error))
    return messages


@settings(max_examples=40)
@given(any_game(), st.integers(0, 10**6), st.integers(0, 40))
def test_views_pictures_errors_and_widgets_are_identical(game, seed, actions):
    expect_a_twin_to_look_the_same(game, seed, actions)


@settings(max_examples=20)
@given(any_edition_game(), st.integers(0, 10**6), st.integers(0, 40))
def test_they_are_identical_in_every_edition_and_under_every_rule(game, seed, actions):
    expect_a_twin_to_look_the_same(game, seed, actions)


def test_a_face_down_card_is_hidden_from_all_but_whoever_looks():
    rules, fixed = clue.Rules(face_down=1), {"White": ["Hall", "Knife", "Plum", "Green", "Lounge"]}
    fixed |= {"Scarlet": ["Ballroom", "Library", "White", "Candlestick", "Lead Pipe"]}
    fixed |= {"face up": ["Scarlet", "Mustard"]}
    games = [
        clue.Game(3, 1, rules, deal=fixed | {"face down": [card]}) for card in ("Rope", "Study")
    ]
    for game in games:
        put(game, Mustard="Kitchen")
        set_table(game, current="Mustard", to_act="Mustard")
        game.stay()
    assert [game.view("Mustard").seen.get("Rope") for game in games] == ["face down", None]
    for seat in ("Scarlet", "White", None):
        one, other = (game.view(seat) for game in games)
        assert "looked" in one._repr_html_() and one == other
        assert one._repr_html_() == other._repr_html_()


def expect_a_twin_to_look_the_same(game, seed, actions):
    list(random_play(game, seed, actions))
    rng = Random(seed)
    seat = rng.choice([game.to_act or game.players[0], rng.choice(game.players)])
    twin = redeal(game, seat, rng)
    assume(twin)
    assert twin.reveal().hands != game.reveal().hands
    assert twin.view(seat) == game.view(seat)
    assert twin.view(seat)._repr_html_() == game.view(seat)._repr_html_()
    assert (twin._repr_html_(), repr(twin)) == (game._repr_html_(), repr(game))
    if game.to_act == seat:
        assert errors(twin) == errors(game) != []
    apps = [each.widget(seat) for each in (game, twin)]
    assert all_state(apps[0]) == all_state(apps[1])
    for app in apps:
        app.close()


def tour(app, seat, rng):
    """Yields at every level of the sheet, with a cell open and a hint, in each way of showing."""
    cell = f"{rng.choice(app.game.view().deck.cards)}, envelope"

    def look_around():
        if "Hint" in buttons(app):
            yield press(app, "Hint")
        for level in LEVELS:
            field(app, "Sheet").value = level
            yield click(app, "grid", cell)
        if "How likely" in text(app, "overlay"):
            yield submit(app, "overlay", "guess", percent=40)
            yield menu(app, "Calibration plot")

    yield from look_around()
    menu(app, "Replay this game")
    for _ in range(rng.randint(0, len(app.game.history))):
        press(app, "Next ›")
    yield from look_around()
    menu(app, "Projector mode on")
    yield from look_around()
    field(app, "Seen by").value = next(player for player in app.game.players if player != seat)
    yield
    field(app, "Seen by").value = seat
    yield from look_around()


@pytest.mark.parametrize("seed", range(8))
def test_every_sheet_level_hints_the_replay_and_the_projector_are_identical_too(seed):
    rules = [clue.Rules(red_deck=True), clue.Rules.classic(), clue.Rules(board=False)][seed % 3]
    game = clue.Game(3 + seed % 4, seed, rules, bots="novice")
    game.run(turns=4)
    twin = redeal(game, seat := game.to_act, Random(seed))
    assert twin.reveal().hands != game.reveal().hands
    apps = [each.widget(seat) for each in (game, twin)]
    states = set()
    for _ in zip(*(tour(app, seat, Random(seed)) for app in apps), strict=True):
        states.add(state := all_state(apps[0]))
        assert state == all_state(apps[1])
    assert len(states) > 20
    for app in apps:
        app.close()


def test_cards_are_covered_between_humans_also_for_a_refutation():
    game = rigged(Scarlet="Library")
    app = game.widget(["Scarlet", "White"])
    assert "Your hand" not in text(app, "hand")
    press(app, "I am Scarlet: show my cards")
    assert "Your hand Scarlet Candlestick" in text(app, "hand")
    click(app, "grid", "Rope, Green")
    press(app, "Stay and suggest")
    click(app, "stage", "White"), click(app, "stage", "Lead Pipe")
    press(app, "Suggest")

    assert "Pass the screen to Mrs. White" in text(app, "status")
    assert "Your hand" not in all_state(app)
    assert "clue-pencil" not in all_state(app).replace(".clue-pencil", "")
    press(app, "I am White: show my cards")
    assert "Your hand White Lead Pipe" in text(app, "hand")
    click(app, "showable", "Show Lead Pipe")

    assert "White showed Scarlet a card" in text(app, "record")
    assert "Step" not in buttons(app)  # the bots wait until Scarlet has seen it
    press(app, "I am Scarlet: show my cards")
    assert "White showed you the Lead Pipe" in text(app, "latest")
    assert "Rope, Green: no" in all_state(app)
    press(app, "Done: hide my cards")
    assert "showed you" not in all_state(app)
    assert "Step" in buttons(app)
