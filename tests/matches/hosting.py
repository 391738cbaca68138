"""The matches' routes on a thread of this process, with no Voila and no kernels."""

import asyncio
import threading
from contextlib import contextmanager
from queue import Queue
from typing import NamedTuple

from tornado import web
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from clue_widgets.serve.join.limits import Limits
from clue_widgets.serve.join.reach import Reach
from clue_widgets.serve.join.registry import Registry
from clue_widgets.serve.join.routes import LightPageHandler, join_routes


class Hosted(NamedTuple):
    url: str
    port: int
    registry: Registry


@contextmanager
def hosting(folder, port=0, **limits):
    started = Queue()

    async def serve():
        registry, stop = Registry(folder, Reach(), Limits(**limits)), asyncio.Event()
        routes = join_routes("/club", registry, LightPageHandler)
        server = HTTPServer(
            web.Application(routes, log_function=lambda _: None), max_body_size=4096
        )
        server.add_sockets(sockets := bind_sockets(port, "127.0.0.1"))
        at, loop = sockets[0].getsockname()[1], asyncio.get_running_loop()
        hosted = Hosted(f"http://127.0.0.1:{at}/club/", at, registry)
        started.put((hosted, lambda: loop.call_soon_threadsafe(stop.set)))
        while not stop.is_set():
            await registry.tidy()
            await asyncio.sleep(0.02)
        server.stop()
        for connection in list(registry.connections):
            if socket := getattr(connection, "ws_connection", None):
                socket.stream.close()
        await server.close_all_connections()
        await registry.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    hosted, stop = started.get(timeout=30)
    try:
        yield hosted
    finally:
        stop()
        thread.join(30)
