"""What is stored of a class, and for how long."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import clue_widgets as clue
from clue_widgets.serve.join.database import FILE_NAME
from clue_widgets.session.match import remote
from clue_widgets.session.match.calls import Unreachable
from tests.browser.servers import WITHOUT_SPARES, eventually, free_port, running
from tests.classes.support import EXACT, NOTES, SHORT, phone, rows_of, submit, words
from tests.matches.hosting import hosting
from tests.matches.page import Page
from tests.matches.test_store import sql

SCHEMA_2 = Path(__file__).with_name("schema2.sql")


def test_sigkill_in_mid_poll_loses_no_acknowledged_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "PATIENCE_SECONDS", 0)
    options, acknowledged = {"command": WITHOUT_SPARES, "port": free_port()}, {}

    def keep_answering(name):
        student = clue.attend(room.link, name=name)
        with pytest.raises(Unreachable):
            for number in count(1):
                student.answer(number / 1000)
                acknowledged[name] = number

    with (
        running(tmp_path, f"--data={tmp_path}", **options) as server,
        ThreadPoolExecutor(8) as pool,
    ):
        room = clue.Classroom.open(server.url)
        poll = room.ask(NOTES, "Plum")
        clerks = [pool.submit(keep_answering, name) for name in "ABCDEFGH"]
        eventually(lambda: len(acknowledged) == 8 and min(acknowledged.values()) > 3)
        server.process.kill()
        assert [clerk.result() for clerk in clerks] == [None] * 8
    with hosting(tmp_path, options["port"]) as again:
        poll = clue.Classroom.open(room.teacher_link.replace(server.url, again.url)).poll
        assert poll.is_open and poll.answers.keys() == acknowledged.keys()
        assert {round(1000 * poll.answers[n]) - last for n, last in acknowledged.items()} <= {0, 1}
        assert poll.reveal().exact == EXACT


def test_an_answer_that_cannot_be_stored_is_refused_and_not_shown(server, room, tmp_path):
    poll, ann = room.ask("Any?"), phone(server, room, "Ann")
    fault = "BEFORE INSERT ON class_parts BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    sql(tmp_path, f"CREATE TRIGGER fault {fault}")
    assert "disk full" in submit(ann, "answer:1:1", chance="5%").text("refused")
    assert (poll.answers, ann.text("own-answer")) == ({}, "")
    sql(tmp_path, "DROP TRIGGER fault")
    assert "Your answer: 5%" in words(submit(ann, "answer:1:1", chance="5%"))


def test_deleting_a_class_leaves_no_trace_of_it_and_spares_the_rest(server, room, tmp_path):
    kept, match = clue.Classroom.open(server.url), clue.Match.open(server.url)
    student = clue.attend(room.link, name="Quetzalli")
    room.ask("A xylophone?")
    student.answer(0.5)
    for _ in range(2):
        room.tables(rules=SHORT)
    seat = student.seat

    def stored():
        data = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return [word.encode() in data for word in ("Quetzalli", "xylophone", room.code)]

    assert stored() == [True] * 3
    room.delete()
    assert stored() == [False] * 3
    for gone in (lambda: room.poll, lambda: student.name, lambda: seat.view):
        with pytest.raises(clue.MatchError, match="no table or class"):
            gone()
    assert (kept.students, len(match.seats)) == ([], 4)


def test_a_class_leaves_memory_when_idle_and_the_disk_after_180_days(tmp_path, monkeypatch):
    with hosting(tmp_path) as server:
        old, recent = (clue.Classroom.open(server.url) for _ in range(2))
        old.ask("Any?")
        student = clue.attend(recent.link, name="Ann")
        recent.tables(rules=SHORT, bot="random")
        student.seat.wait(10)
        with monkeypatch.context() as soon:
            soon.setattr("clue_widgets.serve.join.registry._IDLE_SECONDS", 0)
            eventually(lambda: not server.registry._live)
        assert student.seat.view.legal_actions
    sql(tmp_path, "UPDATE matches SET changed = 0")
    for room, days in ((old, 180.1), (recent, 179.9)):
        sql(
            tmp_path,
            f"UPDATE classes SET changed = changed - {days * 86400} WHERE code = '{room.code}'",
        )
    with hosting(tmp_path, server.port):
        with pytest.raises(clue.MatchError, match="after 180 days"):
            old.ask("Still there?")
        assert recent.end_tables().turns == {} and len(recent.tables()) == 1
    assert sql(tmp_path, "SELECT DISTINCT code FROM class_parts") == [(recent.code,)]


def test_two_servers_on_one_folder_lose_no_answer(server, room, students, tmp_path):
    poll = room.ask("Any?")
    with hosting(tmp_path) as other:
        there = clue.attend(f"{other.url}join/{room.code}", token=students[1].token)
        students[0].answer(0.1)
        with pytest.raises(clue.MatchError, match="Another server has changed"):
            there.answer(0.2)
        there.answer(0.2)
        again = clue.Classroom.open(room.teacher_link.replace(server.url, other.url))
        assert again.poll.answers == {"Ann": 0.1, "Bo": 0.2} and poll.answers["Ann"] == 0.1


def test_a_store_of_schema_2_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(SCHEMA_2.read_text("utf-8"))
    for table in ("matches", "classes"):
        sql(tmp_path, f"UPDATE {table} SET changed = {time.time()}")
    with hosting(tmp_path) as server:
        room = clue.Classroom.open(f"{server.url}join/23456789/teach#{'1' * 32}")
        cell, choice, vote = room.polls
        assert cell.rounds == [{"Zoë": 0.25, "Zoë (2)": 0.5}, {"Zoë": 0.4}]
        assert "Your hand" in Page(server.url, room.code, "2" * 32).html("hand")
        zoe = clue.attend(room.link, token="2" * 32)
        assert zoe.seat.view.hand == clue.Game(3, 7, SHORT).view(zoe.seat.character).hand
        assert (cell.reveal().exact, choice.reveal().scores) == (EXACT, {"Zoë": 0})
        assert clue.Suggest(*vote.reveal().played.split(", ")) == room.game().history[0]
        with pytest.raises(clue.MatchError, match="locked"):
            clue.attend(room.link, name="Cy")
        room.to_csv(tmp_path / "all.csv")
    kinds = [row["kind"] for row in rows_of(tmp_path / "all.csv")]
    assert kinds == [*["chance"] * 3, "choice", "vote", "table", "table"]
