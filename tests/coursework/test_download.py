"""Whose each file is, and what is written about it. test_otter.py has the notebooks run."""

import io
import re
import zipfile

import pytest

import clue_widgets as clue
from clue_widgets.lessons.coursework.grading import feedback, gradebooks
from clue_widgets.lessons.coursework.grading.grades import grade_all
from clue_widgets.lessons.coursework.grading.marks import Outcome
from clue_widgets.lessons.coursework.grading.submissions import read_submissions
from clue_widgets.lessons.coursework.key import load_key
from tests.coursework.support import answered, assign, command, table

CLASS = """\
Student,ID,SIS User ID,SIS Login ID,Section
"Núñez-Gil, José María",41,1001,jng,Logic
"Lee, Sam",42,1002,slee,Logic
"Lee, Sam",43,1003,slee2,Logic
"=Plum, <b>",44,1004,plum,Logic
"""
MOODLE = "José María Núñez-Gil_7_assignsubmission_file"
OWN = "lesson3-1001.ipynb"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_typed(notebooks):
    for number, code in enumerate(notebooks):
        yield number, Outcome(dict(re.findall(r"(answer_.) = (.*)", "\n".join(code))), [])


class Week:
    def __init__(self, folder):
        assign(folder, CLASS)
        self.folder, self.key = folder, load_key(folder / "week")

    def work(self, student=1001, **cells):
        return answered(self.folder / f"week/students/lesson3-{student}.ipynb", student, **cells)

    def results(self, files):
        (self.folder / "in.zip").write_bytes(zipped(files))
        return grade_all(self.key, read_submissions(self.folder / "in.zip"), as_typed)

    def rows(self, files):
        rows = table(gradebooks.full(self.key, self.results(files)))
        return [(r["student"], r["status"], r["score"]) for r in rows if r["status"] != "missing"]


@pytest.fixture
def week(tmp_path, without_extras):
    return Week(tmp_path)


@pytest.mark.parametrize(
    "prefix",
    [
        f"{MOODLE}/",
        f"{MOODLE}_/",
        f"{MOODLE}_",
        f"Week 3\\{MOODLE}\\",
        "Nu\u0301n\u0303ez-Gil Jose\u0301 Mari\u0301a_7_assignsubmission_file/",
        "núñezgiljosémaría_41_9001_",
        "submissions/married_LATE_41_9001_",
        "nunezgiljosemaria_9999_9001_",
    ],
)
def test_the_sender_owns_a_file(week, prefix):
    assert week.rows({prefix + OWN: week.work(b="answer_b = 0.5")}) == [("1001", "graded", "4")]
    assert week.rows({prefix + OWN: week.work(1002)}) == [("1001", "another's notebook", "0")]
    assert week.rows({prefix + "photo.jpg": b"\xff\xd8\0"}) == [("1001", "damaged", "")]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        (OWN, "graded"),
        ("x_41_9_lesson3-1001-2.ipynb", "graded"),
        (f"Participant_7_assignsubmission_file_{OWN}", "graded"),
        (f"anon_x7Qa2_9001_{OWN}", "renamed"),
        ("Untitled (1).ipynb", "renamed"),
        (f"{OWN}.txt", "renamed"),
        ("lesson3-1002.ipynb", "renamed"),
    ],
)
def test_without_a_known_sender_the_stamp_decides(week, name, status):
    assert week.rows({name: week.work()}) == [("1001", status, "5")]


def test_namesakes_are_told_apart_by_their_stamps(week):
    files = {
        f"Sam Lee_{n}_assignsubmission_file/hw.ipynb": week.work(n) for n in (1003, 1002, 1001)
    }
    assert week.rows(files) == [
        ("1002", "renamed", "5"),
        ("1003", "renamed", "5"),
        ("", "unmatched", ""),
    ]


def test_two_accounts_are_never_quietly_one_student(week):
    ours, theirs = week.work(a=""), week.work()
    files = {f"{MOODLE}/{OWN}": ours, f"A Newcomer_8_assignsubmission_file/{OWN}": theirs}
    assert week.rows(files) == [("1001", "graded", "4"), ("", "unmatched", "")]
    del files[f"{MOODLE}/{OWN}"]
    assert '"A Newcomer", is not on the list' in week.results(files)[0].notes
    files = {f"Sam Lee_{n}_assignsubmission_file/lesson3-1002.ipynb": week.work(1002) for n in "12"}
    assert week.rows(files) == [("1002", "disputed, doubled", "5")]
    assert feedback.upload(week.key, week.results(files)) is None


def test_a_student_may_zip_the_whole_folder(week):
    folder = {path.name: path.read_bytes() for path in week.folder.glob("week/students/*")}
    folder["lesson3-1004.ipynb"] = week.work(1004)
    assert week.rows({"plum_44_9_students.zip": zipped(folder)}) == [("1004", "graded", "5")]


