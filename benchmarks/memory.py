"""One visitor plays game after game in one kernel of the real server, with the odds on.

Run from the repository's root: python -m benchmarks.memory [--games 50]
"""

import argparse
import asyncio
import tempfile

import psutil

from benchmarks.load import Figures, Student
from tests.browser.servers import running

SECONDS_PER_GAME = 24
"""A run that is slower than this on average is stuck, and is stopped."""
MOST_TURNS = 200


async def play_on(url: str, server: psutil.Process, games: int) -> None:
    """Play each game to its end, open its review, and print the sizes after every fifth."""
    student = Student(url, 0, Figures(), thinking=False)
    await student.open("seed=0&sheet=odds&speed=instant")
    kernel = next(k for k in server.children() if student.kernel in " ".join(k.cmdline()))
    print("Games  Kernel RSS (MB)  Server RSS (MB)  Widgets")
    for game in range(1, games + 1):
        await student.play(MOST_TURNS)
        await student.press("Review")
        await student.press("Back to the game")
        if game == 1 or game % 5 == 0:
            kernel_size, server_size = (p.memory_info().rss / 1e6 for p in (kernel, server))
            print(f"{game:5}{kernel_size:17.1f}{server_size:17.1f}{len(student.models):9}")
        await student.press("Play again")


def main() -> None:
    """Start a server, and play."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        playing = play_on(server.url, psutil.Process(server.process.pid), games)
        asyncio.run(asyncio.wait_for(playing, games * SECONDS_PER_GAME))


if __name__ == "__main__":
    main()
