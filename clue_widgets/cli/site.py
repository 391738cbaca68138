"""`clue-widgets site`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--cache",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where downloads are kept for the next build.  [default: your user cache folder]",
)
def site(folder: Path, cache: Path | None) -> None:
    """Write the game as a static site, which needs no server and works offline.

    Put DIR on any web host, under any path. An earlier build in DIR is replaced, and other files
    are left alone. Building needs Node.js and npm, and the first build downloads 12 MB.
    """
    from ..site.build import build
    from ..site.gathering import usual_cache

    folder = folder.expanduser()
    size = build(folder, cache.expanduser() if cache else usual_cache(), click.echo)
    click.echo(
        f"The site is in {folder} ({size / 1e6:.1f} MB). To try it, run this in that folder and "
        "open http://127.0.0.1:8000\n  python -m http.server --bind 127.0.0.1"
    )
