import compileall
from pathlib import Path

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Under PYTHONDONTWRITEBYTECODE, each server and kernel would compile the package afresh."""
    compileall.compile_dir(Path(__file__).parents[1] / "clue_widgets", quiet=2)
