"""The page's scripts, styles and fonts: a fixed list of files, each compressed once."""

import asyncio
import gzip
import mimetypes
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from tornado import web

EXTENSIONS = (
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "ipycanvas",
)
"""Any other JupyterLab extension that happens to be installed would only slow the page down."""

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FONTS = (".woff", ".woff2", ".ttf")


def find_assets(static: list[str], extensions: list[str], themes: str) -> dict[str, Path]:
    """Each file by its address under "voila/", given Voila's search paths."""
    folders: dict[str, Iterable[str | Path]] = {
        "static": static,
        "templates/clue/static": static,
        "api/themes": [themes],
    }
    for name in EXTENSIONS:
        folders[f"labextensions/{name}/static"] = [Path(p, name, "static") for p in extensions]
    assets: dict[str, Path] = {}
    for address, candidates in folders.items():
        for folder in map(Path, candidates):
            for file in folder.rglob("*"):
                if file.suffix in (*_KINDS, *_FONTS):
                    assets.setdefault(f"{address}/{file.relative_to(folder).as_posix()}", file)
    return assets


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 5, mtime=0)


class AssetHandler(web.RequestHandler):
    """Looks an address up in the list, so that no address is ever turned into a path."""

    def initialize(self, assets: Mapping[str, Path]) -> None:
        """Called by Tornado for each request."""
        self._assets = assets

    async def get(self, address: str) -> None:
        """Send one file."""
        if not (file := self._assets.get(address)):
            raise web.HTTPError(404)
        kind = _KINDS.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Vary", "Accept-Encoding")
        versioned = "v" in self.request.arguments
        self.set_header("Cache-Control", "max-age=31536000, immutable" if versioned else "no-cache")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await asyncio.to_thread(_compressed, file))
        else:
            self.write(file.read_bytes())
