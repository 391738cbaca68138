"""Matches and classes on a Jupyter server. Anyone with a code can join; only the owner opens."""

import os
import re
import secrets
from datetime import UTC, datetime
from pathlib import Path

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from tornado import web
from tornado.ioloop import PeriodicCallback
from traitlets import Unicode
from traitlets.config import Configurable

from ...web.files import JOIN_PAGE_VARIABLE
from .database import usual_folder
from .limits import Limits
from .reach import Reach
from .registry import Registry
from .routes import join_routes, send_page


class ClueMatches(Configurable):
    """The extension's settings."""

    data = Unicode(help="The folder that matches and classes are stored in.").tag(config=True)


class OwnersPageHandler(JupyterHandler):
    """The light page, with the permit to open a match or a class in it."""

    auth_resource = "kernels"

    def initialize(self, registry: Registry) -> None:
        """Called by Tornado for each request."""
        self._permit = registry.permit

    @web.authenticated
    @authorized(action="execute")  # type: ignore[untyped-decorator]
    def get(self) -> None:
        """Send the page to whoever may run code here."""
        send_page(self, self._permit)


def _load_jupyter_server_extension(server: ServerApp) -> None:
    settings = server.web_app.settings

    def note_use() -> None:
        # Jupyter reports this to the hub, which stops servers that seem idle.
        settings["clue_last_activity"] = datetime.now(UTC)

    folder = ClueMatches(parent=server).data
    reach = Reach.of(server.ip, server.port, server.base_url, "clue-widgets --host 0.0.0.0")
    data = Path(folder).expanduser() if folder else usual_folder()
    registry = Registry(
        data, reach._replace(restarts=False), Limits(), secrets.token_hex(16), note_use
    )
    root = re.escape(server.base_url.rstrip("/"))
    server.web_app.add_handlers(".*$", join_routes(root, registry, OwnersPageHandler))
    os.environ[JOIN_PAGE_VARIABLE] = f"{server.base_url}join/"
    PeriodicCallback(registry.tidy, 1000).start()
