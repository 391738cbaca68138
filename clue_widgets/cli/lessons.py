"""`clue-widgets lessons`."""

from pathlib import Path

import click

from ..files.spreadsheet import write_csv
from ..files.text import check_new
from ..serve.notebooks import copy_out, shipped
from .class_lists import class_list_options
from .lab import report


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), required=False)
@click.option("--solutions", is_flag=True, help="Also copy the solutions, to DIR/solutions.")
@click.option(
    "--key",
    "class_list",
    metavar="CLASS_LIST",
    help="Make the homework's answer key, as CSV, for the students in a text, CSV, .xlsx or "
    ".ods file.",
)
@click.option(
    "--lesson",
    type=int,
    multiple=True,
    help="A lesson for the key. Repeat it for several.  [default: 1 to 8]",
)
@class_list_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="A new file for the key.  [default: standard output]",
)
def lessons(
    folder: Path | None,
    solutions: bool,
    class_list: str | None,
    lesson: tuple[int, ...],
    column: tuple[str, ...],
    encoding: str | None,
    worksheet: str | None,
    out: Path | None,
) -> None:
    """Copy the course's notebooks to DIR, or make a homework key.

    Files that are already there are never overwritten.
    """
    if class_list is not None:
        if folder is not None or solutions:
            raise click.UsageError("Make the key on its own, without DIR. --out names its file.")
        _make_key(class_list, lesson, column, encoding, worksheet, out)
    elif lesson or column or (encoding, worksheet, out) != (None, None, None):
        raise click.UsageError(
            "--lesson, --column, --encoding, --worksheet and --out go with --key CLASS_LIST."
        )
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


def _make_key(
    path: str,
    chosen: tuple[int, ...],
    columns: tuple[str, ...],
    encoding: str | None,
    worksheet: str | None,
    out: Path | None,
) -> None:
    from ..lessons.key import USUAL_LESSONS, answer_key
    from ..lessons.roster import load_class_list

    if out is not None:
        check_new(out)
    class_list = load_class_list(path, columns, encoding, worksheet)
    key = answer_key(class_list.students, chosen or USUAL_LESSONS)
    if out is None:
        click.echo(key.encode(), nl=False)
    else:
        write_csv(out, key)
    click.echo(class_list.report, err=True)
