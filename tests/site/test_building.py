import gzip
import re
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from clue_widgets import ClueError
from clue_widgets.cli import main
from clue_widgets.site import gathering
from clue_widgets.site.build import write_site
from clue_widgets.site.gathering import gathered
from clue_widgets.site.pins import WHEELS, Pin
from tests.site.hosting import PATH, built_site

ROOT = Path(__file__).parents[2]
PIN = Pin("thing", "1.0", sha256(b"right").hexdigest())
NEEDS = [
    Requirement(line)
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
]


def refusal(*arguments):
    result = CliRunner().invoke(main, ["site", *map(str, arguments)])
    assert result.exit_code and isinstance(result.exception, SystemExit), result.output
    return result.output


@pytest.fixture
def registry(monkeypatch):
    """Stands in for pip, and answers with each of its items in turn."""
    answers = []

    def fetch(_command, folder, _failure):
        (folder / "thing.whl").write_bytes(answers.pop(0))

    monkeypatch.setattr(gathering, "output_of", fetch)
    return answers


def test_a_file_is_fetched_once_and_again_if_the_kept_one_is_damaged(registry, tmp_path):
    registry += [b"right", b"right"]
    assert [gathered(PIN, tmp_path, print) for _ in range(2)] == [b"right"] * 2
    assert len(registry) == 1
    next(tmp_path.iterdir()).write_bytes(b"rig")
    assert (gathered(PIN, tmp_path, print), registry) == (b"right", [])


def test_a_file_with_another_hash_is_neither_used_nor_kept(registry, tmp_path):
    registry.append(b"wrong")
    with pytest.raises(ClueError, match=f"not the thing 1.0 .* not {PIN.sha256}"):
        gathered(PIN, tmp_path, print)
    assert not list(tmp_path.iterdir())


def test_a_failure_to_fetch_is_told_in_the_programs_own_words(monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(ClueError, match=r"(?s)pip could not fetch thing 1\.0.*No matching"):
        gathered(PIN, tmp_path, print)


def test_a_missing_npm_is_named_and_nothing_is_written(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    said = refusal(tmp_path / "site", "--cache", tmp_path / "cache")
    assert "needs npm" in said and "Install Node.js" in said
    assert not (tmp_path / "site").exists()


def test_another_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("My class")
    assert "is another page" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My class"]


def test_a_new_build_deletes_the_last_ones_files_and_no_others(tmp_path):
    old, new = (f"clue-files/game.{digit * 16}.data" for digit in "ab")
    write_site(tmp_path, {old: b"1", "index.html": b"1", "CNAME": b"", "clue-files/mine.txt": b""})
    write_site(tmp_path, {new: b"2", "index.html": b"2"})
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {new, "index.html", "CNAME", "clue-files/mine.txt"}


@pytest.mark.xdist_group("pyodide")
def test_the_site_has_the_licences_and_nothing_of_this_machine(tmp_path_factory):
    folder = built_site(tmp_path_factory) / PATH
    notice = (folder / "clue-licences.txt").read_text("utf-8")
    assert all(f"== {name} " in notice for name in ("clue-widgets", *(pin.name for pin in WHEELS)))
    assert "\nNone" not in notice
    game = gzip.decompress(next(folder.glob("clue-files/game.*")).read_bytes())
    assert b"clue_widgets/rules/engine.pyc" in game and str(ROOT).encode() not in game


def test_the_pinned_wheels_are_versions_that_the_package_allows():
    allowed = {need.name: need.specifier for need in NEEDS}
    assert all(pin.version in allowed[pin.name] for pin in WHEELS)


def test_jupyterlite_is_asked_for_nothing_that_needs_a_server():
    def needed(platform):
        where = {"sys_platform": platform}
        return {need.name for need in NEEDS if not need.marker or need.marker.evaluate(where)}

    assert needed("linux") == needed("win32") == {need.name for need in NEEDS}
    assert needed("emscripten") == {
        *("anywidget", "charset-normalizer", "click", "cloudpickle", "ipycanvas", "ipywidgets"),
        *("matplotlib", "msgspec", "numpy", "python-calamine", "python-sat", "segno", "tqdm"),
        "traitlets",
    }


def test_the_workflow_publishes_the_folder_that_it_builds():
    workflow = (ROOT / ".github/workflows/pages.yml").read_text()
    command, folder = re.search(r"run: clue-widgets (\w+) (\S+)", workflow).groups()
    assert command in main.commands and f"path: {folder}\n" in workflow
