"""Where the page is served from."""

import os
from collections.abc import Mapping
from urllib.parse import quote

from ..model.errors import MatchError
from ..screens.address.query import KEYS
from ..web.files import JOIN_PAGE_VARIABLE


def join_page() -> str:
    """The path of the page for matches and classes, on the server that started this kernel."""
    if path := os.environ.get(JOIN_PAGE_VARIABLE):
        return path
    raise MatchError(
        "This Jupyter server does not host matches or classes. Run clue-widgets --host 0.0.0.0 in "
        "a terminal, or run jupyter server extension enable clue_widgets and start Jupyter again."
    )


def hosting_of(environ: Mapping[str, str] = os.environ) -> dict[str, object]:
    """What the script needs to build links, from the variables of Voila, Binder and JupyterHub."""
    if "VOILA_BASE_URL" not in environ:
        return {}
    path = environ.get("SCRIPT_NAME", "").removeprefix(environ["VOILA_BASE_URL"])
    hosting: dict[str, object] = {"keys": list(KEYS)}
    if not path.startswith("voila/render/"):
        return hosting  # Our own server, even if it was started from a terminal on a hub.
    launch = environ.get("BINDER_PERSISTENT_REQUEST") or environ.get("BINDER_REQUEST")
    if launch and (host := environ.get("BINDER_LAUNCH_HOST")):
        # This server is private and short-lived, so a link must start another.
        hosting["binder"] = (
            f"{host.rstrip('/')}/{launch.lstrip('/')}?urlpath={quote(path, safe='')}"
        )
    elif hub := environ.get("JUPYTERHUB_BASE_URL"):
        hosting["path"] = f"{hub}hub/user-redirect/{path}"
    return hosting
