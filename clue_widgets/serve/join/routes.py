"""Every address that matches and classes have. All are under "join"."""

import gzip
from functools import cache
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web

from ...session.match.protocol import PERMIT_HEADER
from ...web.files import content_policy, light_page
from .api import ClassCallHandler, MatchCallHandler
from .connection import SocketHandler
from .handler import JoinHandler
from .registry import Registry


def join_routes(root: str, registry: Registry, opening: type[web.RequestHandler]) -> list[Any]:
    """`root` is a pattern for the path before "/join", and `opening` serves the pages that open."""
    shared = {"registry": registry}
    return [
        (f"{root}/join/api", MatchCallHandler, shared),
        (f"{root}/join/class/api", ClassCallHandler, shared),
        (f"{root}/join/socket", SocketHandler, shared),
        (f"{root}/join/(?:new|class)", opening, shared),
        (f"{root}/join(?:/[^/]*(?:/table|/teach)?/?)?", LightPageHandler, shared),
    ]


class LightPageHandler(JoinHandler):
    """The page is the same for every code, so fetching it tells nothing and changes nothing."""

    @allow_unauthenticated
    def get(self) -> None:
        """Send the page."""
        send_page(self, "")


def send_page(handler: web.RequestHandler, permit: str) -> None:
    """Finish a request with the light page."""
    zipped = "gzip" in handler.request.headers.get("Accept-Encoding", "")
    headers = {
        "Content-Security-Policy": content_policy(),
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        PERMIT_HEADER: permit or "none",
    }
    for name, value in (headers | ({"Content-Encoding": "gzip"} if zipped else {})).items():
        handler.set_header(name, value)
    handler.finish(_zipped(permit) if zipped else light_page(permit))


@cache
def _zipped(permit: str) -> bytes:
    return gzip.compress(light_page(permit).encode(), mtime=0)
