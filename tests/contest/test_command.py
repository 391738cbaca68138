import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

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


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mine.py novice novice", "Use mine.py:First or mine.py:Second"),
        ("mine.py:Third novice novice", 'has no bot "Third"'),
        ("broken.py:Bot novice novice", "broken.py failed at line 2: ZeroDivisionError"),
        ("novice", "2 to 6"),
        ("novice novice novice --csv missing/a.csv", "folder does not exist"),
        ("novice novice novice --plot a.txt", ".png"),
        ("novice novice novice --replay 1", "needs --seed"),
        ("novice novice novice --with red-deck --without board", "Turn the board on"),
    ],
)
def test_mistakes_get_a_message(words, message):
    done = run(words)
    assert isinstance(done.exception, SystemExit) and message in done.stderr
