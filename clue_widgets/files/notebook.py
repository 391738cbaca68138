"""Reads the code out of a Jupyter notebook."""

import json

import msgspec

from ..model.errors import ClueError

LARGEST_NOTEBOOK = 20_000_000


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def code_cells(text: str) -> dict[int, str]:
    """The cells that hold any code, by their place among all the cells, from 1."""
    try:
        cells = msgspec.convert(json.loads(text), _Notebook).cells
    except (ValueError, RecursionError):
        raise ClueError("It is cut off or garbled. Save the notebook again from Jupyter.") from None
    return {
        number: code.encode(errors="replace").decode()
        for number, cell in enumerate(cells, 1)
        if cell.cell_type == "code" and (code := "".join(cell.source)).strip()
    }
