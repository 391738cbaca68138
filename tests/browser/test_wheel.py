import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.browser.servers import running

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_the_wheel_has_every_file_of_the_package_and_the_notebooks(unpacked):
    def files(folder):
        found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return {p for p in found if not {"__pycache__", ".ipynb_checkpoints"} & set(p.parts)}

    assert files(ROOT / "clue_widgets") <= files(unpacked / "clue_widgets")
    assert files(ROOT / "notebooks") == files(unpacked / "clue_widgets" / "notebooks")
    assert list(unpacked.glob("*.data/data/share/jupyter/voila/templates/clue/index.html.j2"))
    (listing,) = unpacked.glob("*.data/data/etc/jupyter/jupyter_server_config.d/clue_widgets.json")
    assert '"clue_widgets": false' in listing.read_text()


def test_the_wheel_serves_the_app_from_any_folder(unpacked, visit, tmp_path):
    with running(tmp_path, env={"PYTHONPATH": str(unpacked)}) as server:
        visit(f"{server.url}?seed=1").expect_painted()
    assert not list(tmp_path.glob("*.ipynb"))
