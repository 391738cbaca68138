"""`clue-widgets worksheet`."""

from functools import partial
from itertools import islice
from pathlib import Path

import click
from tqdm import tqdm

from ..files.text import check_new, write_bytes
from ..model.cards import Deck
from ..model.edition import Edition
from ..model.errors import ClueError
from ..model.names import counted
from ..model.seeds import checked_seed, fresh_seed
from ..puzzles import puzzle
from ..puzzles.levels import LEVELS
from ..puzzles.worksheet import MOST_SHEETS, PAPERS, different_puzzles, typeset
from ..screens.deal import deck_sizes
from .class_lists import class_list_options
from .editions import edition_option
from .extras import require

_USUAL_COUNT = 30


@click.command()
@click.option(
    "--level",
    type=click.IntRange(1, len(LEVELS)),
    default=1,
    show_default=True,
    help=f"{'; '.join(f'{level} {needs}' for level, needs in LEVELS.items())}.",
)
@click.option(
    "--count",
    type=click.IntRange(1, MOST_SHEETS),
    help=f"How many pages.  [default: one for each student, or else {_USUAL_COUNT}]",
)
@click.option("--seed", type=int, help="The same seed gives the same pages.  [default: a new one]")
@click.option(
    "--out",
    type=click.Path(path_type=Path, dir_okay=False),
    default="worksheet.pdf",
    show_default=True,
    help='A new PDF file. The key goes beside it, with "-key" added to its name.',
)
@click.option(
    "--class",
    "class_list",
    metavar="FILE",
    help="Put on the names from a text, CSV, .xlsx or .ods file.",
)
@class_list_options
@click.option(
    "--paper", type=click.Choice(list(PAPERS), False), default="a4", show_default=True, help="Size."
)
@click.option("--players", type=int, help="How many sit at the table.  [default: 4]")
@edition_option
@click.option("--deck", metavar="SxWxR", help="A small deck, such as 4x4x4.")
def worksheet(
    level: int,
    count: int | None,
    seed: int | None,
    out: Path,
    class_list: str | None,
    column: tuple[str, ...],
    encoding: str | None,
    worksheet: str | None,
    paper: str,
    players: int | None,
    edition: Edition | None,
    deck: str | None,
) -> None:
    """Write a different puzzle for each student, and a key with worked proofs."""
    require("typst", "worksheet", "Worksheets need the typesetter Typst")
    if out.suffix.lower() != ".pdf":
        raise click.UsageError("Give --out a name that ends in .pdf.")
    if class_list is None and (column or (encoding, worksheet) != (None, None)):
        raise click.UsageError("--column, --encoding and --worksheet go with --class FILE.")
    if deck and edition:
        raise click.UsageError("Give --deck or --edition, not both.")
    names = [] if class_list is None else _students(class_list, column, encoding, worksheet)
    if len(names) > (count or MOST_SHEETS):
        cure = "Leave --count out." if len(names) <= MOST_SHEETS else "Split the class."
        pages = counted(count or MOST_SHEETS, "page")
        raise ClueError(f"The class has {len(names):,} students, too many for {pages}. {cure}")
    count = count or len(names) or _USUAL_COUNT
    seed = fresh_seed() if seed is None else checked_seed(seed)
    cards = Deck(*deck_sizes(deck)) if deck else None
    make = partial(puzzle, level, players=players, edition=edition, deck=cards)
    puzzles = islice(different_puzzles(make, seed), count)
    made = typeset(list(tqdm(puzzles, total=count, delay=2, disable=None)), names, paper)
    key = out.with_stem(f"{out.stem}-key")
    files = {key: made.key, out: made.sheets}
    for path, data in files.items():
        # A key that is replaced may be the only one for pages that have been handed out.
        if not (path.is_file() and path.read_bytes() == data):
            check_new(path)
    for path, data in files.items():
        write_bytes(path, data, ClueError)
    click.echo(f"Wrote {counted(count, 'page')} to {out}, and the key to {key}. Seed: {seed}.")


def _students(
    path: str, columns: tuple[str, ...], encoding: str | None, worksheet: str | None
) -> list[str]:
    from ..lessons.roster import load_class_list

    class_list = load_class_list(path, columns, encoding, worksheet)
    click.echo(class_list.report, err=True)
    return class_list.students
