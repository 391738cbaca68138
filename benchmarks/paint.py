"""How long the real page takes from an input to the frame that shows its result.

Run from the repository's root: python -m benchmarks.paint [--against COMMIT]
"""

import statistics
from collections.abc import Callable, Mapping

from playwright.sync_api import Browser, Page, sync_playwright

import clue_widgets as clue
from benchmarks.versions import servers
from tests.browser.player import Player
from tests.browser.servers import launch_chromium

SEEDS = range(1, 9)
ROUNDS = 3
"""Times come in whole frames of 17 ms, so the median of a single round jumps from run to run."""
QUIET_MS = 250

# From the input event to the end of the frame after the last update that it caused. The later
# frames of a travelling token are animation, so of canvas updates only the first counts.
PROBE = """() => {
  const probe = (window.probe = { start: 0, end: 0, canvas: false });
  const painted = () => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => { probe.end = performance.now(); };
    channel.port2.postMessage(null);
  });
  for (const type of ["mousedown", "keydown"]) {
    const begin = (e) => Object.assign(probe, { start: e.timeStamp, end: 0, canvas: false });
    addEventListener(type, begin, true);
  }
  const changes = { childList: true, subtree: true, attributes: true, characterData: true };
  new MutationObserver(painted).observe(document.querySelector(".clue-app"), changes);
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    if (this.canvas.isConnected && !probe.canvas) { probe.canvas = true; painted(); }
    return draw.apply(this, args);
  };
}"""


def timed(page: Page, act: Callable[[], object]) -> float:
    """Milliseconds from one input until the page has settled."""
    page.wait_for_timeout(600)
    act()
    page.wait_for_timeout(QUIET_MS)
    page.wait_for_function(
        f"() => probe.end && performance.now() - probe.end > {QUIET_MS}", polling=100
    )
    return float(page.evaluate("probe.end - probe.start"))


def visit(browser: Browser, url: str) -> Player:
    """A laptop-sized page with the probe in it."""
    player = Player(browser.new_page(viewport={"width": 1366, "height": 768}))
    player.page.goto(url)
    top = player.page.locator(".clue-layer").last
    if top.evaluate("(layer) => layer.tagName") == "CANVAS":  # The light page's board is SVG.
        player.expect_painted()
    player.page.evaluate(PROBE)
    return player


def clicks(browser: Browser, url: str, seed: int) -> list[float]:
    """In mid-game with the odds on: roll, move on the canvas, pick two cards, suggest, step."""
    game = clue.Game(4, seed)
    game.run(turns=12)
    game.roll()
    places = [action.to for action in game.legal_actions() if isinstance(action, clue.Move)]
    if not (rooms := [place for place in places if place in game.view().deck.rooms]):
        return []
    player = visit(browser, f"{url}?seed={seed}&turn=12&sheet=odds&speed=paused")
    page, (x, y) = player.page, player.spot(rooms[0])
    acts = (
        player.button("Roll").click,
        lambda: page.mouse.click(x, y),
        player.stage.get_by_role("button", name="Plum").click,
        player.stage.get_by_role("button", name="Rope").click,
        player.button("Suggest").click,
        player.button("Step").click,
    )
    times = [timed(page, act) for act in acts]
    page.close()
    return times


def replay_steps(browser: Browser, url: str, seed: int) -> list[float]:
    """Five steps from the middle of a finished game, with the odds on."""
    game = clue.Game(4, seed, bots=["novice", "novice", None, "novice"])
    game.run()
    player = visit(browser, f"{url}?game={game.code}&sheet=odds")
    page = player.page
    player.press("Replay")
    page.get_by_label("Timeline").fill(str(len(game.history) // 2))
    times = [timed(page, lambda: page.keyboard.press("ArrowRight")) for _ in range(5)]
    page.close()
    return times


def compare(
    browser: Browser,
    urls: Mapping[str, str],
    what: str,
    measure: Callable[[Browser, str, int], list[float]],
    rounds: int,
) -> None:
    """Print the median and the 95th percentile at each address. They take turns, page by page."""
    times: dict[str, list[float]] = {name: [] for name in urls}
    for seed in [*SEEDS] * rounds:
        for name, url in urls.items():
            times[name] += measure(browser, url, seed)
    for name, each in times.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=20)[-1]
        print(f"{what}, {name}: median {median:.0f} ms, 95% {slow:.0f} ms, n = {len(each)}")


def main() -> None:
    """Measure clicks and replay steps in each version."""
    with servers(__doc__) as versions, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        urls = {name: server.url for name, server in versions.items()}
        compare(browser, urls, "Click to paint", clicks, ROUNDS)
        compare(browser, urls, "Replay step", replay_steps, ROUNDS)


if __name__ == "__main__":
    main()
