"""Runs notebooks in one real kernel, which forgets every name between them."""

from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from clue_widgets.lessons.build import SOURCES
from clue_widgets.serve.notebooks import shipped

ROOT = Path(__file__).parents[2]
NAMES = [source.stem for source in sorted(SOURCES.glob("*.md"))]


def read(folder, name):
    return nbformat.read(shipped() / folder / f"{name}.ipynb", as_version=4)


def value_of(cell):
    """The forms of a cell's value, whatever else it printed or showed."""
    (result,) = (output for output in cell.outputs if output.output_type == "execute_result")
    return result.data


@contextmanager
def kernel(folder):
    """Yields a function that runs a notebook, then an expression whose JSON value it returns."""
    # The kernel sends printed text on a timer, which can cut a line or a number in two.
    client = NotebookClient(
        nbformat.v4.new_notebook(), timeout=120, store_widget_state=False, coalesce_streams=True
    )
    # nbclient's stand-in for the Output widget writes to the socket that it is waiting on, and can
    # then sleep through the kernel's reply. Without it, what `interact` shows goes to the cell.
    client.widget_registry.clear()

    def run(notebook, expression="None"):
        last = (
            f"import IPython, sys, types; sys.path.append({str(ROOT)!r})\n"
            "from tests.lessons import claims\n"
            f"IPython.display.JSON([{expression}])"
        )
        cells = [nbformat.v4.new_code_cell("%reset -f"), *notebook.cells]
        client.nb = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(last)])
        client.reset_execution_trackers()
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)
        _, *cells, result = client.nb.cells
        return cells, value_of(result)["application/json"][0]

    with client.setup_kernel(cwd=str(folder)):
        yield run
