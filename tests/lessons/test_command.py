import csv

import pytest
from click.testing import CliRunner

from clue_widgets.cli import main
from clue_widgets.lessons import answer_key, read_class_list

CLASS = ["Ada Lovelace", "José Núñez"]


def command(*arguments):
    return CliRunner().invoke(main, ["lessons", *map(str, arguments)])


def test_the_course_is_copied_out_and_edited_work_is_kept(tmp_path):
    assert command(tmp_path).exit_code == 0
    assert len(list(tmp_path.rglob("*"))) == 10
    (tmp_path / "01_counting.ipynb").write_text("my work")
    assert "Kept your" in command(tmp_path, "--solutions").output
    assert len(list(tmp_path.glob("solutions/*.ipynb"))) == 10
    (tmp_path / "solutions" / "03_bayes.ipynb").write_text("my notes")
    assert command(tmp_path, "--solutions").output.count("Kept your") == 2
    assert (tmp_path / "01_counting.ipynb").read_text() == "my work"
    assert (tmp_path / "solutions" / "03_bayes.ipynb").read_text() == "my notes"


def test_lab_copies_the_lessons_without_their_solutions(tmp_path, monkeypatch):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda arguments: None)
    assert CliRunner().invoke(main, ["lab", "--dir", str(tmp_path)]).exit_code == 0
    assert len(list(tmp_path.glob("lessons/*.ipynb"))) == 10
    assert not (tmp_path / "solutions").exists()


def test_the_key_goes_to_the_screen_or_to_a_new_file(tmp_path):
    path, out = tmp_path / "class.csv", tmp_path / "key.csv"
    path.write_text("\n".join(CLASS), encoding="utf-8")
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
        (["course", "--encoding", "cp1251"], "go with --key"),
        (["course", "--key", "class.csv"], "without DIR"),
    ],
)
def test_a_wrong_command_is_explained(arguments, cause):
    result = command(*arguments)
    assert result.exit_code and cause in result.output
