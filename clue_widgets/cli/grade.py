"""`clue-widgets grade`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
from tqdm import tqdm

from ..files.spreadsheet import write_csv
from ..files.text import check_new, make_folder, write_bytes, write_text
from ..model.errors import ClueError
from ..model.names import listed
from .extras import require

if TYPE_CHECKING:
    from ..lessons.coursework.grading.marks import Outcome


@click.command()
@click.argument("assignment", type=click.Path(path_type=Path))
@click.argument("submissions", type=click.Path(path_type=Path))
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    default="grades.csv",
    show_default=True,
    help="A new file for the gradebook. The feedback, and the files to import, go beside it.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 3600),
    metavar="SECONDS",
    help="For each cell. A whole notebook gets four times as long.  [default: 20]",
)
def grade(assignment: Path, submissions: Path, out: Path, time_limit: int | None) -> None:
    """Mark the notebooks in SUBMISSIONS, a folder or a zip. ASSIGNMENT is assign's folder.

    This runs your students' code on this machine, as you. It is not a sandbox: that code can read
    and change your files, the key among them, and use the network.
    """
    require("otter", "grade", "Grading needs otter-grader")
    require("psutil", "grade", "Grading needs psutil")
    from ..lessons.coursework.grading import feedback, gradebooks, grades
    from ..lessons.coursework.grading.recorder import CELL_SECONDS
    from ..lessons.coursework.grading.running import run_all
    from ..lessons.coursework.grading.submissions import read_submissions
    from ..lessons.coursework.handout import variable
    from ..lessons.coursework.key import load_key

    if out.suffix.lower() != ".csv":
        raise click.UsageError("Give --out a name that ends in .csv.")
    moodle, canvas, pages, upload = (
        out.with_name(f"{out.stem}-{ending}")
        for ending in ("moodle.csv", "canvas.csv", "feedback", "feedback.zip")
    )
    for path in (out, moodle, canvas, pages, upload):
        check_new(path)
    key, files = load_key(assignment), read_submissions(submissions)
    make_folder(out.parent)

    def run(notebooks: list[list[str]]) -> Iterable[tuple[int, "Outcome"]]:
        outcomes = run_all(notebooks, list(map(variable, key.points)), time_limit or CELL_SECONDS)
        return tqdm(outcomes, total=len(notebooks), unit="notebook", disable=None)

    rows = grades.grade_all(key, files, run)
    write_csv(out, gradebooks.full(key, rows))
    write_csv(moodle, gradebooks.for_moodle(key, rows))
    write_csv(canvas, gradebooks.for_canvas(key, rows))
    make_folder(pages)
    for row in rows:
        if row.handout:
            page = feedback.page(key, row.handout, row)
            write_text(pages / feedback.page_name(row.handout), page, ClueError)
    if zipped := feedback.upload(key, rows):
        write_bytes(upload, zipped, ClueError)

    counts = Counter(status for row in rows for status in row.status.split(", "))
    marked = sum(bool(row.marks) for row in rows)
    unusual = listed(f"{count} {status}" for status, count in counts.items() if status != "graded")
    click.echo(f"Marked {marked:,} of {len(key.handouts):,} students. The gradebook is {out}.")
    if unusual:
        click.echo(f"Read its notes on these: {unusual}.")
    if not marked:
        click.echo(f"Nothing could be marked. Is {submissions} the download for {assignment}?")
        return
    click.echo(f"To import it, use {moodle} or {canvas}.")
    click.echo(f"Feedback is in {pages}" + (f", and to upload in {upload}." if zipped else "."))
