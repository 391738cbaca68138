"""What the sleuth makes of its rivals' play, in positions made for it and in real games."""

from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets.bots.reading import read
from clue_widgets.bots.reading.deals import Deals
from clue_widgets.bots.reading.knowledge import Role
from clue_widgets.bots.reading.replay import replay
from clue_widgets.bots.reading.styles import STYLES
from clue_widgets.model.view import FACE_DOWN
from tests.bots.support import CONTEST, ask, for_two, turn_of
from tests.support import SOLUTION, any_edition_game, random_play, rigged

SLEUTH = clue.Sleuth()


def test_a_rival_probably_lacks_what_they_name_but_less_so_after_a_feint():
    def hunch(*before):
        game = rigged(CONTEST)
        for cards in before:
            ask(game, "Mustard", *cards)
        ask(game, "Mustard", "Green", "Knife", "Lounge")
        return SLEUTH.hunches(game.view("Scarlet"))["Knife", "Mustard"]

    honest = [("White", "Candlestick", "Kitchen"), ("Scarlet", "Revolver", "Ballroom")]
    assert hunch(*honest) < 0.5 < hunch(("Peacock", "Wrench", "Hall"))  # Two lie face up.


def test_a_rival_who_stays_in_a_room_probably_lacks_it():
    game = rigged()
    ask(game, "Mustard", "Green", "Rope", "Hall")
    assert SLEUTH.hunches(game.view("Scarlet"))["Hall", "Mustard"] < 0.5


@pytest.mark.parametrize(
    ("rules", "suspected"),
    [(None, ["Green"]), (clue.Rules(everyone_shows=True), ["White", "Green"])],
)
def test_leaving_a_room_hints_that_it_was_a_card_shown(rules, suspected):
    game = rigged(rules)
    turn_of(game, "Mustard", "Study").suggest("White" if rules else "Plum", "Rope", "Study")
    while game.view().phase is clue.Phase.REFUTE:
        game.apply(game.legal_actions()[0])
    turn_of(game, "Mustard").take_passage()
    hunches = SLEUTH.hunches(game.view("Scarlet"))
    assert all(hunches["Study", player] > 1.1 for player in suspected)


def test_a_rival_who_has_not_looked_is_no_threat():
    game = for_two()
    turn_of(game, "Mustard", "Library").suggest(*SOLUTION)
    assert SLEUTH.threats(game.view("Scarlet")) == {}


def test_a_plain_rival_seldom_names_what_they_found_face_down():
    game = for_two()
    turn_of(game, "Mustard", "Kitchen").suggest("Plum", "Rope", "Kitchen")
    deals = Deals(view := game.view("Scarlet"), 2000)
    rival = replay(view, deals)["Mustard"]
    plum, fit = deals.mask(["Plum"]), rival.fit[list(STYLES).index("deduces")]
    found = rival.knows.roles(0)[Role.ASIDE] & plum != 0
    lies_there = deals.hand(FACE_DOWN) & plum != 0
    assert found.sum() / lies_there.sum() == pytest.approx(1 / 4, abs=0.06)
    assert fit[found].mean() < fit[lies_there & ~found].mean() / 10


def test_a_rival_s_sheet_follows_from_what_they_heard():
    game = rigged(CONTEST)
    ask(game, "White", "Scarlet", "Knife", "Hall")  # Green shows one of these.
    ask(game, "Scarlet", "Plum", "Rope", "Kitchen")  # Nobody does.
    ask(game, "Green", "Scarlet", "Rope", "Library")
    ask(game, "White", "Scarlet", "Rope", "Library")  # Green lacks Scarlet.
    deals = Deals(view := game.view("Scarlet"), 10)
    deals.hands[:] = [[deals.mask(game.view(p).hand)] for p in game.players] + [
        [deals.mask(SOLUTION)]
    ]
    knows = replay(view, deals)["Mustard"].knows
    assert deals.cards(int(knows.roles(2)[Role.DEDUCED, 0])) == ["Hall"]
    assert "Hall" not in game.view("Mustard").notes.facts().possible()


@settings(max_examples=25)
@given(any_edition_game(), st.integers(0, 1000))
def test_no_rival_is_taken_to_rule_out_the_truth(game, seed):
    for _ in random_play(game, seed, 80):
        pass
    deals = Deals(view := game.view(game.players[0]), 50)
    for rival in replay(view, deals).values():
        roles = np.array([rival.knows.roles(kind) for kind in range(3)])
        in_doubt = roles[:, Role.OPEN :].sum((0, 1))
        assert (deals.hand("envelope") & in_doubt == deals.hand("envelope")).all()
        assert (roles.sum((0, 1)) == deals.mask(view.deck.cards)).all()
        assert (rival.envelopes >= 1).all() and (rival.fit > 0).all()


@pytest.mark.parametrize(
    ("rival", "rules", "style"),
    [
        ("novice", None, "crosses off"),
        ("logician", None, "deduces"),
        ("inquisitor", CONTEST, "weighs questions"),
        ("random", None, "does anything"),
    ],
)
def test_it_learns_the_table_s_style_and_foretells_the_envelope(rival, rules, style):
    gains, shares = [], []
    for seed in range(8):
        game = clue.Game(4, seed, rules, ["novice", rival, rival, rival])
        game.run(turns=16)
        view = game.at(turn=game.turn - 2).view("Scarlet")
        reading, truth = read(view), game.reveal().envelope
        gains.append(dict(reading.solutions)[truth] - dict(view.notes.odds().solutions)[truth])
        shares.append(reading.styles("Mustard")[style])
    assert fmean(shares) > 0.6
    assert fmean(gains) > 0.02
