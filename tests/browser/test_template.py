"""Our page template gives Voila what Voila expects of its own."""

import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.hosting.binder import TOKEN, binder

ROOT = Path(__file__).parents[2]


@contextmanager
def opening(visit, folder, first="", *settings):
    """The app's page, still loading, with some code run first. No script on it may fail."""
    notebook = nbformat.read(ROOT / "notebooks/clue.ipynb", 4)
    notebook.cells[0].source = f"{first}\n{notebook.cells[0].source}"
    nbformat.write(notebook, folder / "clue.ipynb")
    command = [sys.executable, "-m", "jupyter_server"]
    command.append(f"--config={ROOT / 'binder/jupyter_server_config.py'}")
    # Jupyter would race Voila to notice a dead kernel, and then hang as it shuts down.
    command.append("--KernelManager.autorestart=False")
    command += [f"--VoilaConfiguration.{setting}" for setting in settings]
    with binder(folder, command, {"JUPYTER_PATH": str(ROOT / "clue_widgets/jupyter")}) as server:
        player, errors = visit("about:blank"), []
        player.page.on("pageerror", lambda error: errors.append(error.message))
        address = f"{server.url}voila/render/clue.ipynb?seed=7&token={TOKEN}"
        player.page.goto(address, wait_until="commit")
        yield player
        assert errors == []


def test_a_slow_cell_gets_a_heartbeat_and_then_the_game(visit, tmp_path):
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.1)"
    with opening(visit, tmp_path, wait, "http_keep_alive_timeout=1") as player:
        expect(player.page.locator("#loading")).to_have_text("Still opening the mansion…")
        (tmp_path / "go").touch()
        player.expect_painted()
        expect(player.page.locator("#loading")).to_have_count(0)


def test_a_server_that_renders_progressively_shows_the_game(visit, tmp_path):
    with opening(visit, tmp_path, "", "progressive_rendering=True") as player:
        player.roll_and_go("Hall")
        expect(player.status).to_contain_text("suggest in the Hall")
        player.expect_painted()


def test_a_kernel_that_dies_in_the_cell_is_reported(visit, tmp_path):
    die = "import os; os._exit(1)"
    with opening(visit, tmp_path, die) as player:
        expect(player.page.get_by_role("alert")).to_contain_text("The game could not start")
