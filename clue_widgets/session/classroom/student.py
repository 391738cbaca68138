"""A student in a class, from Python: what a phone does."""

from typing import TYPE_CHECKING

from ...model.errors import MatchError
from ...puzzles.attempt import places_of
from ...puzzles.facade import Puzzle, named_triple, puzzle_of
from ...render.verdict import Verdict
from ..match.calls import Caller, newcomer
from ..match.names import checked_name, read_link
from ..match.remote import RemoteSeat, join
from .calls import call_class
from .protocol import FindSeat, Glance, StudentReply
from .question import read_chance, read_choice
from .requests import Attend, GiveAnswer, TryAnswer
from .scores import own_score
from .view import OwnPoll

if TYPE_CHECKING:
    from ipywidgets import Widget


class Student:
    """One student's access to a class. `clue.attend` gives one."""

    def __init__(self, caller: Caller, reply: StudentReply) -> None:
        self._caller, self._name = caller, reply.view.name
        self._seats: dict[str, RemoteSeat] = {}

    @property
    def token(self) -> str:
        """What makes you this student. Give it to `clue.attend` to come back."""
        return self._caller.token

    @property
    def name(self) -> str:
        """Your name in the class. If another student had it, it ends in a number."""
        return self._call(Glance()).view.name

    @property
    def question(self) -> str | None:
        """What the open poll asks."""
        poll = self._open_poll()
        return poll.question.text if poll else None

    @property
    def choices(self) -> tuple[str, ...]:
        """The open poll's choices. A question about a chance has none."""
        poll = self._open_poll()
        return poll.question.choices if poll else ()

    def answer(self, answer: object) -> None:
        """Answer the open poll with a chance, such as "25%", or a choice. Returns once stored."""
        if not (poll := self._open_poll()):
            raise MatchError("That answer was not counted: no poll is open. Wait for the next one.")
        choices = poll.question.choices
        value = read_choice(answer, choices) if choices else read_chance(answer)
        self._call(GiveAnswer(poll.number, len(poll.answers), float(value)))

    @property
    def score(self) -> float | None:
        """Your expected Brier score in the latest poll, once it is revealed. Lower is better."""
        poll = self._call(Glance()).view.poll
        return own_score(poll.key, poll.answers) if poll and poll.key else None

    @property
    def puzzle(self) -> Puzzle | None:
        """The latest puzzle that the class has been given."""
        own = self._call(Glance()).view.puzzle
        return puzzle_of(own.recipe) if own else None

    def accuse(self, *cards: str) -> Verdict:
        """Try an answer to that puzzle. As `Puzzle.check`, but the teacher is told."""
        if not (own := self._call(Glance()).view.puzzle):
            raise MatchError("That answer was not counted: the class has no puzzle.")
        solver, verdict = own.recipe.solver, puzzle_of(own.recipe).check(*cards)
        suspect, weapon, room = places_of(solver, named_triple(solver.notes.deck, cards))
        self._call(TryAnswer(own.number, (suspect, weapon, room)))
        return verdict if verdict or own.hints else Verdict("wrong")

    @property
    def seat(self) -> RemoteSeat:
        """Your seat in the latest round of tables, as from `clue.join`."""
        if (code := self._call(FindSeat()).match) not in self._seats:
            self._seats[code] = join(f"{self._caller.server}join/{code}", token=self.token)
        return self._seats[code]

    def widget(self) -> "Widget":
        """What your phone would show."""
        from ...ui.remote import remote_widget

        return remote_widget(self._caller.server, self._caller.code, self.token)

    def _open_poll(self) -> OwnPoll | None:
        poll = self._call(Glance()).view.poll
        return poll if poll and poll.stage == "open" else None

    def _call(self, request: object) -> StudentReply:
        reply = call_class(self._caller, request, StudentReply)
        self._name = reply.view.name
        return reply

    def __repr__(self) -> str:
        return f"<{self._name}, in class {self._caller.code}>"


def attend(link: str, name: str | None = None, *, token: str | None = None) -> Student:
    """Join a class by `name`, or come back to it by `token`."""
    server, code = read_link(link)
    if token is not None:
        caller = Caller(server, code, token)
        return Student(caller, call_class(caller, Glance(), StudentReply))
    if name is None:
        raise MatchError('Give name="Ann" to join the class, or token= to come back to it.')
    request = Attend(checked_name(name))
    with newcomer(server, code, request) as caller:
        return Student(caller, call_class(caller, request, StudentReply))
