import re

import pytest

import clue_widgets as clue
from tests.contest import faulty


def test_a_sound_bot_passes():
    class Mine(clue.Logician):
        def show(self, view, cards, rng):
            return cards[0]

    check = clue.check_bot(Mine)
    assert check and check.problems == check.warnings == ()
    assert str(check) == "Mine is ready: it played 22 games legally."


def test_a_failure_comes_with_the_game_that_shows_it():
    class NeedsBoard(clue.Novice):
        def suggest(self, view, rooms, rng):
            return *super().suggest(view, rooms, rng)[:2], view.room.title()

    check = clue.check_bot(NeedsBoard)
    assert not check
    (problem,) = check.problems
    assert "In suggest(), line" in problem and "AttributeError" in problem
    with pytest.raises(AttributeError):
        eval(re.search(r"clue\.Game.*run\(\)", problem)[0], {"clue": clue, "bot": NeedsBoard})


def test_a_bot_for_the_usual_cards_passes_with_a_warning():
    class Homely(clue.Novice):
        def suggest(self, view, rooms, rng):
            return "Scarlet", *super().suggest(view, rooms, rng)[1:]

    check = clue.check_bot(Homely)
    assert check and "cannot play every variant" in check.warnings[-1]
    code = re.search(r"clue\.Game.*run\(\)", check.warnings[-1])[0]
    with pytest.raises(clue.ClueError, match='no card "Scarlet"'):
        eval(code, {"clue": clue, "bot": Homely})


def test_mistakes_in_the_class_itself():
    class Sloppy(clue.Bot):
        def __init__(self, depth): ...
        def show(self, cards): ...
        def sugest(self, view, rooms, rng): ...

    check = clue.check_bot(Sloppy)
    assert "needs arguments" in check.problems[0]
    assert "Write def show(self, view, cards, rng)" in check.problems[1]
    assert "Did you mean suggest()" in check.warnings[0]
    assert "It must extend Bot" in str(clue.check_bot(type("<Plain>", (), {})))
    assert "&lt;Plain&gt;" in clue.check_bot(type("<Plain>", (), {}))._repr_html_()


def test_legal_but_unwise_bots_get_warnings():
    class Shy(faulty.Unsteady):
        def accuse(self, view, rng):
            return None

    class Rash(clue.Novice):
        def accuse(self, view, rng):
            return [kind[0] for kind in view.deck.kinds]

    shy = clue.check_bot(Shy)
    assert shy.ok and "never accused" in shy.warnings[0] and "differently" in shy.warnings[1]
    assert "accusations missed" in str(clue.check_bot(Rash))


def test_a_bot_that_hangs_is_stopped():
    assert "did not return" in clue.check_bot(faulty.Hangs, time_limit=0.5).problems[0]
