import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player
from tests.browser.servers import chromium_path, launch_chromium, require, running
from tests.site.hosting import built_site

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    """The headless shell comes first: it spends no time on a window and an address bar."""
    path = shutil.which("chromium-headless-shell") or chromium_path()
    return launch_chromium(playwright, require(path, "Chromium", "chromium"))


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture(scope="package")
def voila(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("voila")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens pages. The test fails if one asks for anything off this machine, or shows an error."""
    contexts, outside = [], []

    def note(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            outside.append(request.url)

    def open_page(url, width=1366, height=768, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.on("request", note)
        page = context.new_page()
        page.goto(url)
        return Player(page, touch=options.get("has_touch", False))

    yield open_page
    pages = [page for context in contexts for page in context.pages]
    errors = [text for page in pages for text in page.locator(".clue-error p").all_inner_texts()]
    for context in contexts:
        context.close()
    assert (outside, errors) == ([], [])
