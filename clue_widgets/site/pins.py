"""The exact files that a site is built from. All are their makers' own."""

from typing import NamedTuple

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
"""With `PYTHON`, what the pinned Pyodide runs. Its pyodide-lock.json says so under "info"."""


class Pin(NamedTuple):
    """One release of a package."""

    name: str
    version: str
    sha256: str


PYODIDE = Pin(
    "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = (
    Pin("numpy", "2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin("msgspec", "0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin(
        "charset-normalizer",
        "3.5.3",
        "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
    ),
)
