import csv

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.lessons import answer_key, read_class_list
from clue_widgets.lessons.assignments import identity

CLASS = ["Ada Lovelace", "José Núñez"]


def command(*arguments):
    return CliRunner().invoke(main, ["lessons", *map(str, arguments)])


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return tmp_path / "class.csv"

    return save


def test_the_course_is_copied_out_and_edited_work_is_kept(tmp_path):
    assert command(tmp_path).exit_code == 0
    assert len(list(tmp_path.rglob("*"))) == 8
    (tmp_path / "01_counting.ipynb").write_text("my work")
    assert "Kept your" in command(tmp_path, "--solutions").output
    assert len(list(tmp_path.glob("solutions/*.ipynb"))) == 8
    (tmp_path / "solutions" / "03_bayes.ipynb").write_text("my notes")
    assert command(tmp_path, "--solutions").output.count("Kept your") == 2
    assert (tmp_path / "01_counting.ipynb").read_text() == "my work"
    assert (tmp_path / "solutions" / "03_bayes.ipynb").read_text() == "my notes"


def test_lab_copies_the_lessons_without_their_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda arguments: None)
    assert CliRunner().invoke(main, ["lab", "--dir", str(tmp_path)]).exit_code == 0
    assert len(list(tmp_path.glob("lessons/*.ipynb"))) == 8
    assert not (tmp_path / "solutions").exists()


def test_the_key_goes_to_the_screen_or_to_a_new_file(saved, tmp_path):
    path, out = saved("\n".join(CLASS)), tmp_path / "key.csv"
    assert command("--key", path).stdout == answer_key(CLASS)
    assert "2 students" in command("--key", path, "--out", out).stderr
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
    assert [row["student"] for row in rows] == CLASS * 8
    refused = command("--key", path, "--out", path)
    assert refused.exit_code == 1 and read_class_list(path) == CLASS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a folder"),
        (["--key", "no-such-list.csv"], "Cannot read"),
        (["--out", "key.csv"], "go with --key"),
        (["course", "--key", "class.csv"], "without DIR"),
    ],
)
def test_a_wrong_command_is_explained(arguments, cause):
    result = command(*arguments)
    assert result.exit_code and cause in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\r\nJosé Núñez\r\n",
        "# Tuesday\n\n1. Ada Lovelace\n2. José  Núñez ",
        "Lovelace, Ada\nNúñez, José\n",
        "Name\nLovelace, Ada\nNúñez, José\n",
        'Student,ID\n"Lovelace, Ada",7\n"Núñez, José",8\n,\n',
        "Maths 101;;\n\nID;Name;Email\n7;Ada Lovelace;a@example.org\n8;José Núñez;\n",
        "sep=;\nSurname;Name\nLovelace;Ada\nNúñez;José\n",
        "Last name\tFirst name\tID number\nLovelace\tAda\t7\nNúñez\tJosé\t8\n",
        "First name, Full name\nAda, Ada Lovelace\nJosé, José Núñez\n",
        "Ada Lovelace,,\nJosé Núñez,,\n",
    ],
)
def test_a_class_list_is_read_as_people_save_it(saved, text, encoding):
    assert list(map(identity, read_class_list(saved(text, encoding)))) == list(map(identity, CLASS))


def test_numbers_are_kept_as_text_and_any_column_can_be_chosen(saved):
    path = saved("Name,Student ID,Badge\nAda,007,x1\nBo,12.0,x2\n")
    assert read_class_list(path, "student id") == read_class_list(path, 2) == ["007", "12"]
    assert read_class_list(path, "badge") == ["x1", "x2"]
    assert read_class_list(saved("7,Ada\n8,Bo\n"), 2) == ["Ada", "Bo"]
    assert read_class_list(saved("Student No.,Group\n7,A\n8,B\n")) == ["7", "8"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", None, "no students"),
        ("Name\n", None, "no students"),
        ("7,Ada\n8,Bo\n", None, "several columns"),
        ("Name,ID\nAda,7\n", "Badge", 'Choose "Name" or "ID"'),
        ("Name,ID\nAda,7\n,8\n", None, "Line 3: the student's cell is empty"),
        ("Name,ID\nLovelace, Ada,7\n", None, "Line 2 has more cells"),
        ("ID\n1.23457E+11\n", None, "rounded"),
        ("PK\3\4\0\0\0\0", None, "not a plain text file"),
    ],
)
def test_an_unclear_class_list_is_refused_with_the_cause(saved, text, column, cause):
    with pytest.raises(clue.ClueError, match=cause):
        read_class_list(saved(text), column)
