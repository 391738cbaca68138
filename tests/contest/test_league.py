import csv
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.contest.leagues.playing import games, schedule
from clue_widgets.contest.leagues.playing.journal import Journal
from clue_widgets.model.events import Accused
from clue_widgets.screens.address.query import from_address
from clue_widgets.session.game import game_of
from tests.contest.support import SMALL, bot, notebook, suggesting, write

MARKUP = "=1+1 <img src=x onerror=alert(1)>"
REMEMBERS = """def choose(self, view, rng):
        asked = [e.player for e in view.events if type(e) is clue.events.Suggested]
        if view.seat not in asked:
            self.began = True
        assert self.began
        return super().choose(view, rng)"""
PLAYERS = {
    "ada.py": bot(REMEMBERS, before="print('hello' * 100_000)"),
    "no board.py": bot("def move(self): pass"),
    "random.py": suggesting("rng.seed(random.random() + X)", "import random; X = random.random()"),
    f"{MARKUP}.py": suggesting("assert view.turn < 9, '<b>\\x1b[2J' + str(self)"),
    "illegal.ipynb": notebook(suggesting("if view.turn > 8: return 'Rope'")),
    "dies.py": suggesting("if view.turn == 9: os._exit(3)", "import os"),
}
REFUSED = {
    "syntax.py": ("class MyBot(\n", "syntax.py, line 1: SyntaxError"),
    "asks.py": (bot(before="input()"), "asks.py, line 2: EOFError.*Take out input"),
    "quits.py": (bot(before="import os; os._exit(0)"), "quits.py, line 2: Its process ended"),
    "raises.ipynb": (notebook(suggesting("{}[0]")), r"cell 2: In suggest\(\), line 5: KeyError"),
    "unborn.py": (bot("def __init__(self): 1 / 0"), r"unborn.py: In __init__\(\), line 4"),
    "short.py": (bot("def show(self): pass"), r"short.py: .*Write def show\(self, view, cards"),
}


