"""Builds the site once for all of pytest's workers, and serves folders as a plain host does."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock

from tests.browser.servers import COMMAND, require

PATH = "some/where/"


def built_site(tmp_path_factory):
    """A folder that has the site under PATH. The first build on a machine fetches Pyodide."""
    require(shutil.which("npm"), "npm", "npm")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "www" / PATH / "index.html").exists():
            done = subprocess.run([*COMMAND, "site", shared / "www" / PATH], capture_output=True)
            if done.returncode:
                pytest.fail(done.stderr.decode())
    return shared / "www"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".data"):
            self.server.open.wait(60)
        if self.path == f"/{PATH}".rstrip("/"):  # Some hosts do not redirect to the slash.
            self.path += "/"
        super().do_GET()

    def copyfile(self, source, destination):
        data = source.read()
        self.server.sent.append((self.path, data))
        destination.write(data)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Python's own file server, which compresses nothing."""

    def __init__(self, folder, port):
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/{PATH}"
        self.sent = []
        """The path and the body of each answer that had one."""
        self.open = threading.Event()
        """Until it is set, Python is held back."""
        self.open.set()

    def handle_error(self, *_):
        """A browser may hang up in mid-file."""


@contextmanager
def hosted(folder, port=0):
    with Host(folder, port) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.open.set()
            host.shutdown()
