"""Installs the wheel in a real JupyterLite, in Chromium: python -m tests.site.lite

Pyodide's own builds of Matplotlib and Pillow are on no package index, so the installer is told that
they are there. Whatever draws with them is not tried.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect, sync_playwright

from clue_widgets.site.gathering import gathered, usual_cache
from clue_widgets.site.pins import PLATFORM, PYODIDE, PYTHON
from tests.browser.player import Player
from tests.browser.servers import launch_chromium
from tests.site.hosting import PATH, hosted

ROOT = Path(__file__).parents[2]
LITE = ["jupyterlite-core", "jupyterlite-pyodide-kernel==0.8.8"]
"""This kernel runs the pinned Pyodide."""
WHEELS = """
micropip ipython==9.12.0 jedi parso decorator ipython-pygments-lexers matplotlib-inline comm six
prompt-toolkit wcwidth pygments stack-data asttokens executing pure-eval typing-extensions
anywidget psygnal ipywidgets jupyterlab-widgets ipycanvas traitlets charset-normalizer click
cloudpickle msgspec numpy python-calamine python-sat segno tqdm
"""
CELL = """
import micropip, piplite
micropip.add_mock_package("matplotlib", "3.10.8", modules={})
micropip.add_mock_package("pillow", "12.2.0", modules={"PIL": "Image = None"})
await piplite.install("clue-widgets")
import clue_widgets as clue
from clue_widgets import lessons
class Mine(clue.Logician):
    pass
display(clue.Game(4, seed=7).view("White").notes.odds(), clue.puzzle(2, 7))
display(clue.tournament([Mine, "novice", "sleuth"], 6, seed=1), clue.check_bot(Mine))
display(clue.play())
"""


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def build(folder):
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    pip = folder / "venv/bin/pip"
    run(pip, "install", "-q", *LITE, cwd=folder)
    run(
        pip,
        "install",
        "-q",
        "--no-deps",
        "jupyterlab-widgets",
        "anywidget",
        "ipycanvas",
        cwd=folder,
    )
    wasm = ("--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}")
    run(pip, "download", "-q", "--no-deps", "-d", "pypi", *wasm, *WHEELS.split(), cwd=folder)
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder / "pypi", cwd=ROOT)

    (folder / "pyodide.tgz").write_bytes(gathered(PYODIDE, usual_cache(), print))
    shutil.unpack_archive(folder / "pyodide.tgz", folder / "static")
    pyodide = (folder / "static/package").rename(folder / "static/pyodide")
    wheel = Path(shutil.move(next(folder.glob("pypi/micropip*")), pyodide))
    lock = json.loads((lock_file := pyodide / "pyodide-lock.json").read_text())
    ours = {"file_name": wheel.name, "sha256": sha256(wheel.read_bytes()).hexdigest()}
    lock["packages"] = {"micropip": lock["packages"]["micropip"] | ours}
    lock_file.write_text(json.dumps(lock))

    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"jupyter-config-data": {"litePluginSettings": kernel}}
    (folder / "jupyter-lite.json").write_text(json.dumps(settings))
    lite = (folder / "venv/bin/jupyter-lite", "build", "--apps=repl")
    run(*lite, f"--output-dir={folder / 'www' / PATH}", cwd=folder)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        build(folder := Path(scratch))
        with hosted(folder / "www") as host, sync_playwright() as playwright:
            page, requests = launch_chromium(playwright).new_page(), []
            page.context.on("request", lambda request: requests.append(request.url))
            page.goto(f"{host.url}repl/index.html?{urlencode({'kernel': 'python', 'code': CELL})}")
            outputs = page.locator(".jp-OutputArea").filter(has_text="no time limit")
            try:
                expect(outputs).to_contain_text("Mine is ready", timeout=120_000)
                player = Player(page)
                player.press("More options")
                page.get_by_label("Seed").fill("7")
                player.press("Play")
                player.choose("Bots", "Instant")
                player.expect_painted()
                assert player.act("Hall", ())
            except Exception:
                print(*page.locator(".jp-OutputArea").all_inner_texts())
                raise
            hosts = {urlsplit(url).hostname for url in requests if url.startswith("http")}
            assert hosts == {"127.0.0.1"}, hosts


if __name__ == "__main__":
    main()
    print("lite: passed")
