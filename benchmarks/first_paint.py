"""How long one visitor waits, from asking for the page until it is drawn, with an empty cache.

Run from the repository's root: python -m benchmarks.first_paint [--against COMMIT]
"""

import statistics
import time

from playwright.sync_api import Browser, sync_playwright

from benchmarks.versions import servers
from tests.browser.servers import launch_chromium

VISITS = 10
# Time for the server to replace the spare kernel that the last visit took.
PAUSE_SECONDS = 4

# Notes the end of the frame that shows the Play button or, in a game, the board and its pieces.
PROBE = """
const painted = () => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => { window.paintedAt ??= performance.now(); };
  channel.port2.postMessage(null);
});
const drawn = new Set();
const check = () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const offers = (label) => all(".clue-app button").some((b) => b.textContent.trim() === label);
  const [floor, pieces] = [0, -1].map((layer) => all(".clue-layer").at(layer));
  const game = drawn.has(floor) && drawn.has(pieces) && offers("Roll") && all("table").length;
  if (game || (offers("Play") && offers("Help me at a real table"))) painted();
};
new MutationObserver(check).observe(document, { childList: true, subtree: true });
const draw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...where) {
  if (image instanceof HTMLImageElement || drawn.has(image)) drawn.add(this.canvas);
  draw.call(this, image, ...where);
  if (!window.paintedAt) check();
};
"""


def first_paint(browser: Browser, url: str) -> float:
    """Seconds for one visit by a browser that has never been here."""
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(PROBE)
    time.sleep(PAUSE_SECONDS)
    page.goto(url, wait_until="commit")
    seconds = float(page.wait_for_function("window.paintedAt", polling=250).json_value()) / 1000
    page.close()
    return seconds


def main() -> None:
    """Print the median and the slowest visit, for the start screen and for a game."""
    with servers(__doc__) as versions, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for what, query in (("Start screen", ""), ("A game, odds on", "?seed=7&sheet=odds")):
            urls = [server.url + query for server in versions.values()]
            rounds = [[first_paint(browser, url) for url in urls] for _ in range(VISITS)]
            for name, times in zip(versions, zip(*rounds, strict=True), strict=True):
                print(
                    f"{what}, {name}: median {statistics.median(times):.2f} s, "
                    f"slowest {max(times):.2f} s, n = {len(times)}"
                )


if __name__ == "__main__":
    main()
