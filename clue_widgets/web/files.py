"""The scripts and styles, and the light page that holds them."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..render.markup import Html, tag
from ..render.notebook import stylesheet

_STYLES = (
    "controls.css",
    "start.css",
    "play.css",
    "sheet.css",
    "real-table.css",
    "large-game.css",
    "match.css",
    "classroom.css",
    "puzzle.css",
)
_SCRIPTS = (
    *("morph.js", "panel.js", "timeline.js", "input.js", "handover.js", "alert.js"),
    *("board.js", "tree.js", "connection.js", "light.js"),
)
JOIN_PAGE_VARIABLE = "CLUE_JOIN_PAGE"
"""In which a server that hosts matches and classes tells its kernels where the light page is."""
LOST = "The connection is lost. Your place is kept. Trying again…"
_NOTICES = {
    "lost": LOST,
    "blocked": "Cannot connect to the server. Trying again… Any proxy in between must pass "
    "websockets and the Host header.",
}


def asset(*names: str) -> str:
    """The text of some scripts or stylesheets."""
    folder = Path(__file__).with_name("assets")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def styles() -> str:
    """Those that both front ends need."""
    return stylesheet() + asset(*_STYLES)


@cache
def _script() -> str:
    return asset(*_SCRIPTS)


@cache
def content_policy() -> str:
    """The page may run its own script and talk to its server, and can fetch nothing."""
    digest = b64encode(sha256(_script().encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        "img-src data:; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'"
    )


@cache
def light_page(permit: str = "") -> str:
    """The whole page. It shows what it is sent, and hands back any `permit` to open things."""
    head = tag(
        "head",
        Html('<meta charset="utf-8"><link rel="icon" href="data:,">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", "Clue"),
        tag("style", Html(asset("light.css") + styles())),
    )
    waiting = tag("p.waiting", "Opening the mansion…", tag("noscript", " It needs JavaScript."))
    body = tag(
        "body",
        tag("main.theme.app", waiting, data_permit=permit),
        tag("div.theme.lost", role="alert", **{f"data_{k}": v for k, v in _NOTICES.items()}),
        tag("script", Html(_script()), type="module"),
    )
    return f"<!DOCTYPE html>{tag('html', head, body, lang='en')}"
