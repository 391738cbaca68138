"""The teacher's guide: each projector link shows what the guide says that it does."""

import re
from fractions import Fraction

import pytest

import clue_widgets as clue
from clue_widgets.lessons import turns_to
from clue_widgets.screens.address.query import from_address
from clue_widgets.screens.sheet.levels import LEVELS
from clue_widgets.session.game import game_of
from tests.lessons.figures import unexplained
from tests.lessons.running import ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = re.findall(r"^### \d\. .*?(?=^##)", GUIDE, re.MULTILINE | re.DOTALL)


def counting(game, notes):
    assert [card.kind for card in notes.hand] == ["suspect"] * 5 + ["weapon"]
    return [len(game.view(seat).notes.odds().solutions) for seat in ("Mustard", "White")]


def logic(game, notes):
    proof = notes.why("Green")
    assert proof.verdict and "White holds only 3" in " ".join(str(proof).split())
    assert [e.passed for e in notes.entries if "Green" in e.cards] == [("Scarlet",)]
    return []


def bayes(game, notes):
    (entry,) = notes.entries
    assert (entry.player, entry.refuter, entry.shown) == ("Mustard", "White", None)
    return [n.odds().probability("Peacock") for n in (notes, notes.with_entries([]))]


def monty_hall(game, notes):
    (entry,) = notes.entries
    assert (entry.player, entry.passed, entry.shown.kind) == ("Scarlet", (), "weapon")
    assert LEVELS["weighted"] in GUIDE
    assert notes.odds("random").probability("Mustard") == pytest.approx(Fraction(124, 415))
    return [notes.odds(refuter).probability("Mustard") for refuter in (None, "random")]


def information(game, notes):
    assert game.to_act == "White"
    game.run(turns=1)
    after = game.view("White").notes
    assert not set(after.entries[0].cards) & set(notes.hand)
    assert notes.odds().entropy - after.odds().entropy < 0.5
    return [len(notes.odds().solutions), notes.odds().entropy]


def simulation(game, notes):
    assert f"with {len(notes.odds().solutions)} envelopes left" in GUIDE
    return [notes.odds().deals, notes.with_entries([]).odds().deals]


def markov_chains(game, notes):
    assert (game.to_act, game.view("Mustard").room) == ("Mustard", "Conservatory")
    game.step()
    assert game.history[-1] == clue.Passage()
    return [turns_to("Lounge", passages=False)["Conservatory"]]


def detective(game, notes):
    assert notes.me is None and not game.is_over
    assert game.code == game_of(from_address(link_of(SECTIONS[5]), 0).games[0].record).code
    return []


def link_of(section):
    return re.search(r"\*\*Projector\.\*\* `(.+?)`", section)[1]


SHOWS = [counting, logic, bayes, monty_hall, information, simulation, markov_chains, detective]


@pytest.mark.parametrize("shows", SHOWS)
def test_a_lesson_has_its_plan_and_a_link_that_makes_its_point(shows):
    text = SECTIONS[SHOWS.index(shows)]
    assert re.findall(r"^\*\*(\w+)\.\*\*", text, re.MULTILINE) == [
        *("Prerequisites", "Timing", "Poll", "Projector", "Discuss")
    ]
    timing = re.search(r"Timing(.*?)\n\n", text, re.DOTALL)[1]
    assert sum(map(int, re.findall(r"\d+", timing))) == 50
    (shown,) = from_address(link_of(text), 0).games
    assert shown.projector
    game = game_of(shown.record)
    figures = shows(game, game.view(shown.seat).notes)
    about_link = re.search(r"Projector.*?\n\n(.*?)\n\n", text, re.DOTALL)[1]
    assert unexplained(about_link, figures) == []
