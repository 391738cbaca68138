"""What a student's device is sent, and what its token can do."""

import json
from typing import get_args

import msgspec
import pytest

import clue_widgets as clue
from clue_widgets.puzzles.attempt import Attempt
from clue_widgets.puzzles.recipe import Recipe
from clue_widgets.screens.picture import Intent
from clue_widgets.session.classroom import protocol, requests
from clue_widgets.session.classroom.calls import call_class
from clue_widgets.session.classroom.question import free_poll
from clue_widgets.session.classroom.record import ClassGame, Seating
from clue_widgets.session.match.calls import Caller
from clue_widgets.session.schema import SavedRules
from tests.classes.support import phone, submit
from tests.matches.page import Page


def overheard(server, exact, other_name, other_answer):
    """All that one phone and its token are sent before the reveal, and then at it."""
    room = clue.Classroom.open(server.url)
    ann, other = phone(server, room, "Ann"), clue.attend(room.link, name=other_name)
    replies, caller = [], Caller(server.url, room.code, ann.token)

    def listen():
        ann.settle()
        replies.append(call_class(caller, protocol.Glance(), dict))
        changes = (message["parts"] for message in ann.heard if message.get("parts"))
        return json.dumps([*changes, replies])

    poll = room.ask("Any?", answer=exact, naive=1 - exact, explanation=f"It is {exact}.")
    for step in (poll.revote, poll.close):
        listen()
        other.answer(other_answer)
        submit(ann, f"answer:1:{len(poll.rounds)}", chance="30%")
        step()
    before = listen()
    poll.reveal()
    return before, listen()


def test_a_phone_hears_nothing_of_the_answer_before_the_reveal_nor_ever_of_others(server):
    before, after = overheard(server, 0.125, "Bo", 0.9)
    assert overheard(server, 0.125, "Cy", 0.2) == (before, after)
    other_before, other_after = overheard(server, 0.75, "Bo", 0.9)
    assert other_before == before and other_after != after


TEACHERS = [
    protocol.Read(),
    requests.Ask(*free_poll("Mine?")),
    requests.SetStage(1, "revealed"),
    requests.Revote(1),
    requests.Rename(2, "Fool"),
    requests.RemoveStudent(2),
    requests.Arrange(is_locked=True),
    requests.ShowGame(ClassGame(clue.Game(3, 1).code)),
    requests.StepGame(True),
    requests.AskCell("Rope", "envelope"),
    requests.OpenVote(),
    requests.SeatClass(Seating(SavedRules.of(clue.Rules()))),
    requests.StandIn(1, "Plum"),
    requests.EndTables(),
    requests.Delete(),
    requests.GivePuzzle(Recipe(1, 7)),
    requests.AllowHints(1, True),
    requests.RevealPuzzle(1),
    requests.KeepAttempt(1, Attempt(ending="solved")),
    requests.StopTeaching(),
    requests.Teach("0" * 32),
]


def test_a_students_token_can_do_nothing_of_a_teachers(server, room, students):
    kinds = {type(each) for each in TEACHERS} | {
        requests.Attend,
        requests.GiveAnswer,
        requests.TryAnswer,
    }
    assert kinds >= set(get_args(requests.ClassRequest))
    room.ask("Any?", answer=0.125)
    before, token = room._call(protocol.Read()), students[0].token
    for request in TEACHERS:
        with pytest.raises(clue.MatchError, match="Only the teacher"):
            call_class(Caller(server.url, room.code, token), request, dict)
    with pytest.raises(clue.MatchError, match="Only the teacher"):
        clue.Classroom.open(f"{room.link}/teach#{token}")
    for path in ("{}/teach", "{}/teach#" + token, "class?to={}&lesson=3"):
        assert "teacher" in Page(server.url, path.format(room.code), token).text("refused")
    page = Page(server.url, room.code, token)
    for do in ("stage:1:revealed", "download", "delete", "answer:1:1:9", "answer:2:1"):
        page.send(Intent(do, "chance=1"))
    assert room._call(protocol.Read()) == before


@pytest.mark.parametrize(
    "key",
    [{"chance": "3/2"}, {"choice": 0}, {"bits": [1]}, {"chance": "1e999999"}, {"naive": "1/0"}],
)
def test_the_server_checks_a_poll_that_it_is_sent(room, key):
    ask = msgspec.Raw(
        json.dumps({"type": "Ask", "question": {"text": "Any?"}, "key": key}).encode()
    )
    with pytest.raises(clue.ClueError, match=r"does not fit|malformed"):
        room._call(ask)
    assert room.poll is None
