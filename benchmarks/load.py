"""A class arrives at the real server, on loopback, and everyone plays with the odds on.

Run from the repository's root: python -m benchmarks.load

One real Chromium first finds out which files a page fetches. Each visitor then fetches the page
and those files, and speaks the widget protocol to its own kernel. The run stops by itself.
"""

import argparse
import asyncio
import random
import re
import statistics
import tempfile
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.player import Player
from tests.browser.servers import launch_chromium, running
from tests.hosting.visitor import Visitor

LONGEST_SECONDS = 900
THINKING_SECONDS = (0.5, 1.5)
PING_SECONDS = 4
# What a player who never accuses chooses, in order of preference.
BUTTONS = ("Suggest", "Roll", "Go", "End turn")
DESTINATIONS = ("(?!Toward|Stay|Centre|A corridor|Square)", "Toward", "Stay")


@dataclass
class Figures:
    """Everything that is measured."""

    answers: list[float] = field(default_factory=list)
    arrivals: list[float] = field(default_factory=list)
    memory: list[tuple[int, float, float, float]] = field(default_factory=list)
    playing: int = 0


class Student(Visitor):
    """Plays by the page's buttons and cards, and times each click."""

    def __init__(self, url: str, seed: int, figures: Figures, thinking: bool = True) -> None:
        super().__init__(url)
        self._random, self._figures, self._thinking = random.Random(seed), figures, thinking

    def title(self) -> str:
        """The status line's heading."""
        return str(re.findall("<h2.*?>(.*?)</h2>", self.panel("status")[1])[0])

    async def play(self, turns: int) -> int:
        """Play this many turns of its own, or to the end of the game. Returns how many."""
        played = 0
        while True:
            await self.until(lambda: re.search(r"^Your turn[,:]|^Show |wins?!?$", self.title()))
            await self.ping()  # The rest of a redraw may still be on its way.
            if "Play again" in self.buttons():
                return played
            if self.title().startswith("Your turn,"):
                if played == turns:
                    return played
                played += 1
            await self._move()

    async def click(self, action: Awaitable[None]) -> None:
        """Think, click, and time the answer: until its last update has arrived."""
        await asyncio.sleep(self._random.uniform(*THINKING_SECONDS) if self._thinking else 0)
        start = time.perf_counter()
        await action
        self._figures.answers.append(time.perf_counter() - start)
        if problem := self.panel("error")[1]:
            raise RuntimeError(problem)

    async def _move(self) -> None:
        before = self.address
        (hand, cards), (stage, chips) = self.panel("showable"), self.panel("stage")
        if shows := re.findall(r'data-do="(act:.+?)"', cards):
            await self.click(self.tell(hand, [shows[0], ""]))
        else:
            for group in chips.split('role="group"')[1:]:
                picks = re.findall(r'data-do="(pick:\d+)"', group)
                await self.click(self.tell(stage, [self._random.choice(picks), ""]))
            if ways := self.destinations()[1]:
                wanted = ([way for way in ways if re.match(p, way)] for p in DESTINATIONS)
                await self.click(self.choose(self._random.choice(next(filter(None, wanted)))))
            await self.click(self.press(next(filter(self.buttons().__contains__, BUTTONS))))
        if self.address == before:
            raise RuntimeError(f"A move changed nothing, at: {self.title()}")


