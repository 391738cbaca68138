"""How long a class's league takes, and whether its intervals are honest.

python -m benchmarks.league speed
python -m benchmarks.league honesty
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.contest.simulated import honesty

BOTS, GAMES, SEATS, GOAL = 30, 200, 4, 180
ENTRY = """
import clue_widgets as clue


class MyBot(clue.Logician):
    def suggest(self, view, rooms, rng):
        suspect, weapon, room = super().suggest(view, rooms, rng)
        mine = [card for card in view.hand if card.kind == "weapon"]
        if mine and rng.random() < {bluffs}:
            weapon = rng.choice(mine)
        return suspect, weapon, room
"""
FIELDS = (
    # Bots, games for each, how far the best is above average in log strength, and leagues.
    (30, 200, 0.0, 300),
    (30, 200, 1.0, 300),
    (8, 40, 1.0, 600),
    (4, 200, 1.0, 600),
)
LUCK = {"none": 0.0, "by seat": 0.7, "by bot": -0.9}


def timed(folder, *arguments):
    """A command's JSON, its seconds on the clock, and its CPU seconds with its workers'."""
    command = [sys.executable, "-m", "clue_widgets", *arguments, "--seed=1", "--workers=2"]
    before, start = sum(os.times()[2:4]), time.perf_counter()
    done = subprocess.run([*command, "--json"], cwd=folder, capture_output=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - start, sum(os.times()[2:4]) - before


def speed():
    """The whole command, beside a tournament of as many games between four of the same files."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bots").mkdir()
        files = [f"bots/bot{number}.py" for number in range(BOTS)]
        for number, file in enumerate(files):
            Path(folder, file).write_text(ENTRY.format(bluffs=number / BOTS / 2))
        league, *ours = timed(folder, "league", "bots", f"--games={GAMES}")
        peer, *theirs = timed(folder, "tournament", *files[3::8], f"--games={league['games']}")
    assert [row["games"] for row in league["standings"]] == [GAMES] * BOTS
    assert not league["faults"] and not peer["forfeits"]
    print(f"{league['games']:,} games on two workers. The goal is {GOAL} s on the clock.")
    for name, (clock, cpu) in {"league": ours, "tournament": theirs}.items():
        print(f"{name:<11} {clock:6.1f} s on the clock {cpu:6.1f} CPU s")
    print(f"{'ratio':<11} {ours[0] / theirs[0]:6.2f} {ours[1] / theirs[1]:21.2f}")


def coverage():
    """Simulated leagues, whose true ratings are known."""
    print("bots  games  strengths  shared luck  intervals right  leagues with a false difference")
    for bots, games, reach, count in FIELDS:
        for name, shared in LUCK.items():
            right, wrong = honesty(np.linspace(-reach, reach, bots), games // SEATS, shared, count)
            field = f"{bots:4}  {games:5}  {'spread' if reach else 'equal':>9}"
            print(f"{field}  {name:>11}  {right:15.1%}  {wrong:6.1%} of {count}", flush=True)


if __name__ == "__main__":
    parts = {"speed": speed, "honesty": coverage}
    for part in sys.argv[1:] or parts:
        parts[part]()
