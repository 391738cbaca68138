import re

import nbformat
import pytest

from clue_widgets.lessons import build
from clue_widgets.lessons.exercises import exercises_of
from clue_widgets.serve.notebooks import shipped
from tests.lessons.figures import unexplained, values_in
from tests.lessons.running import NAMES, kernel, read, value_of
from tests.lessons.timing import LIVE, core

WIDGET = "application/vnd.jupyter.widget-view+json"
VERDICT = re.compile(r"[✓✗○?] [A-Z][a-z ]+\.")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with kernel(tmp_path_factory.mktemp("course")) as run:
        yield run


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def verdicts(cells):
    """What each exercise's check said, by its label."""
    found = {}
    for cell in cells:
        if label := re.search(r'^check\("(.+?)"', cell.source, re.MULTILINE):
            found[label[1]] = VERDICT.match(value_of(cell)["text/plain"])[0]
    return found


def assert_clean(cells):
    """Each widget drew something, and nothing complained: `interact` shows an error and goes on."""
    widgets = [cell for cell in cells if LIVE.search(cell.source)]
    assert widgets
    for live in widgets:
        shown = {kind for output in live.outputs for kind in output.get("data", {})}
        assert ("image/png" if "@interact" in live.source else WIDGET) in shown
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []


def test_the_notebooks_are_what_their_sources_build():
    files = [*shipped().glob("lessons/*.ipynb"), *shipped().glob("solutions/*.ipynb")]
    found = {f"{file.parent.name}/{file.name}": file.read_text(encoding="utf-8") for file in files}
    assert len(found) == 20
    assert found == build.notebooks(), "Run python -m clue_widgets.lessons.build"


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_passes_every_check_and_bears_out_its_text(run, name):
    claims = f"list(map(float, claims.{name[3:]}(types.SimpleNamespace(**globals()))))"
    cells, figures = run(read("solutions", name), claims)
    assert verdicts(cells) == dict.fromkeys(exercises_of(int(name[:2])), "✓ Right.")
    assert_clean(cells)
    for cell in cells:
        if cell.cell_type == "code":
            figures += values_in("\n".join([cell.source, *map(text_of, cell.outputs)]))
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    # What stands in code type is an example of what to write, not a result.
    assert unexplained(re.sub(r"`.*?`", "", prose), figures) == []


@pytest.mark.parametrize("name", NAMES)
def test_an_untouched_student_copy_runs_to_the_end(run, name):
    cells, _ = run(read("lessons", name))
    assert verdicts(cells) == dict.fromkeys(exercises_of(int(name[:2])), "○ Not answered yet.")
    assert_clean(cells)


@pytest.mark.parametrize("name", ["02_logic", "07_markov_chains"])
def test_a_guess_reaches_its_comparison(run, name):
    notebook = read("lessons", name)
    notebook.cells = core(notebook.cells)
    guess, said = {
        "02_logic": ('"no"', "You guessed “No”, and the answer is “Conservatory”."),
        "07_markov_chains": ("1", "You guessed 1, and the answer is 1.43 turns."),
    }[name]
    for cell in notebook.cells:
        cell.source = cell.source.replace('my_guess = ""', f"my_guess = {guess}")
    cells, _ = run(notebook)
    (compared,) = (cell for cell in cells if "check_guess(" in cell.source)
    assert value_of(compared)["text/plain"].endswith(said)


def test_text_that_arrives_in_pieces_is_read_whole(run):
    source = "print('103,', end='', flush=True); print('488', end='', flush=True); print()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    (cell,), value = run(notebook, "print(flush=True) or [0.25]")
    assert (list(map(text_of, cell.outputs)), value) == (["103,488\n"], [0.25])


def test_the_marks_in_a_source_hide_the_answers():
    source = "# begin solution\nx = 1\n# end solution\nanswer = x  # solution\ncheck(answer)"
    assert build.for_students(source) == "answer = ...\ncheck(answer)"
    source = "def f():\n    # begin solution\n    return 1\n    # end solution\n\n\ncheck(f)"
    assert build.for_students(source) == "def f():\n    return ...\n\n\ncheck(f)"


def test_a_figure_that_nothing_computes_is_noticed():
    values = values_in("Fraction(211, 487) 1.4259 103,488")
    assert unexplained("211/487 is 43% or 43.3%, of 103,488. **3.1** 1.43 turns", values) == []
    wrong = ["1.42", "103,489", "212/487", "44%"]
    assert unexplained(" and ".join(wrong), values) == wrong