def page_files(url: str) -> list[str]:
    """The files that a real page fetches."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.goto(f"{url}?seed=1")
        Player(page).expect_painted()
        names = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
        page.goto("about:blank")
    return [name.removeprefix(url) for name in names if name.startswith(f"{url}voila/")]


def memory(server: psutil.Process) -> tuple[float, float, float]:
    """Megabytes: all processes' PSS and RSS, and the largest kernel's RSS."""
    sizes = []
    for process in (server, *server.children()):
        with suppress(psutil.Error):
            sizes.append(process.memory_full_info())
    rss = [size.rss / 1e6 for size in sizes]
    return sum(size.pss for size in sizes) / 1e6, sum(rss), max(rss[1:])


async def attend(student: Student, query: str, files: list[str], figures: Figures) -> None:
    """Fetch everything, six files at a time as a browser does, and connect."""

    async def fetch_each(paths: list[str]) -> None:
        for path in paths:
            (await student.fetch(path)).rethrow()

    start = time.perf_counter()
    (await student.load(query)).rethrow()
    await asyncio.gather(*(fetch_each(files[lane::6]) for lane in range(6)))
    await student.connect()
    figures.arrivals.append(time.perf_counter() - start)
    figures.playing += 1
    if "%" not in "".join(state.get("html", "") for state in student.shown().values()):
        raise RuntimeError("The odds are not on.")


async def lesson(
    url: str, server: psutil.Process, files: list[str], options: argparse.Namespace
) -> tuple[Figures, list[BaseException]]:
    """Everyone arrives, plays, and stays connected until the last has finished."""
    figures, times = Figures(), random.Random(0)
    pings: list[asyncio.Task[None]] = []

    async def keep_pinging(student: Student) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await student.ping()

    async def take_part(seed: int, delay: float) -> None:
        await asyncio.sleep(delay)
        student = Student(url, seed, figures)
        query = f"seed={seed}&sheet=odds&bots={options.bots}&speed={options.speed}"
        await attend(student, query, files, figures)
        pings.append(asyncio.create_task(keep_pinging(student)))
        left = options.turns
        while left := left - await student.play(left):
            await student.click(student.press("Play again"))

    async def watch() -> None:
        while True:
            figures.memory.append((figures.playing, *await asyncio.to_thread(memory, server)))
            await asyncio.sleep(10)

    watcher = asyncio.create_task(watch())
    everyone = (
        asyncio.wait_for(take_part(seed, times.uniform(0, options.within)), LONGEST_SECONDS)
        for seed in range(options.visitors)
    )
    outcomes = await asyncio.gather(*everyone, return_exceptions=True)
    figures.memory.append((figures.playing, *memory(server)))
    outcomes += [ping.exception() for ping in pings if ping.done()]
    for task in (watcher, *pings):
        task.cancel()
    return figures, [outcome for outcome in outcomes if outcome]


def percentile_95(times: list[float]) -> float:
    """The time that 95% of these are within."""
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def report(figures: Figures) -> None:
    """Print the figures."""
    for name, times in (("Action answered", figures.answers), ("Page ready", figures.arrivals)):
        median = statistics.median(times)
        slow = percentile_95(times)
        print(
            f"{name}: median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms, "
            f"slowest {max(times) * 1000:.0f} ms, n = {len(times)}"
        )
    empty, full = figures.memory[0], [max(column) for column in zip(*figures.memory, strict=True)]
    for name, column in (("PSS", 1), ("RSS", 2)):
        print(
            f"{name}: {empty[column]:.0f} MB empty, {full[column]:.0f} MB at most, "
            f"{(full[column] - empty[column]) / full[0]:.0f} MB for each visitor"
        )
    print(f"Largest kernel: {full[3]:.0f} MB RSS")


def main() -> None:
    """Run the class, and fail if any visitor did."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(2, 101), metavar="2..100")
    parser.add_argument("--turns", type=int, default=10, choices=range(1, 31), metavar="1..30")
    parser.add_argument("--within", type=float, default=60, help="seconds in which all arrive")
    parser.add_argument("--bots", default="novice")
    parser.add_argument("--speed", default="normal", choices=["normal", "fast", "instant"])
    options = parser.parse_args()
    room = f"--max-visitors={options.visitors + 1}"
    with tempfile.TemporaryDirectory() as folder, running(folder, room) as server:
        files = page_files(server.url)
        time.sleep(6)  # The spare kernels are part of the empty server.
        print(f"Load average {psutil.getloadavg()[0]:.1f}. A page fetches {len(files)} files.")
        process, start = psutil.Process(server.process.pid), time.monotonic()
        figures, failures = asyncio.run(lesson(server.url, process, files, options))
        used = [sum(p.cpu_times()[:2]) for p in (process, *process.children())]
        print(
            f"{options.visitors} visitors, {len(failures)} failed, "
            f"{time.monotonic() - start:.0f} s. "
            f"CPU: server {used[0]:.0f} s, kernels {sum(used[1:]):.0f} s, "
            f"this script {time.process_time():.0f} s"
        )
        report(figures)
        if failures:
            raise SystemExit("\n".join([*map(repr, failures), server.log.read_text()]))


if __name__ == "__main__":
    main()
