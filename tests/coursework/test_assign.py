import json
import re
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbconvert.filters import markdown2html_mistune

import clue_widgets as clue
from clue_widgets.lessons import graded
from clue_widgets.lessons.coursework.key import load_key
from clue_widgets.lessons.coursework.markdown import paragraphs
from clue_widgets.lessons.roster import Enrolment
from tests.coursework.support import EXAMPLE, SECRET, assign, command

pytestmark = pytest.mark.usefixtures("without_extras")


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("lesson", range(1, 10))
def test_a_notebook_asks_every_part_and_holds_no_answer(tmp_path, lesson):
    assert assign(tmp_path, "1001\n1002", "--lesson", lesson).exit_code == 0
    text = (tmp_path / f"week/students/lesson{lesson}-1001.ipynb").read_text("utf-8")
    nbformat.validate(notebook := nbformat.reads(text, 4))
    shown = "\n".join(cell.source for cell in notebook.cells)
    problem = graded(lesson, 1001, secret=SECRET)
    assert all(line in shown for line in problem.story.splitlines())
    written = {float(n) for n in re.findall(r"\d+(?:\.\d+)?", text.replace(",", ""))}
    for part in problem.parts:
        assert f"{part.ask} {part.wanted}" in shown and part.working not in shown
        assert not any(map(part.check, written))
    assert not any(SECRET.encode() in data for data in files(tmp_path / "week").values())
    untouched = {}
    for cell in notebook.cells:
        exec(cell.source if cell.cell_type == "code" else "", untouched)
    assert untouched["answer_d"] is ...


@pytest.mark.parametrize(
    ("class_list", "record"),
    [
        (
            'Student,ID,SIS User ID,SIS Login ID,Section\n"Ng, Ada",41,007,ang,Logic',
            Enrolment("007", "Ng, Ada", "007", "", "ang", "Logic", "41"),
        ),
        (
            'Student,ID,SIS User ID,Section\n"Ng, Ada",41,,Logic',
            Enrolment("41", "Ng, Ada", section="Logic", canvas_id="41"),
        ),
        (
            "First name;Last name;ID number;Email address\nAda;Ng;;a@x.org",
            Enrolment("a@x.org", "Ada Ng", email="a@x.org"),
        ),
        (
            "Identifier,Full name,Email address\nParticipant 9,Ada Ng,a@x.org",
            Enrolment("a@x.org", "Ada Ng", email="a@x.org", moodle_id="9"),
        ),
        ("OrgDefinedId,Username\n#1001,#ang", Enrolment("1001", number="1001", login="ang")),
        ("Student,ID\nAda Ng,1001.0", Enrolment("1001", "Ada Ng", "1001")),
        ("Name,ID\nAda Ng,１００１", Enrolment("1001", "Ada Ng", "1001")),
        ("Name,ID,Login\nAda Ng,N/A,ang", Enrolment("ang", "Ada Ng", login="ang")),
        ("Ada Ng", Enrolment("Ada Ng", "Ada Ng")),
        ("s1001", Enrolment("s1001", number="s1001")),
    ],
)
def test_a_student_is_known_by_the_most_lasting_column(tmp_path, class_list, record):
    assert "Read 1 student" in assign(tmp_path, class_list).stderr
    (handout,) = load_key(tmp_path / "week").handouts
    assert handout.student == record
    assert handout.problem.solution == graded(3, record.id, secret=SECRET).solution


def test_every_name_gets_a_file_of_its_own_inside_the_folder(tmp_path):
    names = ["Ann Lee", "ann-lee", "Ann/Lee", "../../x", "李明", "<b>*Bo*</b>", "😀", "é" * 200]
    assign(tmp_path, "\n".join(names))
    written = [path.name.casefold() for path in (tmp_path / "week/students").iterdir()]
    assert len(set(written)) == len(names) == len(list(tmp_path.rglob("*.ipynb")))
    assert "<b>" not in "".join(p.read_text("utf-8") for p in tmp_path.rglob("*.ipynb"))


@pytest.mark.parametrize(
    "text",
    ["<b>a</b> & *b* _c_ `d` [e](f) \\(g\\)", "# 1", "1. x", "2) x", "- x", "> $5, $6 ~~x~~"],
)
def test_text_stays_text_in_markdown(text):

    page = markdown2html_mistune(paragraphs(text))
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "span"}
    assert unescape(re.sub("<.*?>", "", page)).strip() == text


def test_a_late_joiner_changes_nothing_that_was_handed_out(tmp_path):
    assign(tmp_path, "1001\n1002")
    (tmp_path / "week/students/lesson3-1001.ipynb").write_text("with the lecturer's own note")
    before = files(tmp_path / "week/students")
    assert "1 notebook to" in assign(tmp_path, "1000\n1001").output
    assert files(tmp_path / "week/students").items() > before.items()
    assert [h.student.id for h in load_key(tmp_path / "week").handouts] == ["1001", "1002", "1000"]


