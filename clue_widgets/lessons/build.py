"""Builds the student and solution notebooks from `source/`: `python -m clue_widgets.lessons.build`.

A source is a Jupytext Markdown file. Three marks say what the student's copy leaves out:

- `name = value  # solution` becomes `name = ...`.
- The lines from `# begin solution` to `# end solution` go. In a function, `return ...` is left.
- A text cell that starts with `**Solution.**` goes.
"""

import re
from pathlib import Path

import nbformat

from ..serve.notebooks import KERNEL, shipped

SOURCES = Path(__file__).with_name("source")

_ASSIGNMENT = re.compile(r"^( *\w+ = ).*  # solution$", re.MULTILINE)
_BLOCK = re.compile(r"^( *)# begin solution\n.*?# end solution$\n?", re.MULTILINE | re.DOTALL)
_MARKS = re.compile(r"  # solution$|^ *# (begin|end) solution$\n?", re.MULTILINE)
_EXPLANATION = "**Solution.**"


def for_students(code: str) -> str:
    """A code cell without its answers."""
    code = _BLOCK.sub(lambda block: f"{block[1]}return ...\n" if block[1] else "", code)
    return _ASSIGNMENT.sub(r"\1...", code).strip()


def editions(source: Path) -> dict[str, str]:
    """The text of a lesson's two notebooks, by their paths inside the notebooks folder."""
    import jupytext

    cells = jupytext.reads(source.read_text(encoding="utf-8"), "md").cells
    built = {}
    for folder, solved in (("lessons", False), ("solutions", True)):
        notebook = nbformat.v4.new_notebook(metadata=nbformat.from_dict(KERNEL))
        for number, cell in enumerate(cells):
            if cell.cell_type == "code":
                code = _MARKS.sub("", cell.source).strip() if solved else for_students(cell.source)
                if code:
                    notebook.cells.append(nbformat.v4.new_code_cell(code, id=f"cell-{number}"))
            elif solved or not cell.source.startswith(_EXPLANATION):
                notebook.cells.append(
                    nbformat.v4.new_markdown_cell(cell.source, id=f"cell-{number}")
                )
        built[f"{folder}/{source.stem}.ipynb"] = nbformat.writes(notebook) + "\n"
    return built


def notebooks() -> dict[str, str]:
    """Every notebook of the course, as it should be."""
    return {
        path: text
        for source in sorted(SOURCES.glob("*.md"))
        for path, text in editions(source).items()
    }


if __name__ == "__main__":
    for name, content in notebooks().items():
        target = shipped() / name
        target.parent.mkdir(exist_ok=True)
        target.write_text(content, encoding="utf-8", newline="\n")
