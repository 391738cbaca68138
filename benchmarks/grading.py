"""Times `clue-widgets grade` on a class, against `otter run`, and tries fixed answers.

    python -m benchmarks.grading [--students 100] [--peer 20] [--draws 3000]

The download is a zip with Canvas's names. Of every fifty notebooks, one loops for ever, one ends
Python and one raises an error. The peer is otter's own command with the exported autograder, on
every core. It gets only sound notebooks. Times are by the clock.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from clue_widgets.contest.pools import cores
from clue_widgets.lessons import graded
from clue_widgets.lessons.assignments import LESSONS
from clue_widgets.lessons.coursework.parts import banks
from clue_widgets.lessons.coursework.variety import best_guess
from tests.coursework.support import SECRET, answered, assign, table

FAULTS = {10: "while True: pass", 20: "import os; os._exit(1)", 30: "1 / 0"}


def run(*words):
    subprocess.run([sys.executable, "-m", *map(str, words)], check=True, capture_output=True)


def time_grading(folder, students, peers):
    rows = (f"Student {n},{n},{1000 + n},Logic" for n in range(students))
    assign(folder, "\n".join(["Student,ID,SIS User ID,Section", *rows]))
    sound = []
    with zipfile.ZipFile(folder / "in.zip", "w") as download:
        for n in range(students):
            name, fault = f"lesson3-{1000 + n}.ipynb", FAULTS.get(n % 50)
            cells = {"c": fault} if fault else {}
            work = answered(folder / "week/students" / name, 1000 + n, **cells)
            download.writestr(f"student{n}_{n}_{9000 + n}_{name}", work)
            if not fault and len(sound) < peers:
                sound.append(folder / name)
                sound[-1].write_text(work, "utf-8")

    start = time.perf_counter()
    run("clue_widgets", "grade", folder / "week", folder / "in.zip", "--out", folder / "out.csv")
    ours = time.perf_counter() - start
    marks = Counter(
        (row["status"], row["score"]) for row in table((folder / "out.csv").read_text())
    )
    print(f"grade: {students} notebooks in {ours:.0f} s on {cores()} cores. {dict(marks)}")

    def peer(notebook):
        run("otter", "run", "-a", folder / "week/autograder.zip", "-o", folder, notebook)

    start = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(peer, sound))
    each = (time.perf_counter() - start) / len(sound)
    print(f"otter run: {each:.2f} s a notebook. grade takes {ours / students / each:.2f} of that.")


def try_fixed_answers(draws):
    for lesson in LESSONS:
        problems = [graded(lesson, student, secret=SECRET) for student in range(draws)]
        parts = banks(problems).values()
        shares = " ".join(f"{best_guess(each) / draws:.1%}" for each in parts)
        print(f"Lesson {lesson}: the best fixed answer passes {shares}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--peer", type=int, default=20)
    parser.add_argument("--draws", type=int, default=3000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        time_grading(Path(name), options.students, options.peer)
    try_fixed_answers(options.draws)
