"""Kernels come and go with their pages."""

import asyncio
import signal
import socket
import sys

import psutil
import pytest
from click.testing import CliRunner

from clue_widgets.cli import main
from clue_widgets.serve.kernels import SPARES
from tests.browser.servers import eventually, running
from tests.hosting.visitor import Visitor, enact

IMPATIENT = [
    *(sys.executable, "-c"),
    "from clue_widgets.serve import visits; visits.ABSENCE_SECONDS = 8\n"
    "from clue_widgets.cli import main; main()",
]


def kernels(server):
    return psutil.Process(server.process.pid).children()


def process_of(page, server):
    return next(kernel for kernel in kernels(server) if page.kernel in " ".join(kernel.cmdline()))


def test_only_open_pages_keep_a_kernel_and_ctrl_c_stops_them_all(tmp_path):
    async def scene():
        idle, closed, lost = [await Visitor(server.url).open("seed=7") for _ in range(3)]
        await (preview := Visitor(server.url)).load()
        doomed = [process_of(page, server) for page in (closed, lost, preview)]
        await closed.leave()
        lost.vanish()
        await asyncio.to_thread(eventually, lambda: not any(p.is_running() for p in doomed))
        assert len(kernels(server)) == 1 + SPARES
        await idle.press("Roll")
        assert "Hall" in idle.destinations()[1]

        arriving = asyncio.create_task(Visitor(server.url).load())
        await asyncio.sleep(0.05)
        started = kernels(server)
        server.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(server.process.wait, 30) == 0
        assert not [kernel for kernel in started if kernel.is_running()]
        await asyncio.gather(arriving, return_exceptions=True)

    with running(tmp_path, command=IMPATIENT) as server:
        enact(scene())
    assert server.log.read_text() == f"Clue is at {server.url}\nPress Ctrl-C to stop.\n"


def test_a_full_server_turns_newcomers_away_and_lets_its_players_back(tmp_path):
    async def scene():
        ann = await Visitor(server.url).open("seed=7")
        for newcomer in (Visitor(server.url), Visitor(server.url, ann.cookie)):
            page = await newcomer.load(ann.address)
            assert (page.code, b"The mansion is full" in page.body) == (503, True)
        await ann.press("Roll")
        await ann.leave()
        assert (await Visitor(server.url).load()).code == 503
        ann = await Visitor(server.url, ann.cookie).open(ann.address)
        await ann.choose("Hall")
        await ann.press("Go")

        for kernel in kernels(server):
            kernel.kill()
        await asyncio.sleep(1.5)
        assert (await Visitor(server.url).load()).code == 503
        ann = await Visitor(server.url, ann.cookie).open(ann.address)
        assert "suggest in the Hall" in ann.panel("status")[1]
        await ann.leave()

    # A "python3" kernel from another environment must not be picked up.
    stranger = tmp_path / ".jupyter/DATA/kernels/python3"
    stranger.mkdir(parents=True)
    (stranger / "kernel.json").write_text('{"argv": ["false"], "language": "python"}')
    env = {"JUPYTER_PREFER_ENV_PATH": "0"}
    with running(tmp_path, "--max-visitors=1", env=env) as server:
        enact(scene())
    assert "Traceback" not in server.log.read_text()


def test_reloads_leave_no_sockets_open(hosted):
    async def scene():
        counts, page = [], Visitor(hosted.url)
        for _ in range(4):
            page = await Visitor(hosted.url, page.cookie).open()
            kernel = process_of(page, hosted)
            await page.leave()
            await asyncio.to_thread(eventually, lambda kernel=kernel: not kernel.is_running())
            counts.append(server.num_fds())
        await asyncio.to_thread(eventually, lambda: server.num_fds() <= counts[0] + 4, 10)

    server = psutil.Process(hosted.process.pid)
    enact(scene())


@pytest.mark.parametrize("prefix", ["https://example.org/clue", "/a b", "/../x", "/a?b"])
def test_a_bad_prefix_is_explained(prefix):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["--no-browser", "--port", port, "--prefix", prefix])
    assert (result.exit_code, "--prefix is a path such as" in result.output) == (1, True)
