"""The notebooks that come with the package, and working copies of them."""

from collections.abc import Iterable
from pathlib import Path

from ..model.errors import ClueError

PACKAGE = Path(__file__).resolve().parent.parent
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
"""The metadata of every notebook that we write."""


def shipped() -> Path:
    """The notebooks folder: inside an installed package, or beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def copy_out(sources: Iterable[Path], folder: Path) -> dict[Path, str]:
    """Copy files into a folder, never over one that is there.

    Returns what became of each: "copied", "unchanged", or "kept" if it differs from the original.
    """
    outcomes = {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sources:
            target, content = folder / source.name, source.read_bytes()
            try:
                with target.open("xb") as file:
                    file.write(content)
                outcomes[target] = "copied"
            except FileExistsError:
                same = target.is_file() and target.read_bytes() == content
                outcomes[target] = "unchanged" if same else "kept"
    except OSError as error:
        raise ClueError(
            f"Cannot put the notebooks in {folder}: {error.strerror}. Name another folder."
        ) from None
    return outcomes
