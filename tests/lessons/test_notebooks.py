import re

import nbformat
import pytest

from clue_widgets.lessons import build
from clue_widgets.lessons.exercises import exercises_of
from clue_widgets.serve.notebooks import shipped
from tests.lessons.figures import unexplained, values_in
from tests.lessons.running import kernel, value_of

NAMES = [source.stem for source in sorted(build.SOURCES.glob("*.md"))]
WIDGET = "application/vnd.jupyter.widget-view+json"
VERDICT = re.compile(r"[✓✗○?] [A-Z][a-z ]+\.")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    with kernel(tmp_path_factory.mktemp("course")) as run:
        yield run


def read(folder, name):
    return nbformat.read(shipped() / folder / f"{name}.ipynb", as_version=4)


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
    """The widget drew something, and nothing complained: `interact` shows an error and goes on."""
    (live,) = (
        cell for cell in cells if re.search(r"^(@interact|clue\.real_table)", cell.source, re.M)
    )
    shown = {kind for output in live.outputs for kind in output.get("data", {})}
    assert ("image/png" if "@interact" in live.source else WIDGET) in shown
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []


def test_the_notebooks_are_what_their_sources_build():
    files = [*shipped().glob("lessons/*.ipynb"), *shipped().glob("solutions/*.ipynb")]
    found = {f"{file.parent.name}/{file.name}": file.read_text(encoding="utf-8") for file in files}
    assert len(found) == 16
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


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_has_its_parts_and_no_trace_of_its_answers(name):
    cells, lesson = read("lessons", name).cells, int(name[:2])
    text = "\n".join(cell.source for cell in cells)
    for part in ["**Objective.**", "## Guess first", "by hand", f"homework({lesson}, "]:
        assert part.casefold() in text.casefold() or (part == "by hand" and "On paper" in text)
    assert re.findall(r"\*\*(\d\.\d)\*\*", text) == list(exercises_of(lesson))
    assert 4 <= len(exercises_of(lesson)) <= 6
    assert not re.search(r"# (begin |end )?solution|\*\*Solution", text)
    assert set(re.findall(r"^answer = (.*)", text, re.MULTILINE)) == {"..."}
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    assert max(len(cell.source.splitlines()) for cell in code) <= 14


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
