"""The notice that goes with the copies of other people's software in a site."""

from importlib.metadata import Distribution, distribution

from .pins import PYODIDE, PYTHON
from .runtime import Runtime

_OPENING = f"""This site is Clue Widgets, with compiled copies of the software below.

Pyodide {PYODIDE.version} is under the Mozilla Public License 2.0. The licence and the source are at
https://github.com/pyodide/pyodide. It contains Python {PYTHON}, copyright the Python Software
Foundation, under the PSF License: https://docs.python.org/{PYTHON}/license.html. Unused modules and
docstrings are left out of Python's library and of the libraries. Nothing else is changed."""


def licences(runtime: Runtime) -> str:
    """With the text of each licence that a package ships."""
    wheels = sorted((runtime.folder / "libraries").glob("*.dist-info"))
    sections = [_OPENING]
    for package in (distribution("clue-widgets"), *map(Distribution.at, wheels)):
        for name in package.metadata.get_all("License-File", []):
            text = package.read_text(f"licenses/{name}")
            sections.append(f"== {package.name} {package.version}: {name} ==\n\n{text}")
    return "\n\n".join(sections)
