"""Starts a Jupyter server with the arguments and variables that BinderHub gives one."""

from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.servers import eventually, running

PREFIX, TOKEN = "user/owner-repo-abc123/", "s3cret"
VARIABLES = {
    "BINDER_LAUNCH_HOST": "https://binder.example.org/",
    "BINDER_REQUEST": "v2/gh/OWNER/REPO/HEAD",
    "BINDER_PERSISTENT_REQUEST": "v2/gh/OWNER/REPO/0123abc",
    "JUPYTERHUB_BASE_URL": "/",
}


@contextmanager
def binder(repository, command, env=None):
    options = [f"--ServerApp.base_url=/{PREFIX}", f"--ServerApp.token={TOKEN}", "--allow-root"]
    options += ["--ServerApp.trust_xheaders=True", "--ip=127.0.0.1"]
    with running(repository, *options, command=command, env=VARIABLES | (env or {})) as server:
        yield server._replace(url=server.url + PREFIX)


def launched(server, link):
    """Where Binder sends the browser once a link's server is up."""
    path = parse_qs(urlsplit(link).query)["urlpath"][0]
    return f"{server.url}{path}{'&' if '?' in path else '?'}token={TOKEN}"


def play_reload_and_share(player, base):
    """Play deal 7 as far as the Hall, reload, and return the link to that position."""
    page = player.page

    def kernels():
        token = next(c["value"] for c in page.context.cookies(base) if c["name"] == "_xsrf")
        return page.request.get(f"{base}api/kernels", headers={"X-XSRFToken": token}).json()

    player.expect_painted()
    player.go_to_the_hall_and_mark()
    page.reload()
    player.expect_painted()
    expect(player.status).to_contain_text("suggest in the Hall")
    eventually(lambda: len(kernels()) == 1, 20)
    player.press("Menu", "Share this position")
    return page.locator(".clue-toast input").input_value()
