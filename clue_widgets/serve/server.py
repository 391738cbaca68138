"""The one server: Voila, set up to serve the app and nothing else, and matches and classes."""

import asyncio
import gc
import logging
import os
import re
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado import web
from tornado.httpserver import HTTPServer
from traitlets.config import Config
from voila.app import Voila

from ..model.errors import MatchError
from ..web.files import JOIN_PAGE_VARIABLE
from .admission import Admission
from .assets import EXTENSIONS, AssetHandler, find_assets
from .channel import ChannelHandler, GoodbyeHandler, KernelHandler
from .join.database import usual_folder
from .join.limits import Limits
from .join.reach import Reach
from .join.registry import Registry
from .join.routes import LightPageHandler, join_routes
from .kernels import Kernels, OwnPython
from .listening import addresses, listen, parse_prefix
from .notebooks import PACKAGE, shipped
from .page import PageHandler, pass_query
from .sockets import make_room

# Otherwise a browser's spare sockets would stay for minutes, even after the visitor has left.
_IDLE_SECONDS = 5
_TIDY_SECONDS = 1
# A page that vanishes without a word is noticed within about 45 seconds.
_PINGS = {"ws_ping_interval": 10_000, "ws_ping_timeout": 30_000}
# The notebook has no stored output to trust, and Jupyter times the pings, not Tornado.
_HARMLESS = re.compile("is not trusted|websocket_ping_timeout")


def serve(
    host: str,
    port: int | None,
    prefix: str,
    max_visitors: int,
    open_browser: bool,
    data: Path | None = None,
) -> None:
    """Serve the app until interrupted. Matches and classes are stored in `data`."""
    prefix = parse_prefix(prefix)
    sockets = listen(host, port)
    port = sockets[0].getsockname()[1]
    here, *elsewhere = addresses(host, port, prefix)
    paths = [str(PACKAGE / "jupyter"), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    os.environ["VOILA_BASE_URL"] = prefix
    os.environ[JOIN_PAGE_VARIABLE] = f"{prefix}join/"
    max_visitors, limits = make_room(max_visitors, Limits())
    command = f"clue-widgets --host 0.0.0.0 --port {port}" + f" --prefix {prefix}" * (prefix != "/")
    matches = _matches(data, Reach.of(host, port, prefix, command), limits)
    voila = _voila(prefix)
    print(f"Clue is at {here}")
    for address in elsewhere:
        print(f"Others on your network can try {address}")
    print("Press Ctrl-C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="clue-") as voila.connection_dir:
        asyncio.run(_run(voila, sockets, max_visitors, matches))


def _matches(data: Path | None, reach: Reach, limits: Limits) -> Registry:
    """A user with no data folder can still serve the rest of the app."""
    matches = Registry(data or usual_folder(), reach, limits)
    try:
        matches.expire()
    except MatchError as error:
        problem = f"{matches.database.path}: {error} Name another folder with --data."
        if data:
            raise MatchError(problem) from None
        print(f"Play with friends will not work, nor will live classes. {problem}")
    return matches


def _voila(prefix: str) -> Any:
    config = Config()
    # A voila.py in the folder that the command is run from is none of our business.
    config.Voila.update(base_url=prefix, config_file_paths=[], log_level=logging.WARNING)
    config.VoilaConfiguration.update(
        template="clue",
        allow_template_override="NO",
        allow_theme_override="NO",
        attempt_fix_notebook=False,
        extension_allowlist=list(EXTENSIONS),
        prelaunch_hook=pass_query,
        multi_kernel_manager_class=Kernels,
        kernel_spec_manager_class=OwnPython,
    )
    # Over the limit, Jupyter would drop widget updates and leave the page half drawn.
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    voila = Voila(config=config)
    voila.initialize([str(shipped() / "clue.ipynb")])
    for log in (voila.log, logging.getLogger("tornado.general")):
        log.addFilter(lambda record: not _HARMLESS.search(record.getMessage()))
    return voila


async def _run(
    voila: Any, sockets: list[socket.socket], max_visitors: int, matches: Registry
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    settings = voila.init_settings() | _PINGS
    _shorten_pauses()
    admission = Admission(voila.kernel_manager, max_visitors)
    # Addresses hold games and kernel ids, so requests are not logged.
    routes = _routes(voila, admission, matches)
    app = web.Application(routes, log_function=lambda _handler: None, **settings)
    server = HTTPServer(app, max_body_size=4096, idle_connection_timeout=_IDLE_SECONDS)
    server.add_sockets(sockets)
    try:
        admission.kernels.stock_up()
        while not stop.is_set():
            await admission.tidy()
            await matches.tidy()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _TIDY_SECONDS)
    finally:
        server.stop()
        voila.log.setLevel(logging.CRITICAL)  # Pages that are cut off as they open would complain.
        await matches.close()
        await admission.close()


def _shorten_pauses() -> None:
    """Two things in Python would hold up every table's moves."""
    # A full collection looks through every screen's caches, so it should be rare.
    gc.freeze()
    gc.set_threshold(2000, 10, 100)
    # After each read or write, the event loop waits this long for a worker to give way.
    sys.setswitchinterval(0.001)


def _routes(voila: Any, admission: Admission, matches: Registry) -> list[Any]:
    """All that a visitor can reach. Voila's own routes to files and kernels are left out."""
    bare = voila.base_url.rstrip("/")
    # Some proxies pass the prefix on, and some take it off.
    root, kernel = f"(?:{re.escape(bare)})?", "(?P<kernel_id>[0-9a-f-]{36})"
    assets = find_assets(voila.static_paths, voila.labextensions_path, voila.themes_dir)
    page = {
        "admission": admission,
        "notebook_path": "clue.ipynb",
        "template_paths": voila.template_paths,
        "config": voila.config,
        "voila_configuration": voila.voila_configuration,
    }
    return [
        (f"{root}/", PageHandler, page),
        (re.escape(bare), web.RedirectHandler, {"url": voila.base_url, "permanent": False}),
        (f"{root}/api/kernels/{kernel}", KernelHandler, {"admission": admission}),
        (f"{root}/api/kernels/{kernel}/channels", ChannelHandler, {"admission": admission}),
        (f"{root}/voila/api/shutdown/{kernel}", GoodbyeHandler, {"admission": admission}),
        (f"{root}/voila/(.*)", AssetHandler, {"assets": assets}),
        *join_routes(root, matches, LightPageHandler),
    ]
