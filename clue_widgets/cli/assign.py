"""`clue-widgets assign`."""

from pathlib import Path

import click

from ..files.text import write_bytes
from ..model.errors import ClueError
from ..model.names import counted
from .class_lists import class_list_options
from .extras import is_installed
from .problems import chosen, problem_options


@click.command()
@problem_options
@click.option(
    "--class",
    "class_list",
    required=True,
    metavar="FILE",
    help="The students, in a text, CSV, .xlsx or .ods file.",
)
@class_list_options
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    help="A new folder. Name the same one again to add students who join late.",
)
def assign(
    lesson: int | None,
    problem: str | None,
    secret_file: Path,
    class_list: str,
    column: tuple[str, ...],
    encoding: str | None,
    worksheet: str | None,
    out: Path,
) -> None:
    """Write a notebook for each student, with a graded problem of their own."""
    from ..lessons.coursework import assigning
    from ..lessons.roster import load_enrolments

    topic, secret = chosen(lesson, problem, secret_file)
    if secret_file.resolve() == Path(class_list).resolve():
        raise click.UsageError("--secret-file names the class list. The secret has its own file.")
    columns = column or assigning.columns_of(out)
    students, found = load_enrolments(class_list, columns, encoding, worksheet)
    click.echo(found.report, err=True)
    key, new, corrected = assigning.assign(topic, students, found.headings, secret, out)
    kept = f", beside {len(key.handouts) - new:,} from before" if new < len(key.handouts) else ""
    click.echo(f"Wrote {counted(new, 'notebook')} to {out / assigning.STUDENTS}{kept}.")
    click.echo(f"Hand out only those: the rest of {out} holds the answers.")
    if corrected:
        click.echo(f"Corrected the key for {counted(corrected, 'student')}.")
    if is_installed("otter"):
        from ..lessons.coursework.grading.gradescope import autograder

        write_bytes(out / "autograder.zip", autograder(key), ClueError)
        click.echo(f"For Gradescope, upload {out / 'autograder.zip'}.")
    else:
        click.echo('To grade, or for a Gradescope autograder, first run: pip install ".[grade]"')
