"""Fifty tables of four arrive at the real server, on loopback, and play with the odds on.

Run from the repository's root: python -m benchmarks.matches

Each player fetches the light page and speaks its protocol. With --peer, the same run then puts a
class on the page that has a kernel for each visitor. The run stops by itself.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

import clue_widgets as clue
from benchmarks import load
from clue_widgets.session.match.names import new_token
from tests.browser.player import Player
from tests.browser.servers import launch_chromium, running
from tests.browser.weighing import Scales

SEATS, ARRIVAL_SECONDS, PING_SECONDS, PATIENCE_SECONDS = 4, 5, 5, 60
THINKING_SECONDS = (1, 3)
PEER_VISITORS = 30


@dataclass
class Figures:
    """`seated` counts from the start of the rush, and `waits` from each player's own arrival."""

    seated: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    actions: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


class Phone:
    """A light page that draws nothing."""

    def __init__(self, url: str, news: asyncio.Event) -> None:
        self.url, self.path = url, ""
        self.parts: dict[str, Any] = {}
        self.revision = self.sent = self.answered = -1
        self.heard_at = 0.0
        self._news = news

    async def open(self, path: str) -> None:
        """Fetch the page, connect, and wait for the first picture."""
        await AsyncHTTPClient(max_clients=500).fetch(f"{self.url}join/{path}")
        address = f"ws{self.url.removeprefix('http')}join/socket"
        self.socket = await websocket_connect(
            address, on_message_callback=self._hear, compression_options={}
        )
        self.sent = 0
        self.say(type="Hello", token=new_token(), server=self.url, path=path)
        await self.until(lambda: self.answered == 0)

    def say(self, **message: str) -> None:
        """Send a message."""
        self.socket.write_message(json.dumps(message))

    async def click(self, do: str, value: str = "") -> None:
        """Send an intent, and wait for the answer."""
        self.sent += 1
        self.say(type="Click", do=do, value=value)
        await self.until(lambda: self.answered == self.sent)

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for the table's messages to make something true."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._news.clear()
                await self._news.wait()

    def html(self, name: str) -> str:
        """A panel of the play screen."""
        return str(next(p for key, p in self.parts.items() if key.endswith(f"/{name}"))["html"])

    def controls(self) -> dict[str, Any]:
        """The buttons and lists for a move, by label."""
        keys = self.parts["/app/play/controls/actions"]["children"]
        return {self.parts[key]["label"]: self.parts[key] for key in keys}

    def _hear(self, text: str | bytes | None) -> None:
        message = json.loads(text or '{"refused": "The connection closed."}')
        if "refused" in message and self.sent >= 0:
            print(message["refused"])
        self.path = message.get("path", self.path)
        self.parts |= message.get("parts", {})
        if message.get("revision", self.revision) != self.revision:
            self.revision, self.heard_at = message["revision"], time.perf_counter()
        self.answered = message.get("answered", self.answered)
        self._news.set()


async def move(table: list[Phone], rng: random.Random, figures: Figures) -> None:
    """Whoever must act thinks, making any picks meanwhile, and acts. Nobody accuses."""
    mover = next(phone for phone in table if phone.html("alerting"))
    groups = mover.html("stage").split('role="group"')[1:]
    picks = [(rng.choice(re.findall(r'data-do="(pick:\d+)"', group)), "") for group in groups]
    if ways := mover.controls().get("Destination"):
        wanted = (
            [v for v, label in ways["options"] if re.match(p, label)] for p in load.DESTINATIONS
        )
        picks.append(("destination", rng.choice(next(filter(None, wanted)))))
    pause = rng.uniform(*THINKING_SECONDS) / (len(picks) + 1)
    for pick in picks:
        await asyncio.sleep(pause)
        await mover.click(*pick)
    await asyncio.sleep(pause)
    buttons = [each["do"] for label, each in mover.controls().items() if label in load.BUTTONS]
    do = [*re.findall(r'data-do="(act:.+?)"', mover.html("showable")), *buttons][0]
    revision, start = mover.revision, time.perf_counter()
    await mover.click(do)
    await mover.until(lambda: all(phone.revision == revision + 1 for phone in table))
    figures.actions.append(max(phone.heard_at for phone in table) - start)


