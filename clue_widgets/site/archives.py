"""What a browser downloads to run Python: trimmed, compiled and compressed.

Compiling at each start would take a phone many seconds. Only Pyodide's own Python can write its
bytecode, so that is done under Node.
"""

import gzip
import io
import json
import shutil
import zipfile
from pathlib import Path

from .runtime import Runtime

_UNUSED = {
    "stdlib": (
        *("_pyrepl", "dbm", "doctest.py", "ftplib.py", "http", "imaplib.py", "mailbox.py"),
        *("multiprocessing", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
        *("sqlite3", "unittest", "wsgiref", "xmlrpc", "zoneinfo"),
    ),
    "libraries": (
        *("**/tests", "**/*_tests.*", "**/*.pyi", "**/*.pxd", "**/*.a", "*.dist-info"),
        *("numpy/_core/include", "numpy/f2py", "numpy/fft", "numpy/polynomial"),
        *("numpy/random/_examples", "numpy/testing"),
    ),
    "game": (
        # This one loads the whole Python API, of which the screens need only a part.
        "clue_widgets/__init__.py",
        *("*/cli", "*/contest", "*/env", "*/jupyter", "*/lessons", "*/notebooks", "*/serve"),
        *("*/ui", "*/*/assets", "*/*/classroom"),
    ),
}
"""What no screen imports, in each folder that becomes an archive."""

_COMPILE = f"""
import compileall, py_compile
for folder in {tuple(_UNUSED)}:
    assert compileall.compile_dir(
        folder,
        quiet=1,
        legacy=True,
        optimize=0 if folder == "game" else 2,  # Others' docstrings are left out.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
"""


def archives_of(runtime: Runtime) -> dict[str, bytes]:
    """Each by the name that worker.js knows. This uses the runtime up."""
    folder = runtime.folder
    shutil.unpack_archive(folder / "pyodide" / "python_stdlib.zip", folder / "stdlib")
    for name, patterns in _UNUSED.items():
        for path in [path for pattern in patterns for path in (folder / name).glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    runtime.run(_COMPILE)
    contents = {
        "wasm": (folder / "pyodide" / "pyodide.asm.wasm").read_bytes(),
        "stdlib": _zipped(_compiled(folder / "stdlib")),
        "libraries": _joined(_compiled(folder / "libraries")),
        "game": _joined(_compiled(folder / "game")),
    }
    # They are compressed here, since not every host compresses what it sends. Nothing has a date,
    # so the same files give the same bytes, and a browser can keep its copy through a new build.
    return {name: gzip.compress(data, 6, mtime=0) for name, data in contents.items()}


def _compiled(folder: Path) -> dict[str, bytes]:
    """Each file by its path, but for the Python source."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".py")
    return dict(sorted((p.relative_to(folder).as_posix(), p.read_bytes()) for p in paths))


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()


def _joined(files: dict[str, bytes]) -> bytes:
    """A line that lists the files, and then their bytes. Pyodide is slow to unpack a zip."""
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])
