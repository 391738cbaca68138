"""A seat at a match, played from Python."""

import math
import secrets
import time
from numbers import Real
from typing import TYPE_CHECKING

from ...bots import Bot, make_bot
from ...model.actions import Action
from ...model.errors import IllegalMove, MatchError
from ...model.names import counted, quoted
from ...model.prose import headline
from ...model.view import View
from ...rules.luck import seeded
from ...rules.refusals import checked
from ..game import Game
from ..saving import action_words
from ..seating import decide
from ..wire import decode_view
from .calls import Caller, Unreachable, newcomer
from .names import checked_name, read_link
from .protocol import LONGEST_WAIT, AlreadyPlayed, Answer, Busy, Fetch, Look
from .requests import Claim, MoveSeat, Play, Sit

if TYPE_CHECKING:
    from ipywidgets import Widget

PATIENCE_SECONDS = 5
"""How long a call is tried again, which is time for a server to restart."""
_WAITING_PATIENCE_SECONDS = 120


class TimedOut(MatchError, TimeoutError):
    """`wait` ran out of time."""


class RemoteSeat:
    """One player's access to a match. `clue.join` gives one."""

    def __init__(self, caller: Caller, answer: Answer) -> None:
        if not answer.mine:
            raise MatchError("This token holds no seat. Join with a name to get one.")
        self._caller, self._mine = caller, answer.mine
        self._chosen_on: tuple[View, int] | None = None
        """The last view handed out, with its revision, if it offered a move."""
        self._unanswered: Play | None = None

    @property
    def token(self) -> str:
        """What holds the seat. Keep it to yourself, and give it to `clue.join` to come back."""
        return self._caller.token

    @property
    def name(self) -> str:
        """The person's name."""
        return self._mine.name

    @property
    def character(self) -> str:
        """Whom this seat plays."""
        return self._mine.character

    @property
    def view(self) -> View:
        """What this seat may know, as the server has it now."""
        return self._view(self._caller.call(Look(), PATIENCE_SECONDS))

    def wait(self, timeout: float | None = None) -> View:
        """The view, once this seat must act or the game is over. It outlasts a server's restart."""
        if not (timeout is None or (isinstance(timeout, Real) and timeout >= 0)):
            raise MatchError(f"Give timeout in seconds, or None, not {quoted(timeout)}.")
        deadline = time.monotonic() + (math.inf if timeout is None else float(min(timeout, 1e9)))
        while True:
            left = max(deadline - time.monotonic(), 0)
            look = Look(min(left, LONGEST_WAIT))
            answer = self._caller.call(look, min(left, _WAITING_PATIENCE_SECONDS))
            if answer.stopped:
                raise MatchError(answer.stopped)
            view = self._view(answer) if _has_begun(answer) else None
            if view and (view.is_over or self._chosen_on):
                return view
            if time.monotonic() >= deadline:
                why = headline(view) if view else _not_begun(answer)
                raise TimedOut(f"No move for {self.name} within {timeout} s. {why} Wait again.")

    def apply(self, action: Action) -> View:
        """Play an action. Returns the next view, once the server has stored the action.

        It is played on the view that it was chosen from, so if another device has moved this
        seat since, it is refused.
        """
        if not self._chosen_on:
            answer = self._caller.call(Look(), PATIENCE_SECONDS)
            if not _has_begun(answer):
                raise IllegalMove(_not_begun(answer))
            view = self._view(answer)
            if not self._chosen_on:
                why = "A bot is playing it." if view.legal_actions else headline(view)
                raise IllegalMove(f"This seat has no move to make. {why}")
        view, revision = self._chosen_on
        play = Play(revision, *action_words(checked(view, action)))
        failures = self._caller.failures
        try:
            return self._view(self._caller.call(play, PATIENCE_SECONDS))
        except Unreachable as error:
            self._unanswered = play
            raise Unreachable(f"{error} It is safe to apply the same action again.") from None
        except IllegalMove as error:
            self._chosen_on = None
            was_resent = self._caller.failures > failures or play == self._unanswered
            if isinstance(error, AlreadyPlayed) and was_resent:
                return self.view
            raise IllegalMove(str(error)) from None

    def play(self, bot: str | Bot | type[Bot] = "sleuth") -> View:
        """Let a bot, which runs here, play this seat to the end. Returns the last view."""
        player, luck = make_bot(bot), seeded(secrets.randbits(64))
        while not (view := self.wait()).is_over:
            action = decide(player, view, luck, len(view.events))
            try:
                self.apply(action)
            except (IllegalMove, Unreachable, Busy):
                continue  # Another device has moved first, or the server is restarting.
        return view

    def move_seat(self) -> str:
        """A PIN with which another device, such as your phone, can take this seat over."""
        mine = self._caller.call(MoveSeat(self.character), PATIENCE_SECONDS).mine
        return mine.pin if mine else ""

    def game(self) -> Game:
        """The whole game. It is refused until the game is over."""
        return Game.from_code(self._caller.call(Fetch(), PATIENCE_SECONDS).game)

    def widget(self) -> "Widget":
        """This seat's play screen. Clicks and cells drive the same seat."""
        from ...ui.remote import remote_widget

        def forget_view() -> None:
            self._chosen_on = None

        return remote_widget(self._caller.server, self._caller.code, self.token, forget_view)

    def _view(self, answer: Answer) -> View:
        if not _has_begun(answer):
            raise MatchError(_not_begun(answer))
        view = decode_view(bytes(answer.view))
        may_act = view.legal_actions and answer.mine and not answer.mine.bot
        self._chosen_on = (view, answer.revision) if may_act else None
        return view

    def _repr_html_(self) -> str | None:
        try:
            return self.view._repr_html_()
        except MatchError:
            return None

    def __repr__(self) -> str:
        return f"<{self.name}'s seat, as {self.character}, at match {self._caller.code}>"


def join(
    link: str,
    name: str | None = None,
    *,
    token: str | None = None,
    character: str | None = None,
    pin: str | None = None,
) -> RemoteSeat:
    """Take a seat: a free one by `name`, your own again by `token`, or a moved one by `pin`."""
    server, code = read_link(link)
    if token is not None:
        caller = Caller(server, code, token)
        return RemoteSeat(caller, caller.call(Look(), PATIENCE_SECONDS))
    if name is None and pin is None:
        raise MatchError('Give name="Ann" for a new seat, or token= to come back to yours.')
    if not isinstance(character, str | None):
        raise MatchError(f'Give character as a name, such as "Plum", not {quoted(character)}.')
    request = Sit(checked_name(name), character or "") if pin is None else Claim(str(pin))
    with newcomer(server, code, request) as caller:
        return RemoteSeat(caller, caller.call(request, PATIENCE_SECONDS))


def _has_begun(answer: Answer) -> bool:
    return bytes(answer.view) != b"null"


def _not_begun(answer: Answer) -> str:
    free = sum(seat.is_free for seat in answer.seats)
    why = f"it has {counted(free, 'free seat')}" if free else "its opener has yet to press Start"
    return f"The match has not started: {why}. Use wait() to wait for it."
