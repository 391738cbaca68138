"""One kernel for each page, started ahead of time."""

import asyncio
import os
import sys
from collections import deque
from typing import Any

import zmq
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

SPARES = 2
# A kernel that started at once would compete with the page that has just taken its place.
_REFILL_SECONDS = 2.5
_LONGEST_SOCKET_PATH = 100


class OwnPython(KernelSpecManager):
    """Always this interpreter. The user's "python3" kernel may be one without the package."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        """The one kind of kernel."""
        return KernelSpec(
            display_name="Clue",
            language="python",
            argv=[
                *(sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"),
                "--HistoryManager.enabled=False",
                f"--IPKernelApp.code_to_run=from {__package__}.warm import warm_up; warm_up()",
            ],
        )


class Kernels(AsyncMappingKernelManager):
    """Keeps a few spare kernels. No kernel ever serves a second page."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._spares: deque[asyncio.Task[str]] = deque()
        self._refill: asyncio.TimerHandle | None = None
        self._closing = False
        self._stopping: set[str] = set()
        self.context.set(zmq.MAX_SOCKETS, self.context.get(zmq.SOCKET_LIMIT))

    def stock_up(self) -> None:
        """Start kernels until there are enough spares."""
        self._refill = None
        while len(self._spares) < SPARES and not self._closing:
            self._spares.append(asyncio.create_task(self._start()))

    async def take(self) -> str:
        """The id of a kernel that nobody has used."""
        loop = asyncio.get_running_loop()
        self._refill = self._refill or loop.call_later(_REFILL_SECONDS, self.stock_up)
        while self._spares:
            if await self.is_running(kernel := await asyncio.shield(self._spares.popleft())):
                return kernel
            await self.discard(kernel)
        return await asyncio.shield(self._start())

    async def is_running(self, kernel: str) -> bool:
        """Whether a kernel's process is alive."""
        return kernel in self and bool(await self.get_kernel(kernel).is_alive())  # type: ignore[misc]

    async def discard(self, kernel: str) -> None:
        """Kill a kernel. Its game is in the page's address, so it has nothing to save."""
        if kernel in self and kernel not in self._stopping:
            self._stopping.add(kernel)
            try:
                await self.shutdown_kernel(kernel, now=True)
            finally:
                self._stopping.remove(kernel)

    async def close(self) -> None:
        """Kill every kernel."""
        self._closing = True
        await asyncio.gather(*self._spares, return_exceptions=True)
        await asyncio.gather(*map(self.discard, self.list_kernel_ids()), return_exceptions=True)

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        """Talk through a private folder if possible: kernels starting together race for ports."""
        manager, name, kernel = super().pre_start_kernel(kernel_name, kwargs)
        manager.autorestart = False
        path = os.path.join(self.connection_dir, kernel[:13])
        if os.name == "posix" and len(os.fsencode(path)) < _LONGEST_SOCKET_PATH:
            manager.transport, manager.ip = "ipc", path
        return manager, name, kernel

    def start_buffering(self, kernel_id: str, session_key: str, channels: dict[str, Any]) -> None:
        """Hold messages for a page that may return. For a stopping kernel that leaks sockets."""
        if kernel_id in self._stopping:
            for stream in channels.values():
                stream.close()
        else:
            super().start_buffering(kernel_id, session_key, channels)

    def start_watching_activity(self, kernel_id: str) -> None:
        """Only connections decide a kernel's life, so spare the second reading of each message."""
        self.get_kernel(kernel_id).execution_state = "idle"  # type: ignore[attr-defined]

    async def _start(self) -> str:
        # numpy would otherwise start a thread for each core, in each kernel.
        env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        return await self.start_kernel(cwd=self.root_dir, env=env)
