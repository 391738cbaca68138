import csv
import io
import json
import subprocess
import sys
import threading
from collections import Counter

import psutil
import pytest

import clue_widgets as clue
from clue_widgets.contest.pools import cores
from clue_widgets.contest.records import wilson
from tests.contest import faulty


def play(*bots, games=3, **options):
    bots = [*bots, *["novice"] * (3 - len(bots))]
    return clue.tournament(bots, games, **{"seed": 1, "workers": 1, "progress": False} | options)


def named(name):
    bot = clue.Novice()
    bot.name = name
    return bot


def busy_descendants():
    found = psutil.Process().children(recursive=True)
    return [process for process in found if "contest.worker" in " ".join(process.cmdline())]


@pytest.fixture(scope="module")
def result():
    return play("logician", "novice", clue.Novice, clue.Novice(), games=14, workers=2)


def test_wins_are_counted_by_name(result):
    assert result.games == 14
    assert result.wins == Counter(record.winner for record in result.records)
    novice = result.standings["Novice"]
    assert (novice.seats, novice.fair_share, novice.rate) == (3, 0.75, novice.wins / 14)
    assert novice.interval == wilson(novice.wins, 14)
    assert json.loads(result.to_json())["wins"] == result.wins


def test_each_deal_is_played_from_every_seat(result):
    for first in (0, 4, 8):
        records = result.records[first : first + 4]
        assert len({record.seed for record in records}) == 1
        assert sorted(record.seats.index("logician") for record in records) == [0, 1, 2, 3]
    assert len({record.seed for record in result.records}) == 4


def test_a_replay_is_the_game_that_its_seed_and_seats_give(result):
    for record in result.records[:5]:
        game, again = result.replay(record.number), clue.Game(4, record.seed, bots=record.seats)
        again.run()
        assert game.history == again.history
        assert (game.bots[game.winner].name, game.turn) == (record.winner, record.turns)
    with pytest.raises(clue.ClueError, match="0 to 13"):
        result.replay(14)


def test_wilson_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20)[1] == 1


def test_any_number_of_workers_gives_the_same_games():
    one, three = (play(faulty.Unsteady, games=9, workers=count) for count in (1, 3))
    assert one.records == three.records and not one.forfeits
    assert one.replay(8).history == three.replay(8).history
    assert play(faulty.Unsteady, games=9, seed=2).records != one.records


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (faulty.Raises, "In suggest(), line 13: KeyError: 'Rope'"),
        (faulty.Illegal, "Nobody has been asked to show a card"),
        (faulty.Hangs, "suggest() did not return within the time limit of 0.5 s"),
        (faulty.Exits, "SystemExit: bye"),
        (faulty.Dies, "exit code 3"),
        (faulty.Asks, "EOFError"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_tournament_goes_on(bot, reason):
    result = play(bot, games=2, time_limit=0.5 if bot is faulty.Hangs else 30)
    assert len(result.forfeits) == result.standings[bot.name].forfeits == 2
    for record in result.records:
        assert (record.forfeited_by, record.winner) == (bot.name, None)
        assert reason in record.reason
        game = result.replay(record.number)
        assert isinstance(game.bots[game.to_act], bot) and game.turn == record.turns
    assert reason in str(result)
    assert not busy_descendants()


def test_a_bot_that_cannot_be_created_forfeits():
    result = play(faulty.Unborn)
    assert {(r.forfeited_by, r.turns) for r in result.records} == {("Unborn", 0)}
    assert "no brain" in str(result)
    assert result.replay(0).history == ()


def test_the_turn_cap_ends_a_game_that_nobody_tries_to_win():
    result = play(clue.Bot, clue.Bot, clue.Bot, turn_cap=9)
    assert {(record.ending, record.turns) for record in result.records} == {("turn cap", 9)}
    assert result.wins == {"Bot": 0}
    assert "3 games reached the turn cap" in str(result)


def test_different_bots_never_share_a_name():
    other = named("novice")
    other.patience = 2
    assert set(play(other, games=1).wins) == {"novice", "novice 2"}


def test_names_are_only_text_in_every_output(tmp_path):
    result = play(named("=1+1;@x"), named("<b>$\\oops{$"), named("-é\x1b[2J"))
    assert "<b>" not in result._repr_html_() and "&lt;b&gt;" in result._repr_html_()
    assert "\x1b" not in str(result)
    assert result.plot()._repr_png_().startswith(b"\x89PNG")
    text = result.to_csv(tmp_path / "games.csv")
    assert (tmp_path / "games.csv").read_text("utf-8-sig") == text
    assert len(list(csv.DictReader(io.StringIO(text)))) == 3
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    with pytest.raises(clue.ClueError, match="Cannot write"):
        result.to_csv(tmp_path / "missing" / "games.csv")


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ("novice", {}, "List a bot for each seat"),
        (["novice"] * 7, {}, "2 to 6"),
        (["novice", "novice", "slueth"], {}, "did you mean sleuth"),
        (["novice", "novice", int], {}, "is not a bot"),
        (["novice", "novice", "nowhere.py:Bot"], {}, "no file"),
        (["novice"] * 3, {"games": 0}, "games"),
        (["novice"] * 3, {"workers": -1}, "workers"),
        (["novice"] * 3, {"seed": "x"}, "seed"),
        (["novice"] * 3, {"rules": "classic"}, "rules"),
        (["novice"] * 3, {"time_limit": float("nan")}, "time limit"),
        (["novice"] * 3, {"turn_cap": 2.5}, "turn cap"),
        (["novice"] * 3, {"client": "cluster"}, "Client"),
    ],
)
def test_bad_settings(bots, options, message):
    with pytest.raises(clue.ClueError, match=message):
        clue.tournament(bots, **options)


def test_a_bot_that_cannot_be_pickled():
    bot = clue.Novice()
    bot.lock = threading.Lock()
    with pytest.raises(clue.SetupError, match="cannot be sent"):
        play(bot)


CELL = """
import functools, multiprocessing, sys
import clue_widgets as clue

@functools.cache
def factorial(n):
    return n * factorial(n - 1) if n else 1

class Mine(clue.Novice):
    @functools.cached_property
    def six(self):
        return factorial(3)

    def show(self, view, cards, rng):
        return cards[self.six % len(cards)]

multiprocessing.set_start_method("spawn")
result = clue.tournament([Mine, "novice", "novice"], 6, seed=1, workers=2, progress=False)
print(sum(result.wins.values()), len(result.forfeits))
"""


def test_a_bot_from_a_cell_with_no_file_and_no_main_guard():
    assert subprocess.check_output([sys.executable, "-c", CELL], text=True).split() == ["6", "0"]


def test_a_dask_cluster_gives_the_same_games_and_survives_a_bot_that_hangs(result):
    from distributed import Client, LocalCluster

    cluster = LocalCluster(1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        hung = play(faulty.Hangs, games=2, workers=None, client=client, time_limit=0.5)
        assert [record.forfeited_by for record in hung.records] == ["Hangs"] * 2
        assert not busy_descendants()
        there = play("logician", *["novice"] * 3, games=14, workers=None, client=client)
    assert there.records == result.records


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "9000000 100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
    ],
)
def test_a_container_uses_only_its_share_of_the_cores(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr("os.sched_getaffinity", lambda _pid: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert cores(tmp_path) == expected
