"""Fetches the pinned files through npm and pip, checks them, and keeps them for the next build."""

import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from ..files.text import make_folder, write_bytes
from ..model.errors import ClueError
from .pins import PLATFORM, PYODIDE, PYTHON, Pin
from .programs import node_program, output_of


def usual_cache() -> Path:
    """Where the files are kept unless another folder is named."""
    return platformdirs.user_cache_path("clue-widgets") / "site"


def gathered(pin: Pin, cache: Path, say: Callable[[str], None]) -> bytes:
    """The file of a pin. One in the cache is checked too, and fetched again if it is damaged."""
    kept = cache / f"{pin.name}-{pin.version}.{'tgz' if pin == PYODIDE else 'whl'}"
    if kept.is_file() and sha256(data := kept.read_bytes()).hexdigest() == pin.sha256:
        return data
    make_folder(cache)
    program, command = ("npm", _npm(pin)) if pin == PYODIDE else ("pip", _pip(pin))
    name = f"{pin.name} {pin.version}"
    say(f"Fetching {name} with {program}.")
    with TemporaryDirectory() as folder:
        output_of(command, Path(folder), f"{program} could not fetch {name}.")
        data = b"".join(file.read_bytes() for file in Path(folder).glob(f"*{kept.suffix}"))
    if (found := sha256(data).hexdigest()) != pin.sha256:
        raise ClueError(
            f"What {program} fetched is not the {name} that this release was tested with, so it "
            f"was not used. Its SHA-256 is {found}, not {pin.sha256}. Check which registry or "
            f"mirror {program} is set to."
        )
    write_bytes(kept, data, ClueError)
    return data


def _npm(pin: Pin) -> list[str]:
    npm = node_program("npm", "fetch the Python that runs in a browser")
    return [npm, "pack", "--ignore-scripts", "--loglevel=error", f"{pin.name}@{pin.version}"]


def _pip(pin: Pin) -> list[str]:
    return [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"),
        *(f"--platform={PLATFORM}", f"{pin.name}=={pin.version}"),
    ]
