"""`clue-widgets lessons`."""

from pathlib import Path

import click

from ..model.errors import ClueError
from ..model.names import counted, listed, quoted
from ..model.spreadsheet import write_csv
from ..serve.notebooks import copy_out, shipped
from .lab import report


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), required=False)
@click.option("--solutions", is_flag=True, help="Also copy the solutions, to DIR/solutions.")
@click.option(
    "--key",
    "class_list",
    metavar="CLASS_LIST",
    help="Make the homework's answer key, as CSV, for the students in a text or CSV file.",
)
@click.option("--column", help="The class list's column of students: a heading or a position.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="A new file for the key.  [default: standard output]",
)
def lessons(
    folder: Path | None,
    solutions: bool,
    class_list: str | None,
    column: str | None,
    out: Path | None,
) -> None:
    """Copy the course's notebooks to DIR, or make a homework key.

    Files that are already there are never overwritten.
    """
    if class_list is not None:
        if folder is not None or solutions:
            raise click.UsageError("Make the key on its own, without DIR. --out names its file.")
        _make_key(class_list, column, out)
    elif column is not None or out is not None:
        raise click.UsageError("--column and --out go with --key CLASS_LIST.")
    elif folder is None:
        raise click.UsageError(
            "Name a folder for the notebooks, as in: clue-widgets lessons course"
        )
    else:
        outcomes = copy_out(sorted(shipped().glob("lessons/*.ipynb")), folder)
        if solutions:
            outcomes |= copy_out(sorted(shipped().glob("solutions/*.ipynb")), folder / "solutions")
        report(outcomes)
        click.echo(f"The course is in {folder}. Open it in JupyterLab.")


def _make_key(class_list: str, column: str | None, out: Path | None) -> None:
    from ..lessons import answer_key, read_class_list

    if out is not None and out.exists():
        raise ClueError(f"{out} is already there. Name another file, or delete that one.")
    students = read_class_list(class_list, column)
    key = answer_key(students)
    if out is None:
        click.echo(key.encode(), nl=False)
    else:
        write_csv(out, key)
    ends = listed(map(quoted, dict.fromkeys([students[0], students[-1]])), "to")
    click.echo(f"Made the key for {counted(len(students), 'student')}: {ends}.", err=True)
