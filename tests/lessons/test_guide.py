"""The teacher's guide: each projector link shows what the guide says that it does."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

import clue_widgets as clue
from clue_widgets.lessons import turns_to
from clue_widgets.screens.address.query import from_address
from clue_widgets.screens.sheet.levels import LEVELS
from clue_widgets.session.game import game_of
from tests.lessons import timing
from tests.lessons.figures import unexplained
from tests.lessons.running import NAMES, ROOT, read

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


def random_variables(game, notes):
    assert notes.me is None and not notes.entries
    (each,) = {notes.odds().probability(room, "White") for room in notes.deck.rooms}
    assert sum(card.kind == "room" for card in game.view("White").hand) == 2
    return [each, each * len(notes.deck.rooms)]


def link_of(section):
    return re.search(r"\*\*Projector\.\*\* `(.+?)`", section)[1]


SHOWS = [counting, logic, bayes, monty_hall, information, simulation, markov_chains, detective]
SHOWS += [random_variables]


@pytest.mark.parametrize("shows", SHOWS)
def test_a_lesson_has_its_plan_and_a_link_that_makes_its_point(shows):
    text = SECTIONS[SHOWS.index(shows)]
    assert re.findall(r"^\*\*(\w+)\.\*\*", text, re.MULTILINE) == [
        *("Prerequisites", "Timing", "Poll", "Projector", "Discuss")
    ]
    plan = list(map(int, re.findall(r"\d+", re.search(r"Timing(.*?)\n\n", text, re.DOTALL)[1])))
    estimates = timing.sections(read("lessons", NAMES[SHOWS.index(shows) + 1]).cells)
    # The plan ends with the minutes to spare, and the core with its summary.
    assert sum(plan) == 50 and plan[:-1] == pytest.approx(estimates[:-1], abs=1.5)
    (shown,) = from_address(link_of(text), 0).games
    assert shown.projector
    game = game_of(shown.record)
    figures = shows(game, game.view(shown.seat).notes)
    about_link = re.search(r"Projector.*?\n\n(.*?)\n\n", text, re.DOTALL)[1]
    assert unexplained(about_link, figures) == []


def needs(lesson):
    """The lessons that the guide's table puts before this one, directly or not."""
    row = re.search(rf"^\| \[{lesson}\. .*\|(.*)\|$", GUIDE, re.MULTILINE)
    direct = set(map(int, re.findall(r"\d", row[1])))
    return direct.union(*map(needs, direct))


@pytest.mark.parametrize("name", NAMES[1:])
def test_a_lesson_refers_only_to_those_that_it_needs(name):
    text = " ".join(cell.source for cell in read("solutions", name).cells)
    named = set(map(int, re.findall(r"[Ll]esson (\d)", text)))
    assert named - needs(int(name[:2])) == {int(name[:2])}


def test_the_short_course_needs_no_other_lesson():
    assert "take 1, 3 and 4" in GUIDE and needs(4) == {1, 3}


def test_the_stated_rates_are_those_of_the_estimate():
    page = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    assert f"| {timing.WORDS_A_MINUTE} words" in page and f"| {timing.LINES_A_MINUTE} lines" in page
    for part, minutes in timing.MINUTES.items():
        assert re.search(rf"^\| .*{part}.* \| {minutes} \|$", page, re.MULTILINE)


def test_the_league_command_takes_a_students_notebook_or_its_bot_cell_saved_alone(tmp_path):
    (cell,) = (c for c in read("lessons", "08_detective").cells if "class MyBot" in c.source)
    _, *arguments = shlex.split(re.search(r"^clue-widgets league .*", GUIDE, re.MULTILINE)[0])
    (tmp_path / "bots").mkdir()
    shutil.copy(ROOT / "notebooks/lessons/08_detective.ipynb", tmp_path / "bots/ada.ipynb")
    (tmp_path / "bots/bo.py").write_text(cell.source, "utf-8")
    command = [sys.executable, "-m", "clue_widgets", *arguments, "--games=12", "--seed=1", "--json"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    result = json.loads(output)
    wins = {row["name"]: row["wins"] for row in result["standings"]}
    assert not result["faults"] and not result["set_aside"] and sum(wins.values()) == 12
    assert set(wins) == {"ada", "bo", "novice", "logician"} and wins["ada"] > 0 and wins["bo"] > 0
    assert (tmp_path / re.search(r"`(\S+/report\.html)`", GUIDE)[1]).is_file()
