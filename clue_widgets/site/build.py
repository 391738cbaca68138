"""Builds a site, and writes it in a folder."""

import json
import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ..files.text import make_folder, write_bytes
from ..model.errors import ClueError
from .archives import archives_of
from .licences import licences
from .page import SERVICE_WORKER, SIGNATURE, index_page, manifest, service_worker, worker
from .runtime import ASSETS, Runtime

_INDEX, _FILES, _LICENCES = "index.html", "clue-files", "clue-licences.txt"
_HASHED = re.compile(r"[\w-]+\.[0-9a-f]{16}\.\w+")
_ICON_SIZES = (192, 512)


def build(folder: Path, cache: Path, say: Callable[[str], None]) -> int:
    """Write a site, in place of any earlier one. Returns its size in bytes."""
    _check_free(folder / _INDEX)
    with TemporaryDirectory() as scratch:
        runtime = Runtime.unpack(Path(scratch), cache, say)
        notice = licences(runtime)
        say("Compiling.")
        files = site_files(_parts(runtime)) | {_LICENCES: notice.encode()}
    write_site(folder, files)
    return sum(map(len, files.values()))


def _parts(runtime: Runtime) -> dict[str, bytes]:
    """What the page fetches. Any host knows what type a .js is, and leaves a .data as it is."""
    sources = {
        "pyodide.js": runtime.folder / "pyodide" / "pyodide.mjs",
        "module.js": runtime.folder / "pyodide" / "pyodide.asm.mjs",
        **{f"icon-{size}.png": ASSETS / f"icon-{size}.png" for size in _ICON_SIZES},
    }
    parts = {name: path.read_bytes() for name, path in sources.items()}
    lock = json.loads((runtime.folder / "pyodide" / "pyodide-lock.json").read_bytes())
    parts["worker.js"] = worker(lock["info"]).encode()
    icons = {size: _hashed(n := f"icon-{size}.png", parts[n]) for size in _ICON_SIZES}
    parts["manifest.json"] = manifest(icons).encode()
    return parts | {f"{name}.data": data for name, data in archives_of(runtime).items()}


def _hashed(name: str, data: bytes) -> str:
    """A name that changes with the content, so that no cache can mix two builds."""
    return name.replace(".", f".{sha256(data).hexdigest()[:16]}.")


def site_files(parts: Mapping[str, bytes]) -> dict[str, bytes]:
    """Each file by its path. One comes after all those that it names."""
    files = {f"{_FILES}/{_hashed(name, data)}": data for name, data in parts.items()}
    paths = {name.partition(".")[0]: path for name, path in zip(parts, files, strict=True)}
    download = sum(len(data) for name, data in parts.items() if name.endswith(".data"))
    unnamed = index_page(paths, download, "") + service_worker(paths, "")
    name = sha256(unnamed.encode()).hexdigest()[:16]
    pages = {_INDEX: index_page(paths, download, name), SERVICE_WORKER: service_worker(paths, name)}
    return files | {path: text.encode() for path, text in pages.items()}


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Of what else is in the folder, only the files of an earlier build are deleted."""
    make_folder(folder / _FILES)
    for path, data in files.items():
        write_bytes(folder / path, data, ClueError)
    for file in (folder / _FILES).iterdir():
        if _HASHED.fullmatch(file.name) and f"{_FILES}/{file.name}" not in files:
            file.unlink()


def _check_free(index: Path) -> None:
    if index.exists() and not (index.is_file() and SIGNATURE.encode() in index.read_bytes()):
        raise ClueError(
            f"{index} is another page, which the site would replace. Name another folder, such "
            f"as {index.with_name('clue')}."
        )
