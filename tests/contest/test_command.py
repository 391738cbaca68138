import json
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main

FILE = """
import clue_widgets as clue
print("loading")

class First(clue.Novice):
    def show(self, view, cards, rng):
        print("showing")
        return cards[0]

class Second(First):
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    Path("mine.py").write_text(FILE)
    Path("broken.py").write_text("import clue_widgets\n1 / 0\n")


def run(words):
    return CliRunner().invoke(main, ["tournament", *words.split()])


def test_json_csv_and_plot_with_a_bot_from_a_file():
    done = run("mine.py:First mine.py:First novice --games 6 --json --csv a.csv --plot a.svg")
    summary = json.loads(done.stdout)
    assert summary["games"] == sum(summary["wins"].values()) == 6
    assert set(summary["wins"]) == {"First", "novice"}
    assert len(Path("a.csv").read_text().splitlines()) == 7
    assert "<svg" in Path("a.svg").read_text()


def test_the_table_and_a_replay_agree():
    bots = "logician novice novice --seed 4 --classic --with red-deck --without blocking"
    done = run(f"{bots} --games 3 --csv a.csv")
    assert "red_deck=True" in done.stdout and "blocking" not in done.stdout
    assert "0/3" in done.stderr
    row = Path("a.csv").read_text().splitlines()[3].split(",")
    story = run(f"{bots} --replay 2").stdout.splitlines()
    assert row[1] in story[0]
    assert story[-2].split()[0] == row[6] and story[-2].endswith("right!")


def test_an_edition_by_name_seats_ten():
    done = run(f"logician {'novice ' * 9} --edition manor --with everyone-shows --games 1 --json")
    rules = 'Rules(edition=Edition.named("manor"), everyone_shows=True)'
    assert json.loads(done.stdout)["rules"] == rules


def test_a_story_for_two_shows_the_cards_face_down():
    Path("ours.toml").write_text(clue.Edition.named("manor").text.replace("Amber", "Ochre"))
    story = run("novice logician --edition ours.toml --face-down 2 --seed 1 --replay 0").stdout
    assert "Ochre is played by" in story and "looked at the card" in story
    assert re.search(r"^Face down: .+ in the .+, .+ in the .+\.$", story, re.MULTILINE)
    story = run("novice logician --without board --face-down 1 --seed 1 --replay 0").stdout
    assert re.search(r"^Face down: [\w ]+\.$", story, re.MULTILINE)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mine.py novice novice", "Use mine.py:First or mine.py:Second"),
        ("mine.py:Third novice novice", 'has no bot "Third"'),
        ("broken.py:Bot novice novice", "broken.py failed at line 2: ZeroDivisionError"),
        ("novice", "2 to 6"),
        ("novice " * 11 + "--edition manor", "2 to 10"),
        ("novice novice --edition manr", "did you mean manor"),
        ("novice novice --edition missing.toml", "Cannot read 'missing.toml'"),
        ("novice novice --edition broken.py", "Line 1: This is not valid TOML"),
        ("novice novice --face-down -1", "--face-down"),
        ("novice novice --face-down 10", "10 are too many"),
        ("novice novice novice --csv missing/a.csv", "folder does not exist"),
        ("novice novice novice --plot a.txt", ".png"),
        ("novice novice novice --replay 1", "needs --seed"),
        ("novice novice novice --with red-deck --without board", "Turn the board on"),
    ],
)
def test_mistakes_get_a_message(words, message):
    done = run(words)
    assert isinstance(done.exception, SystemExit) and message in done.stderr
