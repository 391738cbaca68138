"""Times exact odds, facts and proofs on the 60 reference positions, against Ganak.

    python benchmarks/odds.py [--timeout SECONDS] [--no-ganak]

Times are CPU time on one core. Every run starts from freshly parsed notes, so nothing is cached,
and every count is checked against the reference.
"""

import argparse
import json
import multiprocessing
import os
import platform
import statistics
import time
import tracemalloc
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

from clue_widgets.deduce import Notes

POSITIONS = Path(__file__).parents[1] / "tests" / "deduce" / "data" / "positions.jsonl"
REPEATS = 5


def table(notes, refuter=None):
    odds = notes.odds(refuter)
    cell = odds.probability if refuter else odds.count
    cards = [card for card in notes.deck.cards if card not in notes.face_up]
    return {card: {holder: cell(card, holder) for holder in notes.holders} for card in cards}


TASKS = {
    "whole table": table,
    'whole table, refuter="random"': lambda notes: table(notes, "random"),
    "ranked solutions": lambda notes: notes.odds().solutions,
    "certain facts": Notes.facts,
}


def seconds(task, text, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        notes = Notes.parse(text)
        start = time.process_time()
        task(notes)
        times.append(time.process_time() - start)
    return statistics.median(times)


def peak_megabytes(text):
    notes = Notes.parse(text)
    tracemalloc.start()
    table(notes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def count_with_ganak(cnf, pipe):
    import pyganak

    rows = [line.split() for line in cnf.splitlines() if not line.startswith("c")]
    start = time.process_time()
    counter = pyganak.Counter()
    counter.new_vars(int(rows[0][2]))
    counter.add_clauses([[int(literal) for literal in row[:-1]] for row in rows[1:]])
    pipe.send((counter.count(), time.process_time() - start))


def ganak_seconds(position, timeout):
    """Ganak's time for the total alone, or None if it runs out of time."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    cnf = Notes.parse(position["notes"]).dimacs()
    worker = multiprocessing.Process(target=count_with_ganak, args=(cnf, sender))
    worker.start()
    sender.close()
    answer = receiver.recv() if receiver.poll(timeout) else None
    worker.kill()
    worker.join()
    if answer and answer[0] != position["deals"]:
        raise SystemExit(f"Ganak counts {answer[0]} deals in {position['name']}.")
    return answer and answer[1]


def report(label, times):
    times = sorted(times)
    median, high = statistics.median(times), times[int(0.95 * (len(times) - 1))]
    print(f"{label:<46}{median * 1e3:10.2f}{high * 1e3:10.2f}{times[-1] * 1e3:10.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--timeout", type=float, default=10, help="seconds for Ganak, per position")
    parser.add_argument("--no-ganak", action="store_true")
    options = parser.parse_args()
    positions = [json.loads(line) for line in POSITIONS.read_text().splitlines()]
    for position in positions:
        if table(Notes.parse(position["notes"])) != position["counts"]:
            raise SystemExit(f"Wrong counts in {position['name']}.")
    texts = [position["notes"] for position in positions]
    groups = {
        "seated": [text for text in texts if Notes.parse(text).me],
        "spectator": [text for text in texts if not Notes.parse(text).me],
    }
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'milliseconds':<46}{'median':>10}{'95%':>10}{'worst':>10}")
    for name, task in TASKS.items():
        for group, members in groups.items():
            report(f"{name}, {group}", [seconds(task, text) for text in members])
    certain, uncertain = [], []
    for text in texts:
        notes = Notes.parse(text)
        cells = [(card, holder) for card in notes.deck.cards for holder in notes.holders]
        facts = notes.facts()
        # Open cells of one position share their counts, so the first is the one that takes time.
        for cell in [*facts, *[cell for cell in cells if cell not in facts][:1]]:
            took = seconds(lambda notes, cell=cell: notes.why(*cell), text, repeats=1)
            (certain if cell in facts else uncertain).append(took)
    report(f"proof, {len(certain):,} certain cells", certain)
    report("account of an open cell", uncertain)
    for group, members in groups.items():
        print(f"Peak memory for a table, {group}: {max(map(peak_megabytes, members)):.1f} MB")
    if options.no_ganak:
        return
    theirs = [ganak_seconds(position, options.timeout) for position in positions]
    capped = [options.timeout if took is None else took for took in theirs]
    ours = [seconds(table, text) for text in texts]
    report(f"Ganak, total only ({theirs.count(None)} timed out)", capped)
    report("whole table, all positions", ours)
    ratios = [slow / fast for slow, fast in zip(capped, ours, strict=True)]
    print(
        f"Times faster than Ganak: median {statistics.median(ratios):.0f}, least {min(ratios):.0f}"
    )


if __name__ == "__main__":
    main()
