"""Notebooks run by the real otter-grader: through `grade`, and as Gradescope would."""

import json
import subprocess
import sys
import zipfile

import psutil

from tests.coursework.support import EXAMPLE, answered, assign, command, table


def test_no_notebook_stops_the_rest(tmp_path):
    left = tmp_path / "pid"
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    cells = {
        1: {
            "a": "print(1 / 0)",
            "b": "exit()",
            "c": "while True: print('again')",
            "d": "answer_d = [0.5]",
        },
        2: {"c": "import os; os._exit(1)"},
        3: {
            "b": f"import subprocess, sys\nopen({str(left)!r}, 'w').write(str({sleeper}.pid))\n"
            "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
        },
    }
    assign(tmp_path, "1\n2\n3\n4")
    (folder := tmp_path / "in").mkdir()
    for student, changes in cells.items():
        name = f"lesson3-{student}.ipynb"
        (folder / name).write_text(
            answered(tmp_path / "week/students" / name, student, **changes), "utf-8"
        )
    out = tmp_path / "marks/grades.csv"
    result = command("grade", tmp_path / "week", folder, "--out", out, "--time-limit", 3)
    assert "Marked 3 of 4" in result.output

    rows = table(out.read_text("utf-8"))
    assert [(row["status"], row["score"]) for row in rows] == [
        *[("crashed, timed out", "1"), ("crashed", "2"), ("timed out", "1"), ("missing", "")]
    ]
    assert all(word in rows[0]["notes"] for word in ("ZeroDivision", "SystemExit", "endless loop"))
    assert '"import os; os._exit(1)" ended Python' in rows[1]["notes"]
    assert "12 s were up" in rows[2]["notes"]
    assert "Cannot read" in (out.parent / "grades-feedback/lesson3-1.html").read_text("utf-8")
    assert len(list((out.parent / "grades-feedback").iterdir())) == 4
    pid = int(left.read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_gradescope_marks_a_lecturers_problem_and_shows_only_its_form(tmp_path):
    (tmp_path / "mine.py").write_text(EXAMPLE)
    assign(tmp_path, "Name,ID\nAda Ng,1001\nBo Li,1002", "--problem", tmp_path / "mine.py")
    exec(EXAMPLE, mine := {})
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "week/autograder.zip") as archive:
        archive.extractall(root / "source")
    assert {"setup.sh", "run_autograder"} < {path.name for path in (root / "source").iterdir()}
    assert "msgspec" in (root / "source/environment.yml").read_text()
    for name in ("submission", "results"):
        (root / name).mkdir()
    (root / "submission_metadata.json").write_text(json.dumps({"users": [{"sid": "1001"}]}))
    peek = "import os; assert not os.path.exists('../source/key.json')"
    peek += "; os.chdir('..'); answer_a = open = 1"
    work = answered(tmp_path / "week/students/no_rooms-1001.ipynb", 1001, mine["no_rooms"], a=peek)
    (root / "submission/work.ipynb").write_text(work, "utf-8")

    # Gradescope's run_otter.py, for a root other than /autograder.
    script = f"from otter.run.run_autograder import main; main({str(root)!r})"
    subprocess.run([sys.executable, "-c", script], cwd=root / "source", check=True)
    results = json.loads((root / "results/results.json").read_text())
    public, *parts = results["tests"]
    assert [(each["score"], each["max_score"]) for each in parts] == [(0, 1), (2, 2)]
    assert all(p["visibility"] == "after_published" and "Answer: " in p["output"] for p in parts)
    assert public["status"] == "passed" and "right" not in public["output"].lower()
    assert "AssertionError" not in results["output"]
