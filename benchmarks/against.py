"""Compares odds and advice with another commit's, and on 30 cards with Ganak too.

    python benchmarks/against.py COMMIT [--timeout SECONDS] [--no-ganak]

The two versions take turns on each position, and must give the same results. Times are CPU time.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from checkout import checkout
from odds import POSITIONS, ganak_seconds, report
from positions import positions
from timer import TASKS

from clue_widgets.deduce import Notes

HERE = Path(__file__).parent
GANAK_EVERY = 5
"""Ganak is given one in this many of the 30-card positions."""


@contextmanager
def timer(folder):
    """A function that runs a task with the package in this folder."""
    command, env = [sys.executable, HERE / "timer.py"], os.environ | {"PYTHONPATH": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as process:

        def run(task, text):
            print(json.dumps([task, text]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


def same(old, new):
    """Whether two results agree, in order too, and floats to within rounding."""
    if isinstance(old, dict):
        return list(old) == list(new) and all(map(same, old.values(), new.values()))
    return math.isclose(old, new, abs_tol=1e-12) if isinstance(old, float) else old == new


def standard_deck(old, new):
    texts = [json.loads(line)["notes"] for line in POSITIONS.read_text().splitlines()]
    games = positions(edition="standard", variants=["usual rules"], tables=range(3, 7), every=5)
    texts += [position.text for position in games]
    print(f"{'standard deck, time against the commit':<46}{'median':>10}{'in all':>10}")
    for task in list(TASKS)[:-1]:
        chosen = [text for text in texts if "advice" not in task or Notes.parse(text).me]
        old(task, chosen[0]), new(task, chosen[0])
        pairs = []
        for text in chosen:
            (before, expected), (after, found) = old(task, text), new(task, text)
            if not same(expected, found):
                raise SystemExit(f"The versions differ on {task}:\n{text}")
            pairs.append((before, after))
        median = statistics.median(after / before for before, after in pairs)
        before, after = map(sum, zip(*pairs, strict=True))
        print(f"{f'{task} ({len(pairs)})':<46}{median:10.2f}{after / before:10.2f}")


def thirty_cards(old, new, timeout):
    """The openings of 8 to 10 players, which are the hardest to count."""
    games = positions(variants=["usual rules"], tables=range(8, 11), every=5)
    texts = [position.text for position in games if position.suggestions <= 12]
    refused = sum(old("whole table", text)[1] is None for text in texts)
    ours, lifted = [], []
    for text in texts:
        (before, expected), (after, found) = old("budget lifted", text), new("whole table", text)
        if expected != found:
            raise SystemExit(f"The versions count differently:\n{text}")
        lifted.append(before)
        ours.append(after)
    print(f"{'30 cards, milliseconds':<46}{'median':>10}{'95%':>10}{'worst':>10}")
    report(f"whole table ({len(texts)})", ours)
    compare(f"the commit, budget lifted ({refused} refused with it)", lifted, ours)
    if timeout:
        cases = [{"name": t, "notes": t, "deals": Notes.parse(t).odds().deals} for t in texts]
        times = [ganak_seconds(case, timeout) for case in cases[::GANAK_EVERY]]
        label = f"Ganak, total only ({times.count(None)} of {len(times)} timed out)"
        compare(label, [took or timeout for took in times], ours[::GANAK_EVERY])


def compare(label, theirs, ours):
    report(label, theirs)
    ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
    print(
        f"  its time over ours: {sum(theirs) / sum(ours):.1f} in all, median "
        f"{statistics.median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit")
    parser.add_argument("--timeout", type=float, default=3, help="seconds for Ganak, per position")
    parser.add_argument("--no-ganak", action="store_true")
    options = parser.parse_args()
    with checkout(options.commit) as folder, timer(folder) as old, timer(HERE.parent) as new:
        standard_deck(old, new)
        thirty_cards(old, new, None if options.no_ganak else options.timeout)


if __name__ == "__main__":
    main()