def test_without_a_stamp_the_files_name_decides(week):
    bare = re.sub(r"clue-stamp-\w+", "", week.work())
    for name in ("hw_1001.ipynb", "jng/hw.ipynb", "José María Núñez Gil.ipynb"):
        assert week.rows({name: bare}) == [("1001", "renamed", "5")]
    assert week.rows({"hw.ipynb": bare}) == [("", "unmatched", "")]


def test_the_best_of_several_counts_and_every_file_is_named(week):
    files = {
        f"{MOODLE}/a.ipynb": week.work(a=""),
        f"{MOODLE}/{OWN}": week.work(),
        f"{MOODLE}/n.pdf": "%PDF",
    }
    clutter = {f"__MACOSX/._{OWN}": "", ".DS_Store": "", f".ipynb_checkpoints/{OWN}": week.work()}
    (row, *others) = table(gradebooks.full(week.key, week.results(files | clutter)))
    assert (row["status"], row["score"], len(others)) == ("doubled", "5", 3)
    assert '4 for "a.ipynb"' in row["notes"] and "n.pdf" in row["notes"]
    assert sorted(row["files"].split(" | ")) == sorted(files)


def test_a_notebook_is_the_same_however_it_was_saved(week):
    text = week.work().replace("\n", "\r\n")
    for data in (text.encode("utf-8-sig"), text.encode("utf-16"), text.encode("cp1252", "replace")):
        assert week.rows({OWN: data}) == [("1001", "graded", "5")]
    assert week.rows({f"{MOODLE}/my.zip": zipped({f"x/{OWN}": text})}) == [("1001", "graded", "5")]


def test_a_file_that_cannot_be_marked_has_its_cause(week):
    assign(week.folder, CLASS, out="resit", secret="quite another secret")
    causes = {
        "cut off": week.work()[:1500],
        "empty": "",
        "garbled": "[" * 100_000,
        "cut off or": '{"cells": [{"cell_type": "code", "source": 7}]}',
        "too large": " " * 20_000_001,
        "another assignment": (week.folder / "resit/students" / OWN).read_bytes(),
    }
    for cause, content in causes.items():
        result = week.results({OWN: content})[0]
        assert cause in result.notes and result.score is None
        assert "Answer" not in feedback.page(week.key, result.handout, result)
    assert "unzipped" in week.results({f"{MOODLE}/my.zip": zipped({OWN: "x"})[:40]})[0].notes


def test_each_system_gets_the_columns_and_rows_that_it_imports(week):
    results = week.results({OWN: week.work(e=""), "stray.txt": "?"})
    assert gradebooks.for_canvas(week.key, results).splitlines()[:4] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Graded problem 3",
        '"Points Possible","","","","",5',
        '"Núñez-Gil, José María","41","1001","jng","Logic",4',
        '"Lee, Sam","42","1002","slee","Logic",""',
    ]
    moodle = table(gradebooks.for_moodle(week.key, results))
    assert [(row["ID number"], row["Graded problem 3"]) for row in moodle] == [
        *[("1001", "4"), ("1002", ""), ("1003", ""), ("1004", "")]
    ]
    for write in (gradebooks.full, gradebooks.for_moodle, gradebooks.for_canvas):
        assert "\"'=Plum" in write(week.key, results)


def test_feedback_goes_back_to_its_sender_with_their_own_working(week):
    work = week.work(1004, a="answer_a = <script>", b="")
    results = week.results({"plum_44_9_x.ipynb": work, f"{MOODLE}/{OWN}": week.work()})
    with zipfile.ZipFile(io.BytesIO(feedback.upload(week.key, results))) as archive:
        assert archive.namelist() == [f"{MOODLE}/feedback.html", "plum_44_9_feedback.html"]
        page = archive.read("plum_44_9_feedback.html").decode()
    assert "3 of 5 points" in page and "gave no answer" in page
    assert "&lt;script&gt;" in page and "<script>" not in page and "<b>" not in page
    assert week.key.handouts[3].parts[2].working in page


def test_a_bad_command_is_refused_before_anything_runs(week, monkeypatch):
    folder, out = week.folder, ("--out", week.folder / "g.csv")
    assert 'pip install ".[grade]"' in command("grade", folder / "week", folder, *out).stderr
    monkeypatch.undo()
    assert "has no key.json" in command("grade", folder, folder, *out).stderr
    assert "not a whole zip" in command("grade", folder / "week", folder / "class.csv", *out).stderr
    with pytest.raises(clue.ClueError, match="No such file"):
        read_submissions(folder / "none.zip")
    assert "ends in .csv" in command("grade", folder / "week", folder, "--out", "g.xlsx").stderr
    (folder / "g-canvas.csv").write_text("edited")
    assert "already there" in command("grade", folder / "week", folder, *out).stderr
