"""The package under the Pyodide that the site ships, run by Node."""

import json
import shutil
from pathlib import Path

import cloudpickle
import pytest
import tqdm

from clue_widgets.site.gathering import usual_cache
from clue_widgets.site.runtime import Runtime
from tests.browser.servers import require
from tests.deduce.cases import DATA
from tests.site import figures

pytestmark = pytest.mark.xdist_group("pyodide")

REFERENCES = {
    name: figures.positions(DATA / name) for name in ("positions.jsonl", "thirty-cards.jsonl")
}
JOB = f"""
import json, random, sys, warnings
from pathlib import Path
warnings.simplefilter("error")
import numpy as np
import clue_widgets as clue
from clue_widgets import lessons
import figures
from figures import Chatty

Path("deep.json").write_bytes(b'{{"a":' + b"[" * 100_000)

def refusal(call):
    try:
        call()
    except clue.ClueError as error:
        return str(error)

found = {{name: list(map(figures.counts, figures.positions(name))) for name in {list(REFERENCES)}}}
found |= {{"bits": np.array(1).itemsize * 8, "seeded": figures.seeded()}}
choose, luck = Chatty.choose, random.getstate()
played = figures.contest()
found |= {{"tournament": played.to_csv(), "said": [repr(played), played._repr_html_()]}}
found["untouched"] = [Chatty.choose is choose, Chatty.games, luck == random.getstate()]
found["checks"] = [repr(clue.check_bot(bot)) for bot in (clue.Novice, Chatty)]
found["refusals"] = [
    refusal(lambda: clue.league(["novice", "logician"])),
    refusal(lambda: clue.Match.open("http://127.0.0.1:1")),
    refusal(lambda: lessons.graded(3, "1001", secret="autumn term")),
    refusal(lambda: clue.load("deep.json")),
]
print("\\n" + json.dumps(found))
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    require(shutil.which("npm"), "npm", "npm")
    runtime = Runtime.unpack(tmp_path_factory.mktemp("pyodide"), usual_cache(), print)
    for library in (cloudpickle, tqdm):
        shutil.copytree(
            Path(library.__file__).parent, runtime.folder / "libraries" / library.__name__
        )
    for file in (figures.__file__, *(DATA / name for name in REFERENCES)):
        shutil.copy(file, runtime.folder)
    return runtime.run(JOB)


@pytest.fixture(scope="module")
def found(printed):
    return json.loads(printed.splitlines()[-1])


def test_the_sixty_reference_counts_are_exact_with_32_bit_integers(found):
    wanted = [
        {key: each[key] for key in ("deals", "counts")} for each in REFERENCES["positions.jsonl"]
    ]
    assert (found["bits"], len(wanted)) == (32, 60)
    assert found["positions.jsonl"] == wanted


def test_the_thirty_card_counts_are_exact_there_and_here(found):
    """The file's counts come from dealing card by card in Python's integers, with no NumPy."""
    for position, there in zip(
        REFERENCES["thirty-cards.jsonl"], found["thirty-cards.jsonl"], strict=True
    ):
        assert there["deals"] == position["deals"]
        assert [[c, h, there["counts"][c][h]] for c, h, _ in position["cells"]] == position["cells"]
        assert there == figures.counts(position)


def test_a_seed_gives_the_same_game_puzzles_and_samples(found):
    assert found["seeded"] == figures.seeded()
    assert found["seeded"]["advice"][0] is False


def test_a_tournament_has_the_same_games_and_leaves_the_notebook_as_it_was(found, printed):
    here = figures.contest()
    assert found["tournament"] == here.to_csv()
    assert 0 < len(here.forfeits) < here.games
    assert found["untouched"] == [True, 0, True]
    assert "thinking" not in printed


def test_tournaments_and_checks_say_that_they_have_no_time_limit(found):
    assert all("no time limit" in text for text in found["said"] + found["checks"])
    assert "is ready" in found["checks"][0] and "SystemExit: tired" in found["checks"][1]
    assert "no time limit" not in repr(figures.contest())


def test_what_cannot_run_in_a_browser_is_refused(found):
    causes = ("league needs processes", "cannot call a server", "installed Python", "too deeply")
    assert [c for c, said in zip(causes, found["refusals"], strict=True) if c not in said] == []
