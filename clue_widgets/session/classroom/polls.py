"""A poll's course: it is asked, answered, perhaps voted on again, and revealed."""

from msgspec.structs import replace

from ...model.errors import MatchError
from .question import ReadyPoll, checked_poll
from .record import ClassRecord, PollRecord
from .requests import GiveAnswer, SetStage

MOST_POLLS = 300
TOO_LATE = "That answer was not counted: the question had closed before it arrived."
_REVEALED = "The answer has been revealed, so this poll cannot open again. Ask a new one."


def poll_at(room: ClassRecord, number: int) -> PollRecord:
    """A poll, counted from 1."""
    if not 1 <= number <= len(room.polls):
        raise MatchError(f"This class has no poll {number}.")
    return room.polls[number - 1]


def with_poll(room: ClassRecord, number: int, poll: PollRecord) -> ClassRecord:
    """With one poll changed."""
    return replace(room, polls=(*room.polls[: number - 1], poll, *room.polls[number:]))


def closed(room: ClassRecord) -> ClassRecord:
    """With no poll open."""
    if not room.has_open_poll:
        return room
    return with_poll(room, len(room.polls), replace(room.polls[-1], stage="closed"))


def asked(room: ClassRecord, ready: ReadyPoll, now: float, position: str = "") -> ClassRecord:
    """With a new poll open."""
    checked_poll(*ready)
    if len(room.polls) >= MOST_POLLS:
        raise MatchError(f"This class has had {MOST_POLLS} polls, the limit. Open a new class.")
    poll = PollRecord(ready.question, ready.key, now, rounds=({},), position=position)
    return replace(room, polls=(*closed(room).polls, poll))


def answered(room: ClassRecord, student: int, answer: GiveAnswer) -> ClassRecord:
    """With a student's answer, in place of any earlier one in the same round."""
    poll = poll_at(room, answer.poll)
    # It may be sent again because the reply was lost, even after the poll has closed.
    if (answer.round, answer.value) in enumerate(poll.answers_of(student), 1):
        return room
    if poll.stage != "open" or answer.round != len(poll.rounds):
        raise MatchError(TOO_LATE)
    choices = poll.question.choices
    if not (answer.value in range(len(choices)) if choices else 0 <= answer.value <= 1):
        raise MatchError("That answer does not fit the question.")
    rounds = (*poll.rounds[:-1], poll.rounds[-1] | {student: answer.value})
    return with_poll(room, answer.poll, replace(poll, rounds=rounds))


def revoted(room: ClassRecord, number: int) -> ClassRecord:
    """With a poll's second round open."""
    poll = _may_open(room, number)
    if len(poll.rounds) > 1:
        raise MatchError("This poll has had its second round. Reveal it, or ask again.")
    return with_poll(room, number, replace(poll, stage="open", rounds=(*poll.rounds, {})))


def staged(room: ClassRecord, request: SetStage) -> ClassRecord:
    """With a poll at another stage. One that is revealed stays so."""
    poll = (_may_open if request.stage == "open" else poll_at)(room, request.poll)
    if poll.stage in ("revealed", request.stage):
        return room
    return with_poll(room, request.poll, replace(poll, stage=request.stage))


def _may_open(room: ClassRecord, number: int) -> PollRecord:
    if (poll := poll_at(room, number)).stage == "revealed":
        raise MatchError(_REVEALED)
    if number != len(room.polls):
        raise MatchError("A later poll has been asked, so this one cannot open again.")
    return poll
