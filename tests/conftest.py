import compileall
import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

# The workers fill the cores, so NumPy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Under PYTHONDONTWRITEBYTECODE, each server and kernel would compile the package afresh."""
    compileall.compile_dir(Path(__file__).parents[1] / "clue_widgets", quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """At most two browsers run at once, and a third worker uses the cores while they wait."""
    in_browser = (item for item in items if item.path.parent.name == "browser")
    for place, item in enumerate(in_browser):
        item.add_marker(pytest.mark.xdist_group(f"browser {place % 2}"))


def pytest_collection_finish():
    """Looking for garbage among the modules and the collected tests takes a sixth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)
