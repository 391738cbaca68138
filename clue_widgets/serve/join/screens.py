"""The runner of each device's screen, which all of that device's pages share."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from ...session.match.protocol import Busy
from .classes.live import LiveClass
from .classes.runners import StudentRunner, TeacherRunner
from .matches.live import LiveMatch
from .matches.runner import MatchRunner
from .reach import Reach
from .runner import PageRunner

R = TypeVar("R", bound=PageRunner)


class Screens:
    """`server` is always the server's address, as the page sees it."""

    def __init__(self, reach: Reach, most_pages: int) -> None:
        self._reach, self._most_pages = reach, most_pages
        self._runners: dict[tuple[str, str, str], PageRunner] = {}

    def at_match(
        self, live: LiveMatch, device: str, server: str, table_view: bool = False
    ) -> MatchRunner:
        """A device's screen at a match, for one more of its pages."""
        invite = self._reach.invite(server, live.record.code)
        make = partial(MatchRunner, live, device, table_view, invite)
        return self._runner(live, device, "table" if table_view else "seat", make)

    def of_student(self, live: LiveClass, device: str, server: str) -> StudentRunner:
        """The same for a student."""
        at_table = partial(self.at_match, device=device, server=server)
        return self._runner(
            live, device, "student", partial(StudentRunner, live, device, server, at_table)
        )

    def of_teacher(self, live: LiveClass, device: str, server: str) -> TeacherRunner:
        """The same for a teacher."""
        invite = self._reach.invite(server, live.record.code)
        return self._runner(live, device, "teacher", partial(TeacherRunner, live, device, invite))

    def tidy(self) -> None:
        """Forget those that have ended."""
        self._runners = {key: each for key, each in self._runners.items() if not each.task.done()}

    def close(self) -> None:
        """Stop them all."""
        for runner in self._runners.values():
            runner.task.cancel()

    def _runner(
        self, live: LiveMatch | LiveClass, device: str, role: str, make: Callable[[], R]
    ) -> R:
        key = live.record.code, device, role
        if not (runner := self._runners.get(key)) or runner.task.done():
            runner = self._runners[key] = make()
        if len(runner.pages) >= (most := self._most_pages):
            raise Busy(f"This browser has the page open {most} times. Close one of those tabs.")
        return cast(R, runner)
