"""A class, as its teacher runs it from Python."""

import os
import re
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, get_args

from ...bots import Bot, make_bot
from ...deduce import ENVELOPE, Notes
from ...files.spreadsheet import write_csv
from ...model.errors import ClueError, MatchError
from ...model.names import look_up, quoted
from ...model.numbers import is_whole
from ...model.options import Rules
from ...puzzles import Puzzle
from ...rules.chosen import ChosenDeal
from ..codes import from_code
from ..game import Game, game_of, record_of, warn_of_missing_bots
from ..match.calls import Caller
from ..match.deal import by_seat
from ..match.names import checked_name, name_key, new_token, read_link, read_server
from ..match.opener import Match, built_in, checked_settings
from ..missing_bots import missing_bots, notice
from ..schema import SavedRules
from . import requests
from .calls import call_class
from .export import class_csv
from .lesson_polls import lesson_poll
from .poll import Poll
from .protocol import OpenClass, Read, TeacherReply
from .puzzle import ClassPuzzle
from .question import ReadyPoll, cell_poll, checked_poll, free_poll
from .record import ClassGame, ClassRecord, Seating, Showing
from .results import ClassScores, TablesResult

if TYPE_CHECKING:
    from ipywidgets import Widget


class Classroom:
    """A live class, whose students answer on their own devices. `Classroom.open` gives one."""

    _caller: Caller
    _link: str

    def __init__(self) -> None:
        raise ClueError('Open a class with clue.Classroom.open("http://127.0.0.1:8866").')

    @classmethod
    def open(cls, server: str) -> Self:
        """Open a class on a running `clue-widgets`, or come back to one by its teacher's link."""
        request: object = Read()
        if isinstance(server, str) and re.search(r"/join/\d", server):
            if not (token := server.strip().partition("#")[2]):
                raise MatchError(
                    "That link does not make you the teacher. Give the whole teacher’s link, with "
                    "what follows its #, or the server’s address to open a new class."
                )
            caller = Caller(*read_link(server), token)
        else:
            address, jupyter_token = read_server(server)
            caller = Caller(address, "", new_token())
            request = OpenClass(caller.permit(jupyter_token))
        reply, room = call_class(caller, request, TeacherReply), object.__new__(cls)
        room._caller, room._link = Caller(caller.server, reply.room.code, caller.token), reply.link
        return room

    @property
    def link(self) -> str:
        """Where students join. It gives no other power."""
        return self._link

    @property
    def code(self) -> str:
        """The end of that link, to read aloud."""
        return self._caller.code

    @property
    def teacher_link(self) -> str:
        """What brings the class back, in a browser or in `Classroom.open`. Keep it to yourself."""
        return f"{self._link}/teach#{self._caller.token}"

    @property
    def students(self) -> list[str]:
        """Everyone's name, in the order of joining."""
        return list(self._call(Read()).names.values())

    def ask(
        self,
        about: Notes | str,
        card: str | None = None,
        holder: str = ENVELOPE,
        *,
        choices: Iterable[object] | None = None,
        answer: object = None,
        naive: object = None,
        explanation: str = "",
    ) -> Poll:
        """Open a poll on a cell of some notes, or on a question of your own.

        Your own asks for a chance, unless it has `choices`. With no `answer`, it is not scored.
        """
        if isinstance(about, Puzzle):
            raise ClueError("A puzzle is no poll. Use give(puzzle).")
        is_own = explanation or any(each is not None for each in (choices, answer, naive))
        if isinstance(about, Notes) and card is not None and not is_own:
            return self._asked(checked_poll(*cell_poll(about, card, holder)))
        if isinstance(about, str) and card is None:
            return self._asked(free_poll(about, choices, answer, naive, explanation))
        raise ClueError(
            'Ask about a cell of some Notes, as in ask(view.notes, "Rope", "envelope"), or ask '
            'your own question, as in ask("Which?", choices=["A", "B"], answer="A").'
        )

    def ask_lesson(self, lesson: int) -> Poll:
        """Open a poll on a lesson's opening guess."""
        return self._asked(lesson_poll(lesson))

    @property
    def polls(self) -> list[Poll]:
        """Every poll so far."""
        room = self._call(Read())
        return [Poll(self._call, room, number + 1) for number in range(len(room.polls))]

    @property
    def poll(self) -> Poll | None:
        """The latest poll, wherever it was asked from."""
        return next(reversed(self.polls), None)

    def give(self, puzzle: Puzzle, hints: bool = True) -> ClassPuzzle:
        """Put a puzzle on every phone. The projector shows how many have solved it."""
        if not isinstance(puzzle, Puzzle):
            raise ClueError(f"Give a puzzle, such as clue.puzzle(level=2), not {quoted(puzzle)}.")
        room = self._call(requests.GivePuzzle(puzzle._recipe, bool(hints)))
        return ClassPuzzle(self._call, len(room.puzzles))

    @property
    def puzzle(self) -> ClassPuzzle | None:
        """The latest puzzle, wherever it was given from."""
        count = len(self._call(Read()).puzzles)
        return ClassPuzzle(self._call, count) if count else None

    def scores(self) -> ClassScores:
        """The students' points, and the class's calibration."""
        return ClassScores(self._call(Read()))

    def leaderboard(self, on: bool = True) -> None:
        """Show the leaders' names on the projector, or stop naming anybody."""
        self._call(requests.Arrange(has_leaderboard=bool(on), showing="scores" if on else None))

    def rename(self, student: str, name: str) -> None:
        """Change a student's name."""
        self._call(requests.Rename(self._number(student), checked_name(name)))

    def remove(self, student: str) -> None:
        """Remove a student, and their answers. Only a lock keeps them from joining again."""
        self._call(requests.RemoveStudent(self._number(student)))

    def lock(self) -> None:
        """Let nobody new join. Those who have joined can still come back."""
        self._call(requests.Arrange(is_locked=True))

    def unlock(self) -> None:
        """Let anyone with the code join."""
        self._call(requests.Arrange(is_locked=False))

    def show(self, what: Game | str, seat: str | None = None) -> None:
        """Put a copy of a game on the projector, as one seat or the spectator knows it.

        Or go to one of its tabs: "invite", "poll", "game", "tables", "puzzle" or "scores".
        """
        if isinstance(what, Game):
            self._call(requests.ShowGame(ClassGame(what.code, what.view(seat).seat)))
            if not what.is_over and (missing := missing_bots(game_of(record_of(what)).bots)):
                warnings.warn(f"{notice(missing)} The server runs only its own bots.", stacklevel=2)
        else:
            tab = look_up(what, {tab: tab for tab in get_args(Showing)}, "game or tab")
            self._call(requests.Arrange(showing=tab))

    def vote(self) -> Poll | None:
        """Play on to that seat's next suggestion, and open a vote. None if the game ends first."""
        room = self._call(requests.OpenVote())
        return Poll(self._call, room, len(room.polls)) if room.showing == "poll" else None

    def game(self) -> Game:
        """A copy of the game on the projector, as it stands."""
        if not (shown := self._call(Read()).game):
            raise MatchError("No game is on the projector. Use show(game, seat) first.")
        return warn_of_missing_bots(game_of(from_code(shown.code)))

    def tables(
        self,
        seats: int = 4,
        same_deal: bool = False,
        *,
        rules: Rules | None = None,
        seed: int | None = None,
        deal: ChosenDeal | None = None,
        bot: str | Bot | type[Bot] = "novice",
        sheet: str = "odds",
        hints: bool = True,
    ) -> list[Match]:
        """Seat the students who are here at tables, with bots in the gaps, and deal.

        With `same_deal`, no table sees the solution until the round ends. `seed` and `deal`
        choose that deal, as for `Game`.
        """
        if not (is_whole(seats) and isinstance(same_deal, bool)):
            raise ClueError("Give seats as a number, and same_deal as True or False.")
        if (seed is not None or deal) and not same_deal:
            what = "A seed chooses" if seed is not None else "Choosing cards makes"
            raise ClueError(f"{what} one deal for all tables, so it needs same_deal=True.")
        game, settings = Game(seats, seed, rules), checked_settings(sheet, hints, "normal")
        saved, name = SavedRules.of(game.rules), built_in(make_bot(bot))
        seating = Seating(saved, int(seats), same_deal, name, settings.sheet, hints)
        placed = by_seat(deal, game.players, game.rules)
        room = self._call(requests.SeatClass(seating, None if seed is None else int(seed), placed))
        return [self._match(code) for code in room.tables[-1].matches]

    def end_tables(self) -> TablesResult:
        """End the latest round, if it is still under way, and compare its tables."""
        return TablesResult(self._call(requests.EndTables()).tables[-1])

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write every answer and score, for a spreadsheet."""
        write_csv(path, class_csv(self._call(Read())))

    def delete(self) -> None:
        """Delete the class from the server, with its names, answers and matches."""
        self._call(requests.Delete())

    def widget(self) -> "Widget":
        """The projector's screen, with the teacher's controls."""
        from ...ui.remote import remote_widget

        return remote_widget(self._caller.server, f"{self.code}/teach", self._caller.token)

    def _call(self, request: object) -> ClassRecord:
        return call_class(self._caller, request, TeacherReply).room

    def _asked(self, ready: ReadyPoll) -> Poll:
        room = self._call(requests.Ask(*ready))
        return Poll(self._call, room, len(room.polls))

    def _number(self, student: str) -> int:
        for number, name in self._call(Read()).names.items():
            if name_key(name) == name_key(checked_name(student)):
                return number
        raise MatchError(f"There is no student {quoted(student)}. `students` lists the names.")

    def _match(self, code: str) -> Match:
        return Match(f"{self._caller.server}join/{code}", self._caller.token)

    def __repr__(self) -> str:
        return f"<Class {self.code}. Join at {self.link}>"
