"""Slow checks of hosting, which install other programs and so are not part of the test suite.

    python -m tests.hosting.rehearse binder | hub | hub_parent | proxy | culling

Each works in a temporary folder, on a clone of the last commit, and listens on loopback only.
"""

import argparse
import asyncio
import getpass
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player
from tests.browser.servers import eventually, free_port, launch_chromium, running
from tests.hosting.binder import TOKEN, binder, launched, play_reload_and_share
from tests.hosting.visitor import Visitor, enact

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=60_000)

HUB_CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{port}/jupyter/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api_port}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/home/{{username}}"
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = 120
c.Spawner.environment = {{
    "NBGITPULLER_PARENTPATH": "{parent}",
    "GIT_CONFIG_COUNT": "1",
    "GIT_CONFIG_KEY_0": "url.{folder}/REPO.insteadOf",
    "GIT_CONFIG_VALUE_0": "https://example.org/OWNER/REPO",
}}
"""
NGINX_CONFIG = """
daemon off; user {user}; pid {folder}/nginx.pid; events {{}}
http {{
  access_log off; proxy_temp_path {folder}/proxy;
  server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def follow_binder(folder, *also):
    """Do what repo2docker does with binder/, in a new environment. Returns its variables."""
    run("git", "clone", "--quiet", ROOT, folder / "REPO")
    version = (folder / "REPO/binder/runtime.txt").read_text().strip().removeprefix("python-")
    if not (python := shutil.which(f"python{version}")):
        raise SystemExit(f"Put python{version}, which binder/runtime.txt names, on the PATH.")
    run(python, "-m", "venv", folder / "env")
    env = {"PATH": f"{folder}/env/bin:{os.environ['PATH']}", "JUPYTER_PATH": "", "PYTHONPATH": ""}
    there = {"cwd": folder / "REPO", "env": os.environ | env}
    run("pip", "install", "--quiet", *also, **there)
    run("pip", "install", "--quiet", "-r", "binder/requirements.txt", **there)
    run("./binder/postBuild", **there)
    return env


def links(folder, *options):
    command = [folder / "env/bin/clue-widgets", "links", "https://example.org/OWNER/REPO"]
    output = run(*command, "--seed=7", *options)
    return dict(re.findall(r"^- ([^\[].*): (http\S+)$", output, re.MULTILINE))


@contextmanager
def started(folder, *command, port, env=None):
    with (folder / "other.log").open("w") as log:
        env = os.environ | (env or {})
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        eventually(lambda: any(c.laddr.port == port for c in psutil.net_connections("tcp")))
        yield
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def browsing():
    """A function that opens an address in a new browser. No page may ask for anything outside."""
    asked = []
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)

        def visit(url, user=None):
            page = browser.new_page(viewport={"width": 1366, "height": 900})
            page.set_default_timeout(120_000)
            page.on("request", lambda request: asked.append(request.url))
            page.goto(url)
            if user:
                page.get_by_label("Username").fill(user)
                page.get_by_role("button", name="Sign in").click()
            return Player(page)

        yield visit
    assert not [url for url in asked if re.match(r"https?://(?!127\.0\.0\.1:)", url)], asked


def run_lesson(page):
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    page.locator(".jp-Notebook .jupyter-widgets").first.wait_for(state="attached")
    page.get_by_text("| Idle").wait_for()
    assert not page.locator('[data-mime-type="application/vnd.jupyter.error"]').count()


def play_a_match(opener, go, base):
    """From the start screen, open a table. A browser with no login joins by its link."""
    opener.press("Play with friends")
    link = opener.page.locator(".clue-address").inner_text()
    assert re.fullmatch(rf"{base}join/\d+", link), link
    guest = go(link)
    guest.sit("Bo")
    opener.press("Instant", "Fill with bots and start without me")
    guest.act("Hall", ("Plum", "Rope"))
    guest.page.reload()
    expect(guest.log).to_contain_text("You ")
    return guest


def rehearse_binder(folder):
    # The extensions that repo2docker puts in every image.
    base = ["notebook==7.*", "jupyter-offlinenotebook", "jupyter-resource-usage"]
    env = follow_binder(folder, *base)
    run(sys.executable, "-m", "venv", folder / "tools")
    run(folder / "tools/bin/pip", "install", "--quiet", "jupyter-repo2docker")
    plan = run(folder / "tools/bin/repo2docker", "--no-build", folder / "REPO")
    assert '-r "binder/requirements.txt"' in plan and "RUN ./binder/postBuild" in plan
    found = links(folder)
    lesson = next(link for title, link in found.items() if title.startswith("Lesson 1"))
    with binder(folder / "REPO", [folder / "env/bin/jupyter-lab"], env) as server, browsing() as go:
        link = play_reload_and_share(go(launched(server, found["Play deal 7"])), server.url)
        assert link.startswith("https://binder.example.org/v2/") and TOKEN not in link
        expect(go(launched(server, link)).status).to_contain_text("suggest in the Hall")
        run_lesson(go(launched(server, lesson)).page)


def rehearse_hub(folder, parent="", *options):
    env = follow_binder(folder, "jupyterhub", "nbgitpuller")
    run("npm", "install", "--silent", "--prefix", folder, "configurable-http-proxy")
    env["PATH"] += f":{folder}/node_modules/.bin"
    enable = ("server", "extension", "enable", "--sys-prefix", "clue_widgets")
    run(folder / "env/bin/jupyter", *enable, env=os.environ | env)
    ports = {name: free_port() for name in ("port", "hub_port", "api_port")}
    config = HUB_CONFIG.format(folder=folder, parent=parent, **ports)
    (folder / "jupyterhub_config.py").write_text(config)
    run("git", "branch", "20260115", cwd=folder / "REPO")
    hub = f"http://127.0.0.1:{ports['port']}/jupyter/"
    found = links(folder, "--hub", hub, *options)
    lesson = next(link for title, link in found.items() if title.startswith("Lesson 1"))
    with started(folder, "jupyterhub", port=ports["port"], env=env), browsing() as go:
        time.sleep(5)  # The proxy listens before the hub has given it a route.
        link = play_reload_and_share(go(found["Play deal 7"], "ann"), f"{hub}user/ann/")
        app = quote(f"voila/render/{parent}REPO/notebooks/clue.ipynb")
        assert link.startswith(f"{hub}hub/user-redirect/{app}?"), link
        ben = go(lesson, "ben")
        run_lesson(ben.page)
        ben.page.on("dialog", lambda dialog: dialog.accept())
        ben.page.goto(link)
        expect(ben.status).to_contain_text("suggest in the Hall")
        assert "/user/ben/" in ben.page.url
        guest = play_a_match(go(found["Play Clue"], "ann"), go, f"{hub}user/ann/")
        guest.page.goto(f"{hub}user/ann/join/new")
        expect(guest.page.get_by_label("Username")).to_be_visible()
        assert ben.page.goto(f"{hub}user/ann/join/new").status == 403


def rehearse_hub_parent(folder):
    parent = "my courses/logic/"
    rehearse_hub(folder, parent, f"--hub-parent={parent}", "--ref=refs/heads/20260115")


def rehearse_proxy(folder):
    location = re.findall("```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[
        0
    ]
    with running(folder, "--prefix=/clue") as server, browsing() as go:
        # With a final slash, nginx takes the prefix off.
        for upstream in (server.url.rstrip("/"), server.url):
            port, here = free_port(), location.replace("http://127.0.0.1:8866", upstream)
            config = NGINX_CONFIG.format(
                user=getpass.getuser(), folder=folder, port=port, location=here
            )
            (folder / "nginx.conf").write_text(config)
            with started(folder, "nginx", "-e", "stderr", "-c", folder / "nginx.conf", port=port):
                player = go(url := f"http://127.0.0.1:{port}/clue/?seed=7")
                player.go_to_the_hall_and_mark()
                player.page.reload()
                player.expect_painted()
                player.press("Menu", "Share this position")
                link = player.page.locator(".clue-toast input").input_value()
                assert link.startswith(url.replace("seed=7", "game="))
                base = url.removesuffix("?seed=7")
                play_a_match(go(base), go, base)


def rehearse_culling(folder):
    async def scene():
        names = ["idle", "closed", "disconnected", "gone silent", "never connected"]
        pages = {name: Visitor(server.url) for name in names}
        for name, page in pages.items():
            await (page.load if name == "never connected" else page.open)("seed=7")
        kernels = {
            name: kernel
            for kernel in psutil.Process(server.process.pid).children()
            for name, page in pages.items()
            if page.kernel in " ".join(kernel.cmdline())
        }
        await pages["closed"].leave()
        pages["disconnected"].vanish()
        # Like a laptop with its lid shut: the connection stays, but nothing answers a ping.
        pages["gone silent"].socket.protocol._write_frame = lambda *_, **__: asyncio.Future()
        start = time.monotonic()
        while (seconds := time.monotonic() - start) < 120:
            for name in [name for name, kernel in kernels.items() if not kernel.is_running()]:
                print(f"{name}: kernel gone after {seconds:.0f} s")
                del kernels[name]
            await asyncio.sleep(0.25)
        assert list(kernels) == ["idle"]
        await asyncio.sleep(20)
        await pages["idle"].press("Roll")
        assert "Hall" in pages["idle"].destinations()[1]

    with running(folder) as server:
        enact(scene())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["binder", "hub", "hub_parent", "proxy", "culling"])
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        try:
            globals()[f"rehearse_{check}"](Path(scratch))
        except Exception:
            for log in [*Path(scratch).glob("*.log"), *Path(scratch).glob("REPO/*.log")]:
                print(log.read_text()[-4000:])
            raise
    print(f"{check}: passed")
