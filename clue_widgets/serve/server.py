"""Voila, set up to serve the app and nothing else."""

import errno
import os
import socket
import threading
import webbrowser
from typing import Any

from traitlets.config import Config
from voila.app import Voila

from ..model.errors import ClueError
from .notebooks import PACKAGE, shipped

_USUAL_PORTS = range(8866, 8886)
# Any other JupyterLab extension that happens to be installed would only slow the page down.
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "ipycanvas",
]


def choose_port(host: str, port: int | None) -> int:
    """The port asked for, or the first free usual one. Says why if the host or port is no use."""
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            family = socket.getaddrinfo(host, candidate, type=socket.SOCK_STREAM)[0][0]
            with socket.create_server((host, candidate), family=family) as probe:
                return int(probe.getsockname()[1])
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = getattr(error, "strerror", None) or error
                raise ClueError(
                    f"Cannot listen on {host}, port {candidate}: {cause}. Check --host and --port."
                ) from None
    raise ClueError(
        f"Port {candidate} is in use, perhaps by another clue-widgets. "
        "Stop that program, or choose another port with --port."
    )


def _allow_shutdown(request: Any, notebook: Any, cwd: str) -> None:
    """Reading the token sets its cookie, without which a closing tab cannot stop its kernel."""
    _ = request.xsrf_token


class _Server(Voila):  # type: ignore[misc]
    def launch_browser(self) -> None:
        # Voila would go through a file in /tmp, which sandboxed browsers cannot read.
        threading.Thread(target=webbrowser.open, args=[self.display_url], daemon=True).start()


def serve(host: str, port: int | None, open_browser: bool) -> None:
    """Serve the app until interrupted."""
    port = choose_port(host, port)
    paths = [str(PACKAGE / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    config = Config()
    config.Voila.update(ip=host, port=port, port_retries=0, open_browser=open_browser)
    # A voila.py in the folder that the command is run from is none of our business.
    config.Voila.config_file_paths = []
    config.VoilaConfiguration.update(
        template="clue",
        allow_template_override="NO",
        allow_theme_override="NO",
        file_allowlist=[],
        extension_allowlist=_EXTENSIONS,
        prelaunch_hook=_allow_shutdown,
    )
    server = _Server(config=config)
    server.initialize([str(shipped() / "clue.ipynb")])
    server.start()
