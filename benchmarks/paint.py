"""How long the real page takes from an input to the frame that shows its result.

Run from the repository's root: python -m benchmarks.paint
"""

import statistics
import tempfile
from collections.abc import Callable

from playwright.sync_api import Browser, Page, sync_playwright

import clue_widgets as clue
from tests.browser.player import Player
from tests.browser.servers import launch_chromium, running

SEEDS = range(1, 9)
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
  const changes = { childList: true, subtree: true };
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
    page.wait_for_function(f"probe.end && performance.now() - probe.end > {QUIET_MS}", polling=100)
    return float(page.evaluate("probe.end - probe.start"))


def visit(browser: Browser, url: str) -> Player:
    """A laptop-sized page with the probe in it."""
    player = Player(browser.new_page(viewport={"width": 1366, "height": 768}))
    player.page.goto(url)
    player.expect_painted()
    player.page.evaluate(PROBE)
    return player


def clicks(browser: Browser, url: str) -> list[float]:
    """In mid-game with the odds on: roll, move on the canvas, pick two cards, suggest, step."""
    times = []
    for seed in SEEDS:
        game = clue.Game(4, seed)
        game.run(turns=12)
        game.roll()
        rooms = [
            a.to
            for a in game.legal_actions()
            if isinstance(a, clue.Move) and a.to in game.view().deck.rooms
        ]
        if not rooms:
            continue
        player = visit(browser, f"{url}?seed={seed}&turn=12&sheet=odds&speed=paused")
        page, (x, y) = player.page, player.spot(rooms[0])
        for act in (
            player.button("Roll").click,
            lambda page=page, x=x, y=y: page.mouse.click(x, y),
            player.stage.get_by_role("button", name="Plum").click,
            player.stage.get_by_role("button", name="Rope").click,
            player.button("Suggest").click,
            player.button("Step").click,
        ):
            times.append(timed(page, act))
        page.close()
    return times


def replay_steps(browser: Browser, url: str) -> list[float]:
    """Forty steps from the middle of a finished game, with the odds on."""
    game = clue.Game(4, 7, bots=["novice", "novice", None, "novice"])
    game.run()
    player = visit(browser, f"{url}?game={game.code}&sheet=odds")
    player.press("Replay")
    player.page.get_by_label("Timeline").fill("40")
    return [timed(player.page, lambda: player.page.keyboard.press("ArrowRight")) for _ in range(40)]


def main() -> None:
    """Print the median and the 95th percentile of each."""
    with tempfile.TemporaryDirectory() as folder, running(folder) as server, sync_playwright() as p:
        browser = launch_chromium(p)
        for name, measure in (("Click to paint", clicks), ("Replay step", replay_steps)):
            times = measure(browser, server.url)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(
                f"{name}: median {median:.0f} ms, 95th percentile {slow:.0f} ms, n = {len(times)}"
            )


if __name__ == "__main__":
    main()
