"""Pyodide and its libraries, unpacked in a folder, where Node can run Python with them."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .gathering import gathered
from .pins import PYODIDE, WHEELS
from .programs import node_program, output_of

PACKAGE = Path(__file__).parents[1]
ASSETS = Path(__file__).with_name("assets")
_PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)


@dataclass(frozen=True)
class Runtime:
    """Holds the folders `pyodide`, `libraries` (the wheels) and `game` (this package)."""

    folder: Path

    @classmethod
    def unpack(cls, folder: Path, cache: Path, say: Callable[[str], None]) -> "Runtime":
        """Fill an empty folder."""
        (folder / "pyodide").mkdir()
        with tarfile.open(fileobj=io.BytesIO(gathered(PYODIDE, cache, say))) as archive:
            for name in _PYODIDE_FILES:
                member = archive.extractfile(f"package/{name}")
                assert member
                (folder / "pyodide" / name).write_bytes(member.read())
        for pin in WHEELS:
            zipfile.ZipFile(io.BytesIO(gathered(pin, cache, say))).extractall(folder / "libraries")
        hidden = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(PACKAGE, folder / "game" / PACKAGE.name, ignore=hidden)
        return cls(folder)

    def run(self, code: str) -> str:
        """What some Python prints under Pyodide. It runs in the folder, and can import from it."""
        node = node_program("node", "compile the Python that runs in a browser")
        (self.folder / "job.py").write_text(code, encoding="utf-8")
        return output_of([node, ASSETS / "run.mjs"], self.folder, "Node could not run Pyodide.")
