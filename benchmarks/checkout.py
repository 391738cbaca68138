"""Unpacks another commit's code, to measure it beside this checkout's."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def checkout(commit: str) -> Iterator[str]:
    """A temporary folder with the files of this commit."""
    archive = subprocess.check_output(["git", "archive", "--end-of-options", commit])
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield folder
