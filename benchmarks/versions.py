"""Serves this checkout and, beside it, the code of another commit."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from benchmarks.checkout import checkout
from tests.browser.servers import Server, running


@contextmanager
def servers(description: str | None) -> Iterator[dict[str, Server]]:
    """A running server for each version that the command line asks for, by its name."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--against", metavar="COMMIT", help="also measure this commit's code")
    commit = parser.parse_args().against
    with ExitStack() as stack:
        found = {}
        if commit:
            folder = stack.enter_context(checkout(commit))
            found[commit] = stack.enter_context(running(folder, env={"PYTHONPATH": folder}))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        yield found | {"this checkout": stack.enter_context(running(folder))}
