"""A lecture hall of 500 joins one class on the real server, on loopback, and answers its polls.

Run from the repository's root: python -m benchmarks.classroom

Each student fetches the light page and speaks its protocol. The peer is a relay of a few lines that
sends everyone the same bytes and stores nothing, which is the least that a server could do.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import urlencode

import psutil
from tornado import web
from tornado.websocket import WebSocketHandler

import clue_widgets as clue
from benchmarks.matches import PING_SECONDS, Phone
from clue_widgets.serve.join.limits import Limits
from clue_widgets.serve.sockets import make_room
from tests.browser.servers import eventually, free_port, is_listening, running

JOIN_SECONDS, ANSWER_SECONDS, POLLS = 8, 4, 5
"""Students arrive, and answer, at random within so long. The budgets are 10 s and 5 s."""


class Student(Phone):
    """A phone that notes when it last heard of a change."""

    def __init__(self, url: str) -> None:
        super().__init__(url, asyncio.Event())
        self.changed_at, self.last_change = 0.0, ""

    def has(self, words: str) -> bool:
        """Whether some part of the last change holds these words."""
        return words in self.last_change

    def _hear(self, text: str | bytes | None) -> None:
        if isinstance(text, str) and text.startswith('{"parts":{"'):
            self.changed_at, self.last_change = time.perf_counter(), text
        super()._hear(text)


async def reach(hall: Sequence[Student], send: Awaitable[object], words: str) -> float:
    """The seconds from sending something until the last phone shows it."""
    for each in hall:
        each.last_change = ""
    start = time.perf_counter()
    await asyncio.gather(send, *(each.until(lambda each=each: each.has(words)) for each in hall))
    return max(each.changed_at for each in hall) - start


async def spread(
    hall: Sequence[Student], seconds: float, act: Callable[[int, Student], Awaitable[None]]
) -> tuple[float, float]:
    """Everyone acts at a random moment. Gives when the last was done, and the longest wait."""
    rng, start = random.Random(len(hall)), time.perf_counter()

    async def one(number: int, delay: float) -> float:
        await asyncio.sleep(delay)
        await act(number, hall[number])
        return time.perf_counter() - start - delay

    waits = await asyncio.gather(*(one(n, rng.uniform(0, seconds)) for n in range(len(hall))))
    return time.perf_counter() - start, max(waits)


async def solving(room: clue.Classroom, hall: Sequence[Student], seconds: float) -> None:
    """Everyone marks three cells of a puzzle at random, and then asks for a hint."""
    given = await reach(hall, asyncio.to_thread(room.give, clue.puzzle(4, 7)), "clue-list")
    rng = random.Random(0)

    async def mark(_: int, student: Student) -> None:
        await student.click(f"cell:{rng.choice([0, 2, 3, 4, 6, 7, 8])},{rng.randrange(4)}")

    marks = [(await spread(hall, seconds, mark))[1] for _ in range(3)]
    _, hint = await spread(hall, seconds, lambda _, student: student.click("hint:0"))
    if not all(student.has("Look") for student in hall):
        raise RuntimeError("A hint was not shown.")
    print(
        f"A puzzle reached all in {given:.2f} s. The longest wait was {max(marks):.2f} s for a "
        f"mark, and {hint:.2f} s for a hint."
    )


async def lecture(url: str, server: psutil.Process, size: int, at_once: bool) -> tuple[float, str]:
    """Prints the figures. Gives the median time for a question, and the message that carried it."""
    room = await asyncio.to_thread(clue.Classroom.open, url)
    hall, projector, megabytes = [Student(url) for _ in range(size)], Student(url), [0.0]
    await projector.open(room.teacher_link.partition("/join/")[2])

    async def join(number: int, student: Student) -> None:
        await student.open(room.code)
        await student.click("attend", urlencode({"name": f"Student {number}"}))
        if "You are in" not in student.html("status"):
            raise RuntimeError(f"Not in: {student.html('refused')}")

    async def answer(number: int, student: Student) -> None:
        await student.click(do, urlencode({"chance": f"{number % 100}%"}))
        if not student.has("Your answer"):
            raise RuntimeError(f"Not stored: {student.last_change}")

    async def keep_watch() -> None:
        while True:
            family = [server, *server.children(recursive=True)]
            sizes = await asyncio.to_thread(lambda f=family: [p.memory_full_info().pss for p in f])
            megabytes.append(sum(sizes) / 1e6)
            for each in (each for each in (projector, *hall) if each.answered >= 0):
                each.say(type="Ping")
            await asyncio.sleep(PING_SECONDS)

    watcher = asyncio.create_task(keep_watch())
    done, wait = await spread(hall, JOIN_SECONDS * (not at_once), join)
    print(f"{size} joined within {done:.1f} s. The longest wait was {wait:.2f} s.")
    questions, answers, reveals = [], [], []
    game = clue.Game(3, 7, clue.Rules(board=False))
    for number in range(1, POLLS + 1):
        game.run(3)
        notes, do = game.view("White").notes, f"answer:{number}:1"
        questions.append(await reach(hall, asyncio.to_thread(room.ask, notes, "Hall"), do))
        message = hall[0].last_change
        answers.append(await spread(hall, ANSWER_SECONDS * (not at_once), answer))
        reveal = projector.click(f"stage:{number}:revealed")
        reveals.append(await reach(hall, reveal, "Your Brier score"))
        stored = await asyncio.to_thread(lambda: room.poll.answers)
        if stored != {f"Student {n}": n % 100 / 100 for n in range(size)}:
            raise RuntimeError("An answer was lost.")
    print(
        f"In {POLLS} polls, at worst: a question reached all in {max(questions):.2f} s; all had "
        f"answered within {max(a[0] for a in answers):.1f} s, with a wait of "
        f"{max(a[1] for a in answers):.2f} s; the reveal reached all in {max(reveals):.2f} s."
    )
    await asyncio.sleep(PING_SECONDS)
    print(
        f"PSS with the spare kernels: {megabytes[1]:.0f} MB empty, {max(megabytes):.0f} MB at most."
    )

    await solving(room, hall, ANSWER_SECONDS * (not at_once))
    print(f"PSS after the puzzle: {max(megabytes):.0f} MB at most.")

    start = time.perf_counter()
    await asyncio.to_thread(room.tables, 4, True)
    await asyncio.gather(
        *(each.until(lambda each=each: "/app/play" in each.parts) for each in hall)
    )
    seated = time.perf_counter() - start
    await asyncio.sleep(PING_SECONDS + 1)
    ended = await reach(hall, asyncio.to_thread(room.end_tables), "The round is over")
    print(f"At tables in {seated:.1f} s, and back in {ended:.1f} s, in {max(megabytes):.0f} MB.")
    watcher.cancel()
    for each in (projector, *hall):
        each.sent = -1
        each.socket.close()
    return statistics.median(questions), message


def relay(port: int) -> None:
    """Sends each Click's value to every page, and does nothing else."""
    pages: list[WebSocketHandler] = []

    class Page(web.RequestHandler):
        def get(self) -> None:
            self.finish()

    class Socket(WebSocketHandler):
        def get_compression_options(self) -> dict[str, int]:
            return {"compression_level": 3, "mem_level": 5}

        def on_message(self, text: str | bytes) -> None:
            if (message := json.loads(text))["type"] == "Hello":
                self.set_nodelay(True)
                pages.append(self)
                self.write_message('{"answered": 0}')
            for page in pages if message["type"] == "Click" else ():
                page.write_message(message["value"])

    async def serve() -> None:
        web.Application([("/join/socket", Socket), ("/join/", Page)]).listen(port, "127.0.0.1")
        await asyncio.Event().wait()

    asyncio.run(serve())


