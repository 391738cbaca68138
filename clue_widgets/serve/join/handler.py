"""What the handlers for pages and for programs have in common."""

from typing import Any

import msgspec
from tornado import web

from ...model.errors import MatchError
from .registry import Registry


def decoded(text: str | bytes | bytearray, kind: Any) -> Any:
    """A message of this type, or a MatchError that says how it is malformed."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise MatchError(f"That message is malformed: {str(error)[:200]}.") from None


class JoinHandler(web.RequestHandler):
    """Anyone may call it. It reads no cookie, so a Jupyter login gives no power here."""

    def initialize(self, registry: Registry) -> None:
        """Called by Tornado for each request."""
        self.registry = registry

    def set_default_headers(self) -> None:
        """Called by Tornado for each request."""
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def check_xsrf_cookie(self) -> None:
        """There is no cookie to misuse."""

    def check_origin(self, origin: str) -> bool:
        """Whether a browser's request comes from one of this server's own pages."""
        headers = self.request.headers
        hosts = [headers.get("Host", ""), *headers.get("X-Forwarded-Host", "").split(",")]
        return origin.partition("://")[2].lower() in {h.strip().lower() for h in hosts if h}

    @property
    def address(self) -> str:
        """Where the request came from, for the limits on each address."""
        return self.request.remote_ip or ""
