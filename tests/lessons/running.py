"""Runs notebooks in one real kernel, which forgets every name between them."""

import json
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@contextmanager
def kernel(folder):
    """Yields a function that runs a notebook, then an expression whose JSON value it returns."""
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=120, store_widget_state=False)
    # nbclient's stand-in for the Output widget writes to the socket that it is waiting on, and can
    # then sleep through the kernel's reply. Without it, what `interact` shows goes to the cell.
    client.widget_registry.clear()

    def run(notebook, expression="None"):
        last = (
            f"import json, sys, types; sys.path.append({str(ROOT)!r})\n"
            "from tests.lessons import claims\n"
            f"print(json.dumps({expression}))"
        )
        cells = [nbformat.v4.new_code_cell("%reset -f"), *notebook.cells]
        client.nb = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(last)])
        client.reset_execution_trackers()
        for index, cell in enumerate(client.nb.cells):
            client.execute_cell(cell, index)
        _, *cells, result = client.nb.cells
        return cells, json.loads(result.outputs[-1].text.splitlines()[-1])

    with client.setup_kernel(cwd=str(folder)):
        yield run
