"""The process in which otter-grader runs one notebook. It is never given the key."""

import os
import sys
import tempfile
from pathlib import Path

# jsonschema would spend half of otter's start on this optional check of IRIs.
SHORTCUT = 'import sys; sys.modules.setdefault("rfc3987_syntax", None)'
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

import nbconvert.preprocessors  # noqa: E402, F401
from otter.execute import grade_notebook  # noqa: E402


def run_notebook(notebook: Path, log: Path) -> None:
    """Run it in its own folder, with none of the lecturer's Jupyter settings."""
    folder = notebook.parent
    with log.open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    startup = folder / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "shortcut.py").write_text(SHORTCUT)
    (folder / "work").mkdir()
    os.chdir(folder / "work")
    tempfile.tempdir = str(folder)
    os.environ.update(
        IPYTHONDIR=str(folder / "ipython"),
        JUPYTER_DATA_DIR=str(folder / "jupyter"),
        TMPDIR=str(folder),
        PIP_NO_INDEX="1",  # A student's "%pip install" must not change the lecturer's Python.
        OPENBLAS_NUM_THREADS="1",
    )
    grade_notebook(str(notebook), test_dir=".")
    os._exit(0)  # Otherwise otter's log server idles for up to a second.
