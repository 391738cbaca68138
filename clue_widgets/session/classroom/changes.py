"""What a request does to a class's record. Nothing here changes in place."""

import secrets
from typing import assert_never

from msgspec.structs import replace

from ...model.errors import MatchError
from ..match.names import device_of
from . import game, polls, puzzles, requests, roster
from .question import ReadyPoll
from .record import Activity, ClassRecord, Showing

_BROWSERS_KEPT = 20


def opened(token: str, browser: str | None) -> ClassRecord:
    """An empty class, as yet without a code."""
    return ClassRecord("", token, tuple(filter(None, [device_of(token), browser])))


def check_teacher(room: ClassRecord, device: str) -> None:
    """Refuse anyone but a teacher."""
    if device not in room.teachers:
        raise MatchError("Only the teacher can do that. Use the teacher’s link of this class.")


def changed(room: ClassRecord, device: str, request: requests.Change, now: float) -> ClassRecord:
    """The class after a request."""
    if not isinstance(request, requests.StudentChange | requests.Teach):
        check_teacher(room, device)
    match request:
        case requests.Attend():
            return roster.joined(room, device, request.name, now)
        case requests.Rename():
            return roster.renamed(room, request.student, request.name)
        case requests.RemoveStudent():
            return roster.removed(room, request.student)
        case requests.Teach():
            return _taught(room, device, request.token)
        case requests.StopTeaching():
            own, *browsers = room.teachers
            return replace(room, teachers=(own, *(each for each in browsers if each != device)))
        case requests.GiveAnswer():
            return polls.answered(room, roster.student_at(room, device).number, request)
        case requests.TryAnswer() | requests.KeepAttempt():
            return puzzles.worked_on(room, roster.student_at(room, device).number, request, now)
        case requests.GivePuzzle():
            return begun(puzzles.given(room, request, now), "puzzle")
        case requests.AllowHints():
            return puzzles.with_changes(room, request.puzzle, hints=request.on)
        case requests.RevealPuzzle():
            room = puzzles.with_changes(room, request.puzzle, is_revealed=True)
            return begun(room, "puzzle") if request.puzzle == len(room.puzzles) else room
        case requests.Ask():
            return begun(polls.asked(room, ReadyPoll(request.question, request.key), now), "poll")
        case requests.Revote():
            return begun(polls.revoted(room, request.poll), "poll")
        case requests.SetStage():
            after = game.with_winner_played(polls.staged(room, request), request.poll)
            is_news = after is not room and request.poll == len(room.polls)
            return begun(after, "poll") if is_news else after
        case requests.Arrange():
            flags = {name: getattr(request, name) for name in ("is_locked", "has_leaderboard")}
            room = replace(room, **{name: on for name, on in flags.items() if on is not None})
            return showing(room, request.showing) if request.showing else room
        case requests.ShowGame():
            return showing(replace(room, game=game.checked_game(request.game)), "game")
        case requests.StepGame():
            return showing(game.stepped(room, request.whole_turn), "game")
        case requests.AskCell():
            return begun(game.with_cell_asked(room, request.card, request.holder, now), "poll")
        case requests.OpenVote():
            after = game.with_vote_opened(room, now)
            return begun(after, "poll") if after.polls != room.polls else showing(after, "game")
    assert_never(request)


def showing(room: ClassRecord, what: Showing) -> ClassRecord:
    """With this on the projector. The phones follow, unless they are in a poll or a game."""
    if what == "poll" and not room.polls:
        raise MatchError("Nothing has been asked yet.")
    if what == "puzzle" and not room.puzzles:
        raise MatchError("The class has not been given a puzzle yet.")
    is_busy = room.has_open_poll or (room.under_way and what != "tables")
    if what == "invite" or what == "scores" or is_busy:
        return replace(room, showing=what)
    return begun(room, what)


def begun(room: ClassRecord, what: Activity) -> ClassRecord:
    """With the projector and the phones both at this."""
    return replace(room if what == "poll" else polls.closed(room), showing=what, activity=what)


def _taught(room: ClassRecord, device: str, token: str) -> ClassRecord:
    if not secrets.compare_digest(token.encode(), room.token.encode()):
        raise MatchError("That is not the teacher’s link of this class. Copy all of it again.")
    own, *browsers = room.teachers
    if device in room.teachers:
        return room
    return replace(room, teachers=(own, *[*browsers, device][-_BROWSERS_KEPT:]))