@pytest.mark.parametrize(
    ("class_list", "options", "secret", "cause"),
    [
        ("Name,ID\nAda,1", (), "a resit's secret words", "another secret"),
        ("Name,ID\nAda,1", ("--lesson", 4), SECRET, "another problem"),
        ("Name,ID\nAda,1", ("--lesson", 3, "--column", "Name"), SECRET, 'by "ID"'),
        ("Name,ID\nAda,1\nBo,", (), SECRET, "Line 3: the student's cell is empty"),
        ("ID\ns 7\nS  7", (), SECRET, "on the list twice"),
        ("Name,ID\nAda,1", (), " ", "is empty"),
        ("Name,ID\nAda,1", ("--lesson", 0), SECRET, "1 to 9"),
        ("Name,ID\nAda,1", ("--column", "ID"), SECRET, "either --lesson"),
        ("Name,ID\nAda,1", ("--problem", "none.py"), SECRET, "no Python file"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(tmp_path, class_list, options, secret, cause):
    assign(tmp_path, "Name,ID\nAda,1")
    before = files(tmp_path / "week")
    result = assign(tmp_path, class_list, *options, secret=secret)
    assert result.exit_code and cause in result.stderr and files(tmp_path / "week") == before


def test_the_column_of_the_first_run_is_kept(tmp_path):
    for number in ("", "1001"):
        assign(tmp_path, f"Student,ID,SIS User ID\nAda Ng,41,{number}")
    (handout,) = load_key(tmp_path / "week").handouts
    assert (handout.student.id, handout.student.number) == ("41", "1001")


def test_a_corrected_answer_reaches_the_key(tmp_path):
    answers = []
    for source in (EXAMPLE.replace("without / hands", "1 - without / hands"), EXAMPLE):
        (tmp_path / "mine.py").write_text(source)
        said = assign(tmp_path, "1001", "--problem", tmp_path / "mine.py").output
        answers.append(load_key(tmp_path / "week").handouts[0].parts[1].answer)
    assert "Corrected the key for 1 student" in said and sum(answers) == pytest.approx(1)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    assert "other files" in assign(tmp_path, "1001", out=".").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_secret_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "class.txt").write_text("1001")
    (tmp_path / "s.txt").write_bytes("été à Paris\r\n".encode(encoding))
    lists = ("--class", tmp_path / "class.txt", "--secret-file", tmp_path / "s.txt")
    assert "guessed" in command("assign", "--lesson", 3, *lists, "--out", tmp_path / "w").stderr
    assert load_key(tmp_path / "w").handouts[0].story == graded(3, 1001, secret="été à Paris").story


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("", "", ""),
        ("without / hands", "0.5", "passes part b for 100%"),
        ("size = draws", "size = 1 // 0 + draws", "mine.py failed at line 8: ZeroDivisionError"),
        ("size = draws", "import random; size = random.randint(1, 99) % 4 + draws", "from `draws`"),
        ("points=2", "points=size", "the same forms and points"),
        (
            "def no_rooms",
            "def other(draws): ...\ndef no_rooms",
            "mine.py:no_rooms or mine.py:other",
        ),
    ],
)
def test_a_lecturers_own_problem_is_tried_first(tmp_path, old, new, said):
    (tmp_path / "mine.py").write_text(EXAMPLE.replace(old, new))
    result = assign(tmp_path, "1001", "--problem", tmp_path / "mine.py")
    assert said in result.stderr and ("fixed answer" in result.stderr) == ("passes" in said)
    assert (tmp_path / "week/students/no_rooms-1001.ipynb").exists() == (new in ("", "0.5"))


def test_a_key_of_format_1_opens(tmp_path):
    """Never rewrite this file: lecturers hold others like it."""
    stored = (Path(__file__).parent / "key-format-1.json").read_text("utf-8")
    (tmp_path / "key.json").write_text(stored, "utf-8")
    (handout,) = load_key(tmp_path).handouts
    assert handout.student == Enrolment(
        "1001", "Plum, Professor", "1001", "", "pplum", "Logic", "41"
    )
    assert (
        handout.problem.parts[1].check(0.589)
        and "reverse" in handout.problem.parts[1].check(0.85).message
    )
    for text, cause in [(stored[:99], "damaged"), (json.dumps({"format": 2}), "Upgrade")]:
        (tmp_path / "key.json").write_text(text, "utf-8")
        with pytest.raises(clue.ClueError, match=cause):
            load_key(tmp_path)
