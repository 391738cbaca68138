from math import log2

import pytest

import clue_widgets as clue
from tests.support import SOLUTION, rigged


@pytest.fixture
def game():
    """Scarlet wastes a turn, Mustard finds the answer, and White guesses it."""
    game = rigged(clue.Rules(board=False))
    game.suggest("Scarlet", "Candlestick", "Kitchen")
    game.suggest(*SOLUTION)
    with pytest.raises(clue.ClueError, match="finish the game first"):
        game.review()
    game.accuse(*SOLUTION)
    return game


def test_uncertainty_starts_at_the_deal_and_ignores_the_opened_envelope(game):
    bits = game.review().bits
    assert bits["Mustard"][0] == pytest.approx(log2(4 * 4 * 7))
    assert bits["Mustard"][2:] == [0, 0]
    assert bits["White"][-1] > 0


def test_the_first_turn_of_certainty_comes_with_proofs(game):
    insights = game.review().insights
    assert insights["White"] is None
    assert insights["Mustard"].turn == 2
    proofs = insights["Mustard"].proofs
    assert [(p.card, p.verdict, p.turns) for p in proofs] == [(c, True, (2,)) for c in SOLUTION]


def test_a_suggestion_stands_beside_the_best(game):
    (asked,) = game.review("Scarlet").suggestions
    best = game.at(0).view("Scarlet").notes.advise()[0]
    assert asked.bits == pytest.approx(0, abs=1e-12)
    assert (asked.best, asked.best_bits) == (best.cards, best.bits)


def test_misses_leave_out_right_marks_and_put_wrong_ones_first(game):
    marks = {("prof plum", "Envelope"): "yes", ("Rope", "Green"): True}
    misses = game.review("Mustard", marks).misses
    assert misses[0] == ("Rope", "Green", False, 2, True)
    assert misses[1] == ("Rope", "envelope", True, 2, False)
    assert ("Plum", "envelope") not in [miss[:2] for miss in misses]
    assert "Mustard could have known after turn 2" in game.review()._repr_html_()


def test_the_page_proves_every_miss_however_many_there_are():
    game = clue.Game(4, seed=7)
    game.run()
    review = game.review("White")
    page = review._repr_html_()
    assert page.count(" Certain from ") == len(review.misses) > 8
    assert f"<summary>And {len(review.misses) - 8} more cells</summary>" in page


def test_names_are_forgiving_and_bad_marks_are_explained(game):
    review = game.review("col. mustard")
    assert review.bits["white"] == review.bits["White"]
    assert review.notes("mustard").me == "Mustard"
    with pytest.raises(clue.ClueError, match="Give marks as"):
        game.review("White", ["Rope"])


def test_a_question_asked_after_the_answer_was_known_is_not_praised():
    game = rigged(clue.Rules(board=False))
    for _ in range(5):
        game.suggest(*SOLUTION)
    game.accuse(*SOLUTION)
    review = game.review("Scarlet")
    assert [each.solved for each in review.suggestions] == [False, True]
    assert "could already be known" in review._repr_html_()


def test_a_question_that_could_tell_nothing_is_not_praised():
    game = clue.Game(4, 7, bots="novice")
    game.run()
    review = game.review("White")
    first = review.suggestions[0]
    review.suggestions = [first._replace(bits=0.0, best=first.cards, best_bits=0.001)]
    assert "Nothing was left to learn" in review._repr_html_()
    assert "none better" not in review._repr_html_()