async def relayed(url: str, size: int, message: str) -> float:
    """The median time for the relay to bring the same message to as many."""
    hall = [Student(url) for _ in range(size)]
    await spread(hall, 2, lambda _, student: student.open(""))

    async def send() -> None:
        hall[0].say(type="Click", do="", value=message)

    times = [await reach(hall, send(), "answer:") for _ in range(POLLS)]
    for each in hall:
        each.sent = -1
    return statistics.median(times)


def main() -> None:
    """Run the hall, and then the peer."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--students", type=int, default=500, choices=range(4, 1001), metavar="4..1000"
    )
    parser.add_argument(
        "--at-once", action="store_true", help="all join, and answer, in one instant"
    )
    options = parser.parse_args()
    make_room(0, Limits())
    with tempfile.TemporaryDirectory() as folder, running(folder) as server:
        time.sleep(6)  # The spare kernels start.
        process = psutil.Process(server.process.pid)
        ours, message = asyncio.run(lecture(server.url, process, options.students, options.at_once))
        if "Traceback" in (log := server.log.read_text()):
            raise SystemExit(log)
    peer = multiprocessing.Process(target=relay, args=[port := free_port()], daemon=True)
    peer.start()
    eventually(lambda: is_listening(port))
    theirs = asyncio.run(relayed(f"http://127.0.0.1:{port}/", options.students, message))
    peer.terminate()
    print(f"A question, median: {ours:.3f} s; the relay {theirs:.3f} s; ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
