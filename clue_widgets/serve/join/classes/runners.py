"""A student's screen and a teacher's, each on one device."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ....files.spreadsheet import for_excel
from ....model.errors import ClueError
from ....model.memo import own_caches
from ....screens.classroom import student, teacher
from ....screens.classroom.entrance import farewell
from ....screens.classroom.puzzle import is_accusation, worked
from ....screens.classroom.state import TeacherScreen
from ....screens.classroom.update import Export, update_teacher
from ....screens.gifts import Copy, Download
from ....screens.match.invite import Invite
from ....screens.picture import Intent
from ....session.classroom import requests
from ....session.classroom.export import class_csv
from ....session.classroom.view import OwnPuzzle, TeacherView, student_view, teacher_view
from ....session.match.names import spaced
from ....web.patches import Patcher
from ..matches.live import LiveMatch
from ..matches.runner import MatchRunner
from ..runner import Page, PageRunner, hand_over
from .live import HERE_SECONDS, LiveClass
from .writer import DELETED

T = TypeVar("T")

_PAUSE_SECONDS = 0.05
"""Between two pictures for a teacher, in which more answers can come in."""


class StudentRunner(PageRunner):
    """While the class is at its tables, it lends its pages to the runner of the student's match."""

    def __init__(
        self,
        live: LiveClass,
        device: str,
        server: str,
        runner_at: Callable[[LiveMatch], MatchRunner],
    ) -> None:
        super().__init__(partial(live.watch, device))
        self._live, self._device, self._runner_at = live, device, runner_at
        self._screen, self._server = student.StudentScreen(), server
        self._table: MatchRunner | None = None
        self._puzzle: OwnPuzzle | None = None
        """As it stood at the last picture."""

    def attach(self, page: Page) -> None:
        """Show the screen on another page."""
        super().attach(page)
        self._live.presence.enter(self._device)
        self._live.note_arrival()

    def detach(self, page: Page) -> None:
        """A page has gone."""
        super().detach(page)
        self._live.presence.leave(self._device, HERE_SECONDS)
        if self._table and page in self._table.pages:
            self._table.detach(page)

    def receive(self, page: Page, intent: Intent) -> None:
        """Queue an intent, here or at the table."""
        if self._table and page in self._table.pages and not student.is_answer(intent):
            self._table.receive(page, intent)
        else:
            super().receive(page, intent)

    def _accepts(self, intent: Intent) -> bool:
        """An answer that comes too late must be refused aloud."""
        is_answer = student.is_answer(intent) or is_accusation(self._puzzle, intent)
        return is_answer or super()._accepts(intent)

    async def _draw(self) -> None:
        live, match = self._live, None
        try:
            if live.record.activity == "tables" and not live.is_deleted and self.pages:
                match = await live.table_of(self._device)
        except ClueError as error:
            self._screen = replace(self._screen, refusal=str(error))
        self._sit_at(None if match and match.stopped else match)
        if live.is_deleted:
            await self._show(partial(farewell, DELETED, self._server), {"title": "Clue"})
        elif not self._table:
            view = student_view(live.record, self._device)
            self._screen = student.followed(self._screen, view)
            self._puzzle = view.puzzle
            # Only a puzzle takes deduction. All else is quicker here than on a worker.
            draw = partial(student.draw_student, self._screen, view)
            run = partial(live.workers.run, "puzzles") if view.activity == "puzzle" else None
            await self._show(draw, {"title": student.page_title(view)}, run)
        elif self._screen.refusal:
            self._table.tell(self._screen.refusal)
            self._screen = replace(self._screen, refusal="")

    def _sit_at(self, match: LiveMatch | None) -> None:
        if (table := self._table) and (table.live is not match or table.task.done()):
            for page in filter(table.pages.__contains__, self.pages):
                table.detach(page)
                page.patcher = Patcher()
            self._table = None
        if match and self.pages:
            self._table = self._table or self._runner_at(match)
            for page in self.pages:
                if page not in self._table.pages:
                    self._table.attach(page)

    async def _carry_out(self, page: Page, intent: Intent) -> None:
        self._screen = replace(self._screen, refusal="")
        try:
            request: requests.StudentChange
            if self._puzzle and not student.is_answer(intent):
                request = await self._live.workers.run("puzzles", worked, self._puzzle, intent)
            else:
                request = student.request_of(intent)
            await self._live.ask(self._device, request)
        except ClueError as error:
            # The refusal must outlast a question that has opened meanwhile.
            screen = student.followed(self._screen, student_view(self._live.record, self._device))
            self._screen = replace(screen, refusal=str(error))


class TeacherRunner(PageRunner):
    """What the projector shows is in the class's record, so a teacher's phone can drive it."""

    _view: TeacherView
    """As it was last drawn."""

    def __init__(self, live: LiveClass, device: str, invite: Invite) -> None:
        super().__init__(partial(live.watch, None))
        self._live, self._device, self._invite = live, device, invite
        self._screen, self._caches = TeacherScreen(), own_caches()

    def tell(self, refusal: str) -> None:
        """Say why what the page's address asked for was not done."""
        self._screen = replace(self._screen, refusal=refusal)

    async def _draw(self) -> None:
        live, room = self._live, self._live.record
        title = {"title": f"Clue class {spaced(room.code)}"}
        if live.is_deleted or self._device not in room.teachers:
            words = DELETED if live.is_deleted else "This device no longer teaches that class."
            return await self._show(partial(farewell, words, self._invite.server), title)
        look = partial(teacher_view, room, set(live.here()), live.tables.progress())
        self._view = await self._work(look)
        self._screen = self._screen.following(self._view)
        draw = partial(teacher.draw_teacher, self._screen, self._view, self._invite)
        await self._show(draw, title, self._work)
        return await asyncio.sleep(0 if self._intents else _PAUSE_SECONDS)

    async def _carry_out(self, page: Page, intent: Intent) -> None:
        before = replace(self._screen, refusal="")
        try:
            update = partial(update_teacher, before, intent, self._view, self._invite)
            screen, effect = await self._work(update)
            if isinstance(effect, Export):
                text = await self._work(partial(class_csv, self._live.record))
                hand_over(page, Download(f"class-{self._view.code}.csv", for_excel(text)))
            elif isinstance(effect, Copy):
                hand_over(page, effect)
            elif effect:
                await self._live.ask(self._device, effect)
            self._screen = screen
        except ClueError as error:
            self._screen = replace(before, refusal=str(error))

    async def _work(self, work: Callable[[], T]) -> T:
        return await self._live.workers.run("teachers", self._caches.run, work)
