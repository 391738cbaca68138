"""The page itself: a visitor gets the app, or is told that the server is full."""

import asyncio
import re
import secrets
from contextlib import suppress
from typing import Any

from nbformat import NotebookNode
from voila.handler import VoilaHandler

from . import visits
from .admission import COOKIE, Admission
from .kernels import Kernels

_GOODBYE_SECONDS = 1.0
_RETRY_SECONDS, _RETRY_SOON_SECONDS = 10, 2


def pass_query(handler: "PageHandler", notebook: NotebookNode, cwd: str) -> None:
    """Tell a kernel, which started before the request came, what the address asks for."""
    # As hexadecimal, so that nothing a visitor types is ever part of the code.
    query = handler.request.query.encode().hex()
    notebook.cells[0].source = (
        f"import os; os.environ['QUERY_STRING'] = bytes.fromhex('{query}').decode()\n"
        + notebook.cells[0].source
    )


class _Started:
    """Stands in for the kernel manager, to hand Voila a kernel that is already running."""

    def __init__(self, kernels: Kernels, kernel: str) -> None:
        self.start_kernel = lambda **_options: kernel
        self.get_kernel = kernels.get_kernel


class PageHandler(VoilaHandler):  # type: ignore[misc]
    """Voila's page, behind a door."""

    kernel_manager: _Started | None = None

    def initialize(self, admission: Admission, **options: Any) -> None:
        """Called by Tornado for each request."""
        super().initialize(**options)
        self._admission = admission
        self._gone = False
        # The query is the app's alone. Voila would refuse a `theme` that is not UTF-8.
        self.request.arguments.clear()

    async def get(self) -> None:
        """Serve the app, if there is room."""
        browser = self.get_cookie(COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", browser):
            browser = secrets.token_hex(16)
        self.set_cookie(COOKIE, browser, path=self.base_url, httponly=True, samesite="Lax")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Accel-Buffering", "no")
        everyone = self._admission.visits
        visit = everyone.take(browser)
        if not visit and everyone.of(browser):
            # A reload can overtake its own goodbye.
            await asyncio.sleep(_GOODBYE_SECONDS)
            visit = everyone.take(browser)
        if visit:
            with suppress(asyncio.CancelledError):  # The server is stopping.
                await self._admission.in_turn(self._open(visit))
        else:
            self._turn_away(_RETRY_SOON_SECONDS if everyone.of(browser) else _RETRY_SECONDS)

    def on_connection_close(self) -> None:
        """The browser has given up, or is loading the page afresh."""
        self._gone = True

    async def _open(self, visit: visits.Visit) -> None:
        admission = self._admission
        if not self._gone:
            kernel = await admission.kernels.take()
            if visit not in admission.visits.taken:
                await admission.kernels.discard(kernel)
                return self._turn_away(_RETRY_SOON_SECONDS)
            admission.visits.assign(visit, kernel)
            self.kernel_manager = _Started(admission.kernels, kernel)
            async for html in self.get_generator():
                if not visit.kernel:
                    return None
                self.write(html)
                self.flush()
        if self._gone:
            admission.visits.vacate(visit, visits.RELOAD_SECONDS)
        return None

    def _turn_away(self, retry: int) -> None:
        self.set_status(503)
        self.set_header("Retry-After", retry)
        self.set_header("Cache-Control", "no-store")
        self.finish(
            self.get_template("full.html").render(most=self._admission.visits.most, retry=retry)
        )
