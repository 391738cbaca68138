import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from clue_widgets import Edition
from clue_widgets.cli.solve import solve
from tests.deduce.cases import POSITIONS, TYPED

CLEAN = str(TYPED / "clean.txt")


def run(*arguments, **options):
    return CliRunner().invoke(solve, arguments, **options)


def test_json_from_standard_input_matches_the_reference():
    position = POSITIONS[10]
    result = run("-", "--json", "--refuter", "random", input=position["notes"].encode("utf-16"))
    answer = json.loads(result.output)
    assert (answer["deals"], answer["counts"]) == (position["deals"], position["counts"])
    assert answer["random_refuter"]["Plum"] == pytest.approx(position["random_refuter"]["Plum"])


def test_the_sheet_a_proof_and_the_formula():
    assert "10,636 deals fit" in run(CLEAN).output
    assert "at random" in " ".join(run(CLEAN, "--refuter", "random").output.split())
    proof = run(CLEAN, "--why", "dagger").output
    assert proof.startswith("Cy has the Knife.")
    assert "turn 1, line 6: Ann suggests" in proof
    assert run(CLEAN, "--why", "Knife", "--holder", "di").output.startswith("Di does not have")
    assert "The chance that Peacock is in the envelope" in run(CLEAN, "--why", "Peacock").output
    assert "c 1 = Ann has Scarlet" in run(CLEAN, "--dimacs").output
    assert run(CLEAN, "--json", "--dimacs").exit_code == 2


def test_an_edition_supplies_the_cards(tmp_path):
    notes = "players: Ann, Bo, Cy\nBo has Hatpin\n"
    edition, file = tmp_path / "ours.toml", tmp_path / "notes.txt"
    edition.write_text(Edition.named("manor").text.replace("Poker", "Spade"))
    file.write_text(notes)
    assert "Poker" in run("-", "--edition", "manor", input=notes).output
    assert "Spade" in run(str(file), "--edition", str(edition)).output
    assert "did you mean manor" in run(str(file), "--edition", "manner").output


@pytest.mark.parametrize("name", ["refused-conflict.txt", "missing.txt"])
def test_a_refusal_is_one_line_and_no_traceback(name):
    command = [sys.executable, "-m", "clue_widgets", "solve", str(TYPED / name)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