async def hall(url: str, server: psutil.Process, tables: int, seconds: float) -> Figures:
    """Everyone arrives within five seconds, each table's first by opening it. Then all play."""
    figures, phones, start = Figures(), list[Phone](), time.perf_counter()

    async def arrive(phone: Phone, delay: float, opener: Phone, name: str) -> None:
        await asyncio.sleep(delay)
        if phone is not opener:
            while not opener.path:
                await asyncio.sleep(0.02)
        await phone.open(opener.path or "new")
        await phone.click("sit", f"name={name}")
        if "You are" not in phone.html("status"):
            raise RuntimeError(f"Not seated: {phone.html('refused')}")
        figures.seated.append(time.perf_counter() - start)
        figures.waits.append(figures.seated[-1] - delay)
        phones.append(phone)

    async def play(seed: int) -> None:
        rng, news = random.Random(seed), asyncio.Event()
        table = [Phone(url, news) for _ in range(SEATS)]
        delays = sorted(rng.uniform(0, ARRIVAL_SECONDS) for _ in table)
        await asyncio.gather(
            *(arrive(table[i], delays[i], table[0], f"P{i}") for i in range(SEATS))
        )
        await table[0].click("start")
        for phone in table:
            await phone.until(lambda phone=phone: "/app/play" in phone.parts)  # type: ignore[misc]
            await phone.click("level", "odds")
            if "%" not in phone.html("grid"):
                raise RuntimeError("The odds are not on.")
        while time.perf_counter() < start + seconds:
            await move(table, rng, figures)

    async def keep_watch() -> None:
        while True:
            figures.megabytes.append((await asyncio.to_thread(server.memory_full_info)).pss / 1e6)
            await asyncio.sleep(PING_SECONDS)
            for phone in phones:
                phone.say(type="Ping")

    figures.megabytes.append(server.memory_full_info().pss / 1e6)
    watcher = asyncio.create_task(keep_watch())
    await asyncio.gather(*map(play, range(tables)))
    watcher.cancel()
    for phone in phones:
        phone.sent = -1
    return figures


def page_kilobytes(url: str, light: bool) -> float:
    """What Chromium loads, with an empty cache, until it shows a game with the odds on."""
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        scales, player = Scales(page), Player(page)
        if light:
            page.goto(clue.Match.open(url, bots=[None, "novice", "novice", "novice"]).link)
            player.sit("Ann")
            player.choose("Sheet", "Odds")
        else:
            page.goto(f"{url}?seed=1&sheet=odds")
            player.expect_painted()
        page.locator(".clue-heat").first.wait_for()
        page.wait_for_timeout(500)
        page.goto("about:blank")
    return float(scales.bytes / 1000)


def peer() -> dict[str, float]:
    """The same figures for a class on the page with kernels."""
    options = argparse.Namespace(
        visitors=PEER_VISITORS, turns=3, within=ARRIVAL_SECONDS, bots="novice", speed="normal"
    )
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        kilobytes, files = page_kilobytes(server.url, False), load.page_files(server.url)
        time.sleep(6)
        process = psutil.Process(server.process.pid)
        figures, failures = asyncio.run(load.lesson(server.url, process, files, options))
    if failures:
        raise SystemExit("\n".join(map(repr, failures)))
    sizes = [reading[1] for reading in figures.memory]
    return {
        "Action, 95th percentile, ms": load.percentile_95(figures.answers) * 1000,
        "Memory for each player, MB": (max(sizes) - sizes[0]) / PEER_VISITORS,
        "Longest wait to get in, s": max(figures.arrivals),
        "Page, kB": kilobytes,
    }


def main() -> None:
    """Run the hall, and print its figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, choices=range(1, 201), metavar="1..200")
    parser.add_argument(
        "--seconds", type=int, default=180, choices=range(20, 901), metavar="20..900"
    )
    parser.add_argument("--peer", action="store_true", help="also measure the page with kernels")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        time.sleep(6)  # The spare kernels start.
        process, before = psutil.Process(server.process.pid), time.process_time()
        used = sum(process.cpu_times()[:2])
        figures = asyncio.run(hall(server.url, process, options.tables, options.seconds))
        used, own = sum(process.cpu_times()[:2]) - used, time.process_time() - before
        kilobytes = page_kilobytes(server.url, True)
        if "Traceback" in (log := server.log.read_text()):
            raise SystemExit(log)
    players, times, sizes = options.tables * SEATS, figures.actions, figures.megabytes
    print(
        f"{players} players, {len(times):,} actions in {options.seconds} s. "
        f"CPU: server {used:.0f} s, this script {own:.0f} s.\n"
        f"An action reached all four seats: median {statistics.median(times) * 1000:.0f} ms, "
        f"slowest {max(times) * 1000:.0f} ms. All were seated {max(figures.seated):.1f} s after "
        f"the first arrived.\nServer PSS: {sizes[0]:.0f} MB empty, {max(sizes):.0f} MB at most."
    )
    ours = {
        "Action, 95th percentile, ms": load.percentile_95(times) * 1000,
        "Memory for each player, MB": (max(sizes) - sizes[0]) / players,
        "Longest wait to get in, s": max(figures.waits),
        "Page, kB": kilobytes,
    }
    theirs = peer() if options.peer else {}
    for name, value in ours.items():
        beside = (
            f"; with kernels {theirs[name]:.4g}, ratio {value / theirs[name]:.2g}" if theirs else ""
        )
        print(f"{name}: {value:.4g}{beside}")


if __name__ == "__main__":
    main()
