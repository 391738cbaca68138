"""The site's page, and the files that let it work offline and on a home screen."""

import json
from collections.abc import Mapping
from functools import partial

import msgspec

from ..render.markup import Html, tag
from ..screens.draw import draw
from ..screens.state import Screen
from ..web.files import as_data, asset, light_script, page_of, policy_for
from ..web.patches import Patcher
from .runtime import ASSETS

SERVICE_WORKER = "clue-offline.js"
SIGNATURE = tag("meta", name="generator", content="clue-widgets site")
"""Tells a page that was built here from anyone else's."""
_COLOUR = "#14171f"
_NOTICES = {
    "unsupported": "This browser cannot run the game. It needs WebAssembly, in a recent Chrome, "
    "Edge, Firefox or Safari. Update it, or try another.",
    "unserved": "A browser cannot run the game from a file. Put this folder on a web host, or run "
    "python -m http.server in it and open the address that it prints.",
    "unfetched": "The game could not be downloaded. Check your connection.",
    "stopped": "The game has stopped, perhaps for lack of memory. Your place is kept.",
    "retry": "Try again",
}
_NEWS = {
    "fetching": "Loading the game…",
    "starting": "Starting the game…",
    "offline": "The game now works offline on this device.",
    "online": "Here the game will not work offline. That needs an https address, and a browser "
    "that may store it.",
    "unkept": "This browser cannot store your game, so it is only in this page’s address.",
    "newer": "A new version is ready. Your place is kept.",
    "reload": "Use it now",
    "close": "Close",
}
_asset = partial(asset, folder=ASSETS)


def index_page(paths: Mapping[str, str], download: int, build: str) -> str:
    """It has the start screen in it, to show while `download` bytes of Python are on their way."""
    check = _asset("unsupported.js")
    script = light_script() + asset("address.js")
    script += _asset("news.js", "keeping.js", "fetching.js", "offline.js", "site.js")
    sources = "img-src 'self' data:; connect-src 'self'; worker-src 'self'; manifest-src 'self'"
    head = (
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content=policy_for([check, script], sources),
        ),
        SIGNATURE,
        tag("meta", name="theme-color", content=_COLOUR),
        tag("link", rel="manifest", href=paths["manifest"]),
        tag("link", rel="icon", href=paths["icon-192"]),
        tag("link", rel="apple-touch-icon", href=paths["icon-192"]),
        tag("style", Html(_asset("site.css"))),
    )
    news = tag("div.theme.news", role="status", **as_data(_NEWS))
    start = msgspec.json.encode(Patcher().patch(draw(Screen(), {}, 0)), enc_hook=str).decode()
    files = json.dumps({"paths": paths, "bytes": download, "offline": SERVICE_WORKER})
    extra = (news, tag("script", Html(check)))
    return page_of(script, _NOTICES, head, extra, build=build, files=files, start=start)


def manifest(icons: Mapping[int, str]) -> str:
    """What puts the site on a home screen. It lies beside the icons, in a folder under the page."""
    listed = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, name in icons.items()
        for purpose in ("any", "maskable")
    ]
    places = {"start_url": "../index.html", "scope": "../", "display": "standalone"}
    colours = {"background_color": _COLOUR, "theme_color": _COLOUR}
    return json.dumps({"name": "Clue", **places, **colours, "icons": listed})


def worker(about_pyodide: object) -> str:
    """What runs the Python. Its Pyodide knows of no package that it could fetch."""
    return _constants(LOCK={"info": about_pyodide, "packages": {}}) + _asset("worker.js")


def service_worker(paths: Mapping[str, str], build: str) -> str:
    """Its text changes with each build, which is how a browser learns of one."""
    return _constants(BUILD=build, PATHS=[*paths.values()]) + _asset("service-worker.js")


def _constants(**values: object) -> str:
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
