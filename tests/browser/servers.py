"""Starts the real command and a real Chromium, for tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
COMMAND = [sys.executable, "-m", "clue_widgets"]
# The same, but for the spare kernels, which take seconds to start.
WITHOUT_SPARES = [
    sys.executable,
    "-c",
    "from clue_widgets.serve import kernels; kernels.SPARES = 0\n"
    "from clue_widgets.cli import main; main()",
]


class Server(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path


def chromium_path():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def require(path, name, package):
    """A program's path. Without one the test is skipped, or in CI fails."""
    if not path:
        stop = pytest.fail if os.environ.get("CLUE_REQUIRE_BROWSER") else pytest.skip
        stop(f"No {name} on PATH. Install it, for example with `apt-get install {package}`.")
    return path


def launch_chromium(playwright, path=None):
    return playwright.chromium.launch(executable_path=path or chromium_path(), args=FLAGS)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(folder, *arguments, command=COMMAND, port=None, env=None):
    """Run a server in `folder`, on loopback, away from the user's settings and data."""
    port, log = port or free_port(), Path(folder) / "server.log"
    private = {
        f"JUPYTER_{name}_DIR": str(Path(folder) / ".jupyter" / name)
        for name in ("CONFIG", "DATA", "RUNTIME")
    }
    private["XDG_DATA_HOME"] = str(Path(folder) / ".data")
    with log.open("a") as output:
        process = subprocess.Popen(
            [*command, *arguments, "--no-browser", f"--port={port}"],
            cwd=folder,
            env={**os.environ, **private, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        eventually(lambda: process.poll() is not None or is_listening(port))
        assert process.poll() is None, log.read_text()
        yield Server(f"http://127.0.0.1:{port}/", process, log)
    finally:
        process.send_signal(signal.SIGTERM)
        try:
            process.wait(30)
        finally:
            process.kill()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.1)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
