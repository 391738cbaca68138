"""One poll, as the teacher runs it from Python."""

from collections.abc import Callable

from ...model.names import counted
from .polls import poll_at
from .protocol import Read
from .record import ClassRecord
from .requests import Revote, SetStage
from .results import Answers, PollResult, by_name


class Poll:
    """A question that a class has been asked. Its answers are always as the server has them now."""

    def __init__(
        self, call: Callable[[object], ClassRecord], room: ClassRecord, number: int
    ) -> None:
        self._call, self._number = call, number
        self._question = poll_at(room, number).question

    @property
    def question(self) -> str:
        """What it asks."""
        return self._question.text

    @property
    def choices(self) -> tuple[str, ...]:
        """What may be answered. A question about a chance has none."""
        return self._question.choices

    @property
    def is_open(self) -> bool:
        """Whether it takes answers."""
        return poll_at(self._call(Read()), self._number).stage == "open"

    @property
    def rounds(self) -> list[Answers]:
        """The answers of its one or two rounds."""
        room = self._call(Read())
        poll = poll_at(room, self._number)
        return [by_name(poll, answers, room.names) for answers in poll.rounds]

    @property
    def answers(self) -> Answers:
        """Each student's chance or choice in the latest round, by name."""
        return self.rounds[-1]

    def close(self) -> None:
        """Take no more answers, and reveal nothing yet."""
        self._call(SetStage(self._number, "closed"))

    def revote(self) -> None:
        """Open a second round, for after the students have talked it over."""
        self._call(Revote(self._number))

    def reveal(self) -> PollResult:
        """Close it, and show the answer to all. A vote's winner is played."""
        room = self._call(SetStage(self._number, "revealed"))
        return PollResult(poll_at(room, self._number), room.names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poll) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._number, self._question))

    def __repr__(self) -> str:
        choices = f" ({counted(len(self.choices), 'choice')})" if self.choices else ""
        return f"<Poll {self._number}: {self.question}{choices}>"
