"""Changes a class's record, in the order asked. Each change is stored before anyone can see it."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from ....model.errors import MatchError
from ....model.memo import own_caches
from ....session.classroom.record import ClassRecord
from ..database import Overtaken
from ..workers import Workers
from .store import ClassStore, KeptClass

DELETED = "This class has been deleted."


class _Waiting(NamedTuple):
    change: Callable[[ClassRecord], ClassRecord]
    is_slow: bool
    done: "asyncio.Future[ClassRecord]"


class ClassWriter:
    """Changes that arrive during one write share the next, so a whole hall costs a few syncs."""

    def __init__(self, kept: KeptClass, store: ClassStore, workers: Workers) -> None:
        self._kept, self._store, self._workers = kept, store, workers
        self.is_deleted, self._caches = False, own_caches()
        self._waiting: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None

    @property
    def record(self) -> ClassRecord:
        """The class as it is stored."""
        return self._kept.record

    @property
    def is_busy(self) -> bool:
        """Whether a change is on its way to the disk."""
        return bool(self._task)

    async def change(
        self, change: Callable[[ClassRecord], ClassRecord], is_slow: bool = False
    ) -> ClassRecord:
        """What this change made of the record, once that is stored. A slow one runs on a worker."""
        self._waiting.append(waiting := _Waiting(change, is_slow, asyncio.Future()))
        self._task = self._task or asyncio.create_task(self._write())
        return await waiting.done

    async def delete(self) -> None:
        """Delete the class from the store."""
        await self._workers.run("store", self._store.delete, self.record.code)
        self.is_deleted = True

    def close(self) -> None:
        """Drop the changes that nobody has been told are stored."""
        if self._task:
            self._task.cancel()

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            for (*_, done), outcome in zip(batch, await self._outcomes(batch), strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)
        self._task = None

    async def _outcomes(self, batch: list[_Waiting]) -> list[ClassRecord | Exception]:
        record, outcomes = self.record, list[ClassRecord | Exception]()
        for change, is_slow, _ in batch:
            try:
                if is_slow:
                    record = await self._workers.run("bots", self._caches.run, change, record)
                else:
                    record = change(record)
                outcomes.append(record)
            except Exception as error:
                outcomes.append(error)
        try:
            await self._commit(record)
        except Exception as error:
            return [error] * len(batch)
        return outcomes

    async def _commit(self, record: ClassRecord) -> None:
        if record is self.record:
            return
        try:
            await self._workers.run("store", self._store.update, self._kept, record)
        except Overtaken:
            if not (kept := await self._workers.run("store", self._store.load, record.code)):
                self.is_deleted = True
                raise MatchError(DELETED) from None
            self._kept = kept
            raise
        self._kept = KeptClass(record, self._kept.changes + 1)
