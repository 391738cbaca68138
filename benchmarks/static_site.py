"""The static site's size and speed on loopback, beside the served app's in the same run.

Run from the repository's root: python -m benchmarks.static_site
"""

import gzip
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Playwright, expect, sync_playwright

from benchmarks import first_paint, paint
from clue_widgets.screens.address.query import to_address
from clue_widgets.screens.openings import at_real_table
from clue_widgets.site.build import build
from clue_widgets.site.gathering import usual_cache
from tests.browser.player import Player
from tests.browser.servers import FLAGS, chromium_path, launch_chromium, running
from tests.deduce.cases import POSITIONS
from tests.site.hosting import PATH, Host, hosted

VISITS = 10
GAME = "?seed=7&sheet=odds"
SETTLE_SECONDS = 2

# Notes the end of the first frame with the start screen in it, and of the first with a game.
PROBE = """
const painted = (name) => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => { window[name] ??= performance.now(); };
  channel.port2.postMessage(null);
});
new MutationObserver(() => {
  if (document.querySelector(".clue-start")) painted("startAt");
  if (document.querySelector(".clue-play table")) painted("gameAt");
}).observe(document, { childList: true, subtree: true });
"""


def visit(playwright: Playwright, profile: str, url: str) -> tuple[float, float]:
    """In a browser that has just been started: seconds to the start screen, and to the game."""
    options = {"executable_path": chromium_path(), "args": FLAGS}
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        page = context.pages[0]
        page.add_init_script(PROBE)
        time.sleep(SETTLE_SECONDS)
        page.goto(url + GAME, wait_until="commit")
        page.wait_for_function(
            "() => window.gameAt && navigator.serviceWorker.controller", polling=250
        )
        expect(Player(page).button("Roll")).to_be_enabled()
        return page.evaluate("startAt") / 1000, page.evaluate("gameAt") / 1000


def loading(playwright: Playwright, browser: Browser, host: Host, served: str) -> None:
    """Print the size of a first visit, and the times to load."""
    rows = []
    for _ in range(VISITS):
        with tempfile.TemporaryDirectory() as profile:
            host.sent.clear()
            start, cold = visit(playwright, profile, host.url)
            bodies = [body for _, body in host.sent]
            cached = visit(playwright, profile, host.url)[1]
        rows.append((start, cold, cached, first_paint.first_paint(browser, served + GAME)))
    plain, zipped = sum(map(len, bodies)), sum(len(gzip.compress(body, 6)) for body in bodies)
    print(f"A first visit: {zipped / 1e6:.1f} MB with gzip, {plain / 1e6:.1f} MB without")
    names = ("Start screen", "Playable, cold", "Playable, cached", "Playable, served")
    for name, times in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


def entries(browser: Browser, url: str, seed: int) -> list[float]:
    """At a real table after nine turns, with odds and advice: enter a suggestion and its answer."""
    notes = [each["notes"] for each in POSITIONS if each["name"].endswith("-9-turns")]
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{url}?{to_address(at_real_table(notes[seed % len(notes)]))}")
    form = page.locator(".clue-form")
    form.wait_for()
    page.evaluate(paint.PROBE)
    taps = [form.get_by_role("button", name=card) for card in ("Plum", "Rope", "Hall")]
    taps.append(form.get_by_role("group", name="Who showed").get_by_text("Nobody"))
    times = [paint.timed(page, tap.click) for tap in (*taps, Player(page).button("Add"))]
    page.close()
    return times


def main() -> None:
    """Build the site, and measure it."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder) / PATH, usual_cache(), print)
        with hosted(folder) as host, running(folder) as server:
            browser = launch_chromium(playwright)
            loading(playwright, browser, host, server.url)
            urls = {"site": host.url, "served": server.url}
            paint.compare(browser, urls, "A click in a game", paint.clicks, rounds=1)
            paint.compare(browser, urls, "A tap at a real table", entries, rounds=1)


if __name__ == "__main__":
    main()
