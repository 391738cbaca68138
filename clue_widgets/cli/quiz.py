"""`clue-widgets quiz`."""

from pathlib import Path

import click

from ..files.text import check_new, write_bytes
from ..model.errors import ClueError
from ..model.names import counted
from .extras import require
from .problems import chosen, problem_options

_SUFFIXES = {"moodle": ".xml", "qti": ".zip", "canvas": ".zip"}


@click.command()
@problem_options
@click.option(
    "--variants",
    type=click.IntRange(1, 500),
    default=50,
    show_default=True,
    help="How many versions of each part.",
)
@click.option(
    "--format",
    "system",
    required=True,
    type=click.Choice(list(_SUFFIXES), False),
    help="Moodle XML, or a zip of QTI for Canvas: qti and canvas are the same.",
)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path, dir_okay=False), help="A new file."
)
def quiz(
    lesson: int | None,
    problem: str | None,
    secret_file: Path,
    variants: int,
    system: str,
    out: Path,
) -> None:
    """Write a bank of numeric questions with feedback, for Moodle or Canvas."""
    from ..lessons.coursework.quiz import canvas_qti, moodle_xml
    from ..lessons.coursework.variety import different_variants

    if system != "moodle":
        require("text2qti", "canvas", "A bank for Canvas needs text2qti")
    if out.suffix.lower() != _SUFFIXES[system]:
        raise click.UsageError(f"For {system}, give --out a name that ends in {_SUFFIXES[system]}.")
    check_new(out)
    topic, secret = chosen(lesson, problem, secret_file)
    problems = different_variants(topic, secret, variants)
    write = moodle_xml if system == "moodle" else canvas_qti
    write_bytes(out, write(topic.title, problems), ClueError)
    parts = counted(len(problems[0].parts), "part")
    click.echo(f"Wrote {counted(variants, 'variant')} of {parts} to {out}. It holds the answers.")
