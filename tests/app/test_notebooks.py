import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from clue_widgets.serve.notebooks import shipped


@pytest.fixture(scope="module")
def walkthrough():
    notebook = nbformat.read(shipped() / "step_by_step.ipynb", as_version=4)
    return NotebookClient(notebook, store_widget_state=False).execute()


def test_the_walkthrough_runs_and_its_pictures_survive_nbconvert(walkthrough):
    html, _ = HTMLExporter().from_notebook_node(walkthrough)
    assert "The Kitchen is 12 steps away and you rolled 6" in html
    assert "White solved the case" in html
    assert html.count('alt="The mansion.') >= 3


def test_the_app_notebook_shows_one_widget():
    notebook = NotebookClient(nbformat.read(shipped() / "clue.ipynb", as_version=4)).execute()
    (output,) = notebook.cells[-1].outputs
    assert "application/vnd.jupyter.widget-view+json" in output.data
