"""Runs the programs that building a site needs: npm, pip and Node."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ..model.errors import ClueError

_LAST_LINES = 8


def node_program(name: str, purpose: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise ClueError(
        f"Building a site needs {name}, to {purpose}, and it is not on your PATH. Install Node.js "
        "18 or newer, which brings npm. Visitors to the site need neither."
    )


def output_of(command: Sequence[str | os.PathLike[str]], folder: Path, failure: str) -> str:
    """What a command prints, run in a folder. If it fails, its last words follow `failure`."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise ClueError(f"{failure} {command[0]} could not be run: {error.strerror}.") from None
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_LAST_LINES:]
        raise ClueError("\n".join([f"{failure} It said:", *(f"  {line[:300]}" for line in said)]))
    return done.stdout
