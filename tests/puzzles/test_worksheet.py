"""The real typesetter, and what a reader of its PDF finds."""

import re
from itertools import islice

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.puzzles import worksheet
from clue_widgets.puzzles.wording import clue_text


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["worksheet", *map(str, words)])


def squeezed(text):
    return "".join(str(text).split())


def pages(path):
    return [squeezed(page.extract_text()) for page in PdfReader(path).pages]


def size(path):
    return tuple(round(side) for side in PdfReader(path).pages[0].mediabox[2:])


def test_a_different_page_for_each_student_and_a_key(run, tmp_path):
    assert run("--level", 2, "--count", 4, "--seed", 7, "--out", "sheet.pdf").exit_code == 0
    sheets, key = pages("sheet.pdf"), "".join(pages("sheet-key.pdf"))
    seeds = re.findall(r" (\d{6,})$", PdfReader("sheet-key.pdf").pages[0].extract_text(), re.M)
    puzzles = [clue.puzzle(2, int(seed)) for seed in seeds]
    assert (len(sheets), len(set(puzzles)), size("sheet.pdf")) == (4, 4, (595, 842))
    for page, puzzle in zip(sheets, puzzles, strict=True):
        notes = puzzle.notes
        assert all(squeezed(clue_text(notes, entry)) in page for entry in notes.entries)
        assert all(squeezed("".join(kind)) in page for kind in notes.deck.kinds) and "Name" in page
        assert str(puzzle.seed) not in page and "isintheenvelope" not in page
        assert squeezed(puzzle.solution) in key and squeezed(puzzle.proof.steps[0].text) in key
    assert f"?puzzle=2&seed={seeds[0]}" in key

    before = (tmp_path / "sheet-key.pdf").read_bytes()
    assert run("--level", 2, "--count", 4, "--seed", 7, "--out", "sheet.pdf").exit_code == 0
    assert "already there" in run("--count", 1, "--out", "sheet.pdf").output
    assert (tmp_path / "sheet-key.pdf").read_bytes() == before
    run("--level", 2, "--count", 4, "--seed", 8, "--out", "next.pdf")
    assert not any(seed in "".join(pages("next-key.pdf")) for seed in seeds)


def test_names_stay_text(run, tmp_path):
    names = ["Zoë Núñez", 'A #read("class.txt") *B* $x$', "C <d> @e \\ // f [g] `h`", "Иван = _П_"]
    (tmp_path / "class.txt").write_text("\n".join(names), "utf-8")
    done = run("--class", "class.txt", "--count", 5, "--paper", "Letter", "--seed", 1)
    assert "Read 4 students" in done.output and size("worksheet.pdf") == (612, 792)
    sheets, key = pages("worksheet.pdf"), "".join(pages("worksheet-key.pdf"))
    for name, page in zip([*names, "Name"], sheets, strict=True):
        assert squeezed(name) in page and squeezed(name) in key


def test_the_largest_puzzles_fit_on_their_pages(run, tmp_path):
    kinds = (
        f"{kind} = {[f'{kind[0].upper()}{n:02} with a very long card name' for n in range(12)]}"
        for kind in ("suspects", "weapons", "rooms")
    )
    (tmp_path / "big.toml").write_text("\n".join(['title = "Big"', *kinds]))
    done = run("--edition", "big.toml", "--players", 10, "--count", 2, "--paper=letter", "--seed=1")
    assert done.exit_code == 0, done.output
    assert [page.endswith("SuspectWeaponRoom") for page in pages("worksheet.pdf")] == [True, True]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--level", 5], "1<=x<=4"),
        (["--count", 1001], "1<=x<=1000"),
        (["--out", "sheet.png"], "ends in .pdf"),
        (["--out", "nowhere/sheet.pdf", "--count", 1], "Cannot write"),
        (["--column", "Name"], "go with --class"),
        (["--class", "missing.csv"], "Cannot read"),
        (["--class", "class.txt", "--count", 1], "2 students, too many for 1 page"),
        (["--class", "class.txt"], 'from the name "Bo '),
        (["--level", 3, "--players", 2], "Seat three or more"),
        (["--deck", "1x1x3", "--players", 2], "different puzzles"),
        (["--seed", -1], "A seed is"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(run, tmp_path, words, cause):
    (tmp_path / "class.txt").write_text("Ann\nBo \U00030edd", "utf-8")
    done = run(*words)
    assert done.exit_code and cause in done.output
    assert not list(tmp_path.glob("*.pdf"))


def test_a_seed_that_finds_no_puzzle_is_passed_over():
    outcomes = iter([1, None, 2])

    def make(_):
        return clue.puzzle(1, seed) if (seed := next(outcomes)) else clue.puzzle(2, players=2)

    assert [each.seed for each in islice(worksheet.different_puzzles(make, 0), 2)] == [1, 2]


def test_without_the_extra(run, monkeypatch):
    monkeypatch.setattr("clue_widgets.cli.extras.find_spec", lambda name: None)
    assert 'pip install ".[worksheet]"' in run().output
