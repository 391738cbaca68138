"""The scripts and styles, and the light page that holds them."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..render.markup import Content, Html, tag
from ..render.notebook import stylesheet

_ASSETS = Path(__file__).with_name("assets")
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
    *("board.js", "tree.js", "light.js"),
)
JOIN_PAGE_VARIABLE = "CLUE_JOIN_PAGE"
"""In which a server that hosts matches and classes tells its kernels where the light page is."""
LOST = "The connection is lost. Your place is kept. Trying again…"
_NOTICES = {
    "lost": LOST,
    "blocked": "Cannot connect to the server. Trying again… Any proxy in between must pass "
    "websockets and the Host header.",
}


def asset(*names: str, folder: Path = _ASSETS) -> str:
    """The text of some scripts or stylesheets: the shared ones, or those of one front end."""
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def styles() -> str:
    """Those that both front ends need."""
    return stylesheet() + asset(*_STYLES)


def light_script() -> str:
    """What shows messages from Python. The script that brings them is added to it."""
    return asset(*_SCRIPTS)


def policy_for(scripts: Iterable[str], sources: str) -> str:
    """A page may run these scripts of its own, and can fetch nothing but `sources`."""
    digests = (b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; {sources}; "
        "base-uri 'none'; form-action 'none'"
    )


def as_data(values: Mapping[str, str]) -> dict[str, str]:
    """The attributes that a script reads as an element's `dataset`."""
    return {f"data_{name}": value for name, value in values.items()}


def page_of(
    script: str, notices: Mapping[str, str], head: Content, extra: Content = None, **data: str
) -> str:
    """A light page. Its script finds `data` on the app's element, and `notices` on the banner."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "Clue"),
        head,
        tag("style", Html(asset("light.css") + styles())),
    )
    waiting = tag("p.waiting", "Opening the mansion…", tag("noscript", " It needs JavaScript."))
    body = tag(
        "body",
        tag("main.theme.app", waiting, **as_data(data)),
        tag("div.theme.lost", role="alert", **as_data(notices)),
        extra,
        tag("script", Html(script), type="module"),
    )
    return f"<!DOCTYPE html>{tag('html', head, body, lang='en')}"


@cache
def _served_script() -> str:
    return light_script() + asset("connection.js", "served.js")


@cache
def content_policy() -> str:
    """The served page may talk to its server."""
    return policy_for([_served_script()], "img-src data:; connect-src 'self' ws: wss:")


@cache
def light_page(permit: str = "") -> str:
    """The page of matches and classes. It hands back any `permit` to open things."""
    return page_of(
        _served_script(), _NOTICES, tag("link", rel="icon", href="data:,"), permit=permit
    )