def league(bots, games=8, **options):
    usual = {"seed": 1, "rules": SMALL, "workers": 1, "progress": False, "out": None}
    return clue.league(bots, games, **usual | options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = PLAYERS | {file: text for file, (text, _) in REFUSED.items()}
    return write(tmp_path_factory.mktemp("bots"), files)


@pytest.fixture(scope="module")
def result(folder):
    return league(folder, 14, seats=3, house="random", workers=2, out=folder / "results")


def test_entries_that_cannot_play_are_set_aside_with_advice(result):
    reasons = {each.file: each.reason for each in result.set_aside}
    assert reasons.keys() == REFUSED.keys()
    for file, (_, message) in REFUSED.items():
        assert re.search(message, reasons[file])


def test_the_standings_add_up_the_games(result):
    assert {row.file for row in result.standings} == {*PLAYERS, None}
    assert [row.name for row in result.standings if row.house] == ["random"]
    assert "random (house)" in str(result) and "15 games, not 14" in str(result)
    ratings = [row.rating for row in result.standings]
    assert ratings == sorted(ratings, reverse=True)
    for row in result.standings:
        assert row.games == sum(row.name in record.seats for record in result.records) == 15
        assert row.wins == sum(record.winner == row.name for record in result.records)
        assert row.faults == sum(fault.name == row.name for fault in result.faults)
        assert row.interval[0] < row.rating < row.interval[1]
        assert row.places[0] <= row.place <= row.places[1]


def test_a_bot_that_fails_loses_and_the_game_goes_on_from_there(result):
    # Ada fails if a rival's fault makes her forget the start of the game.
    reasons = {fault.name: fault.reason for fault in result.faults}
    assert reasons.keys() == {MARKUP, "illegal", "dies"}
    assert "line 5: AssertionError" in reasons[MARKUP] and "exit code 3" in reasons["dies"]
    assert reasons["illegal"].startswith('In the phase "suggest": suggest() must return')
    assert reasons["dies"].endswith("Take out whatever ends the process.")
    for fault in result.faults:
        record, game = result.records[fault.game], result.replay(fault.game)
        before = clue.Game.from_code(fault.code)
        assert (before.to_act, before.turn) == (fault.player, fault.turn)
        assert record.seats[game.players.index(fault.player)] == fault.name != record.winner
        assert game.history[: len(before.history)] == before.history
        later = game.view().events[len(before.view().events) :]
        assert not [e for e in later if type(e) is Accused and e.player == fault.player]
        if record.winner:
            assert record.seats[game.players.index(game.winner)] == record.winner
    assert {r.ending for r in result.records} <= {"solved", "escaped"}
    assert any(result.records[fault.game].winner for fault in result.faults)
    with pytest.raises(clue.ClueError, match="has 35 games"):
        result.replay(35)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = Counter(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += f"{data}\n"


def test_the_report_stands_alone_and_its_codes_open(result, folder):
    html = (folder / "results/report.html").read_text("utf-8")
    page = Page(html)
    assert result._repr_html_() in html
    assert page.links == ["data:,"] and not re.search(r"url\(|@import", html)
    assert page.tags["circle"] == 7 and not page.tags["img"] and not page.tags["script"]
    assert MARKUP in page.text and all(each.reason in page.text for each in result.set_aside)
    codes = re.findall(r"^C\d-\S+$", page.text, re.MULTILINE)
    assert {fault.code for fault in result.faults} < set(codes)
    for code in codes[:3]:
        (shown,) = from_address(f"?game={code}", 0).games
        assert game_of(shown.record).history == clue.Game.from_code(code).history != ()


def test_json_and_csv_agree_and_hold_only_text(result, folder):
    summary = json.loads((folder / "results/league.json").read_text("utf-8"))
    assert summary == json.loads(result.to_json()) and "\x1b" not in str(result)
    standings, played = (
        list(csv.DictReader((folder / "results" / name).read_text("utf-8-sig").splitlines()))
        for name in ("standings.csv", "games.csv")
    )
    names = [row["name"] for row in (*summary["standings"], *summary["set_aside"])]
    assert [row["name"] for row in standings] == [f"'{n}" if n == MARKUP else n for n in names]
    wins = Counter(row["winner"] for row in played)
    assert [int(r["wins"]) for r in standings[:7]] == [wins[r["name"]] for r in standings[:7]]
    assert not [cell for row in standings + played for cell in row.values() if cell[:1] == "="]


def test_dask_gives_the_same_league_and_its_output_is_no_entry(result, folder):
    from distributed import Client, LocalCluster

    local = {
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "dashboard_address": None,
        "processes": False,
    }
    with LocalCluster(1, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        there = league(folder, 14, seats=3, house="random", workers=None, client=client)
    assert there.to_json() == result.to_json() and there.records == result.records


def test_a_bot_that_keeps_hanging_is_withdrawn_after_the_same_game(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "FEWEST_OVERRUNS", 2)
    hangs = suggesting("if view.turn > 6: time.sleep(99)", "import time")
    bots = [write(tmp_path, {"hangs.py": hangs}), "novice"]
    result = league(bots, 20, workers=2, time_limit=0.5, rules=clue.Rules(board=False))
    first, second, *rest = result.faults
    assert all(re.search("did not return within.*endless loop", f.reason) for f in (first, second))
    assert [fault.game for fault in rest] == list(range(second.game + 1, 20)) != []
    assert all("withdrawn" in f.reason and result.records[f.game].winner == "novice" for f in rest)


def test_when_nothing_loads_there_is_still_a_report(tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "LOADING_LIMIT", 0.5)
    write(tmp_path, {"bots/loop.py": bot(before="import time\nwhile True:\n    time.sleep(9)")})
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(main, "league bots --json --time-limit 0.1")
    summary = json.loads(done.stdout)
    assert done.exit_code == 1 and summary["standings"] == []
    assert "loop.py, line 3: It was still loading" in summary["set_aside"][0]["reason"]
    assert "still loading" in (tmp_path / "league-results/report.html").read_text("utf-8")


def test_the_table_is_printed_where_a_name_cannot_be_spelt(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"李.py": "("}))
    done = CliRunner(charset="cp1252").invoke(main, "league . --house novice --games 2")
    assert done.exit_code == 0 and "Set aside: \\u674e" in done.stdout


def test_a_lone_bot_gets_a_rival_and_never_runs_in_this_process(tmp_path, monkeypatch):
    mark = "import os, numpy; numpy.zeros(1); open(__file__ + str(os.getpid()), 'w').close()"
    monkeypatch.syspath_prepend(write(tmp_path, {"numpy.py": bot(before=mark)}))
    result = league(tmp_path, 2)
    assert {(r.name, r.house) for r in result.standings} == {("numpy", False), ("logician", True)}
    assert "the tables have 2 seats" in str(result) and sys.path[0] == str(tmp_path)
    processes = {path.name.removeprefix("numpy.py") for path in tmp_path.glob("numpy.py?*")}
    assert processes and str(os.getpid()) not in processes


def test_each_bot_has_its_own_streams_and_finds_its_own_data(tmp_path):
    wraps = "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); sys.stderr.close()"
    reads = "print(0); print(0, file=sys.stderr); assert open('n.txt').read() == N"
    plots = "import os, sys; assert os.environ['MPLBACKEND'] == 'Agg'"
    files = {"a.py": "exit()", "b.py": "input()", "c.py": bot(before=wraps)}
    for own in "de":
        before = f"{plots}; N = '{own}'; {reads}"
        files |= {f"{own}/bot.py": suggesting(reads, before), f"{own}/n.txt": own}
    result = league(write(tmp_path, files), 3)
    assert {row.name for row in result.standings} == {"c", "d/bot", "e/bot"} and not result.faults
    assert "Take out input()" in result.set_aside[1].reason


def test_an_interrupted_league_goes_on_unless_something_has_changed(tmp_path, monkeypatch):
    folder, add, added = write(tmp_path, {"ada.py": bot(), "bo.py": bot()}), Journal.add, []

    def run(stop_after=None, **options):
        def counting(journal, outcome):
            add(journal, outcome)
            added.append(outcome.number)
            if len(added) == stop_after:
                raise KeyboardInterrupt

        added.clear()
        monkeypatch.setattr(Journal, "add", counting)
        try:
            return league(folder, **{"seed": None, "out": folder} | options)
        except KeyboardInterrupt:
            return None

    assert not run(3)
    (journal,) = folder.glob(".league/*.jsonl")
    journal.write_bytes(journal.read_bytes()[:-20])
    assert not run(1, turn_cap=999) and added == [0]
    write(folder, {"bo.py": bot("n = 1")})
    assert not run(1) and added == [0]
    write(folder, {"bo.py": bot()})
    assert not run(2) and added == [2, 3]
    result = run()
    assert added == [4, 5, 6, 7] and not journal.exists()
    assert run(seed=result.seed).to_json() == result.to_json() and len(added) == 8


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal to a process group.")
def test_ctrl_c_stops_the_command_and_says_how_to_go_on(tmp_path):
    command = [sys.executable, "-m", "clue_widgets", "league", "novice", "novice", "--games=9000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        assert any(re.search(r" [1-9]\d*/9000", line) for line in process.stderr)
        os.killpg(process.pid, signal.SIGINT)
        output, errors = process.communicate()
    assert (process.returncode, output) == (130, "")
    assert "same command" in errors and "Traceback" not in errors
    (journal,) = tmp_path.glob("league-results/.league/*.jsonl")
    assert b'"failures":[]' in journal.read_bytes() and b"reason" not in journal.read_bytes()


def test_a_users_own_file_is_never_replaced(result, folder, tmp_path):
    edited = (folder / "results/standings.csv").read_text("utf-8") + "marks"
    written = (folder / "results/.league/written").read_text()
    write(tmp_path, {"standings.csv": edited, ".league/written": written})
    with pytest.raises(clue.ClueError, match=r"standings\.csv.*will not be replaced"):
        league(["novice"], out=tmp_path)
    assert (tmp_path / "standings.csv").read_text("utf-8") == edited


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ("nowhere", {}, 'no folder or file "nowhere"'),
        ("empty", {}, "no .py file or notebook"),
        ("all.zip", {}, "Unzip"),
        ([], {}, "no .py file or notebook"),
        (7, {}, "Give a folder"),
        ([int], {}, "is not a bot"),
        (["novice"] * 1001, {}, "takes 1,000 bots"),
        (["novice"] * 9, {"games": 10**6}, "games in all"),
        ("novice", {"games": 0}, "games"),
        ("novice", {"seats": 7}, "2 to 6"),
        ("novice", {"seats": "4"}, "seats"),
        ("novice", {"seed": -1}, "seed"),
        ("novice", {"house": "slueth"}, "did you mean sleuth"),
        ("novice", {"house": [3]}, "house bot"),
        ("novice", {"time_limit": 0}, "time limit"),
        ("novice", {"client": "cluster"}, "Client"),
        ("novice", {"out": 3}, "out"),
        ("novice", {"out": "all.zip"}, "Cannot make the folder"),
    ],
)
def test_bad_settings(bots, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"all.zip": "PK", "empty/notes.txt": "None yet"}))
    with pytest.raises(clue.ClueError, match=message):
        clue.league(bots, **options)
    assert not (tmp_path / "league-results").exists()
