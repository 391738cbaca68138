"""Notes taken from real games, under the rule options that change the evidence."""

import random

import pytest

from clue_widgets import Accuse, Deck, Game, Phase, Rules, events
from clue_widgets.deduce import Notes
from tests.deduce import cases
from tests.deduce.checker import Checker

RULES = {
    "default": Rules(),
    "red deck": Rules(red_deck=True, orchid=True, reveal_wrong_accuser=True),
    "classic": Rules.classic(red_deck=True),
    "small": Rules(board=False, deck=Deck(3, 3, 4), reveal_wrong_accuser=True),
}


def moments(game, rng, steps):
    """Play at random, with a rare blind accusation, and stop after each action."""
    for _ in range(steps):
        if game.is_over:
            return
        actions = game.legal_actions()
        calm = [action for action in actions if not isinstance(action, Accuse)]
        game.apply(rng.choice(calm if calm and rng.random() < 0.85 else actions))
        yield


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("players", [3, 5])
def test_every_seats_notes_are_true_clean_and_hold_all_it_saw(rules, players):
    game = Game(players=players, seed=players, rules=rules)
    truth, previous = cases.as_sets(game.reveal()), {}
    for _ in moments(game, random.Random(players), 150):
        for seat in (*game.players, None):
            view = game.view(seat)
            notes = view.notes
            if previous.get(seat) == notes:
                continue
            previous[seat] = notes
            assert cases.fits(notes, truth)
            again = Notes.parse(str(notes))
            assert again == notes
            assert [e.passed for e in again.entries] == [e.passed for e in notes.entries]
            facts = notes.facts()
            assert all(facts[card, at] for card, at in view.seen.items() if at != "face up")
            assert view.envelope in (None, facts.solution)
            suggested = [e.turn for e in view.events if isinstance(e, events.Suggested)]
            assert [e.turn for e in notes.entries if e.verb == "suggests"] == suggested


def test_a_pending_refutation_counts():
    game = Game(players=4, seed=1, rules=Rules(board=False))
    while game.view().phase is not Phase.REFUTE:
        game.step()
    view = game.view()
    entry = view.notes.entries[-1]
    assert (entry.cards, entry.refuter, entry.shown) == (view.suggestion, game.to_act, None)
    game.step()
    assert game.view().notes == view.notes


def test_a_called_card_that_nobody_holds_is_in_the_envelope():
    for seed in range(50):
        game = Game(players=4, seed=seed, rules=Rules(red_deck=True))
        for _ in moments(game, random.Random(seed), 300):
            if game.view().phase is Phase.CALL:
                weapon = game.reveal().envelope.weapon
                game.apply(next(call for call in game.legal_actions() if call.card == weapon))
                assert game.view().notes.entries[-1].text == f"envelope has {weapon}"
                return
    pytest.fail("No game drew the red card.")


def test_proofs_cite_the_games_turns():
    game = Game(players=4, seed=7)
    game.run(turns=20)
    notes = game.view(game.players[0]).notes
    checker, proofs = Checker(notes), [notes.why(*cell) for cell in notes.facts()]
    for proof in proofs:
        checker.check(proof)
    assert any(proof.turns != proof.lines for proof in proofs)
