"""What is on the disk, and what happens when the disk or the server fails."""

import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event

import pytest
from click.testing import CliRunner

import clue_widgets as clue
from clue_widgets.cli import main
from clue_widgets.serve import server as serving
from clue_widgets.serve.join.database import FILE_NAME
from clue_widgets.serve.join.limits import Limits
from clue_widgets.serve.join.matches import live
from clue_widgets.serve.join.reach import Reach
from clue_widgets.session.match import remote
from clue_widgets.session.match.calls import Unreachable
from tests.browser.servers import WITHOUT_SPARES, eventually, free_port, running
from tests.matches.hosting import hosting
from tests.matches.page import Page

SCHEMA_1 = Path(__file__).with_name("schema1.sql")
FAULT = "CREATE TRIGGER fault BEFORE INSERT ON actions BEGIN SELECT RAISE(FAIL, 'disk full'); END"


def sql(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        return database.execute(script).fetchall()


class Clerk:
    """Plays every seat of a match as fast as it can, and keeps a game of its own beside it."""

    def __init__(self, url, seed):
        match = clue.Match.open(url, 3, seed=seed)
        self.seats = {s.character: s for s in (clue.join(match.link, name=n) for n in "ABC")}
        self.game, self.rng, self.unanswered = clue.Game(3, seed), Random(seed), None

    def play_until_killed(self, going):
        while True:
            moves = [a for a in self.game.legal_actions() if not isinstance(a, clue.Accuse)]
            self.unanswered = self.rng.choice(moves)
            try:
                self.finish()
            except Unreachable:
                return
            going.set()

    def finish(self):
        view = self.seats[self.game.to_act].apply(self.unanswered)
        self.game.apply(self.unanswered)
        assert view == self.game.view(view.seat)

    def audit(self):
        """The server has every acknowledged action, and the last one once if it is sent again."""
        link = f"{self.seats['White']._caller.server}join/{self.seats['White']._caller.code}"
        stored = clue.join(link, token=self.seats["White"].token).view
        before = self.game.view("White")
        self.finish()
        assert stored in (before, self.game.view("White"))
        for player, seat in self.seats.items():
            assert seat.view == self.game.view(player)


def test_sigkill_at_random_moments_loses_no_acknowledged_action_and_repeats_none(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(remote, "PATIENCE_SECONDS", 0)
    rng, port, clerks = Random(12), free_port(), []
    for life in range(7):
        with running(tmp_path, "--data=kept", command=WITHOUT_SPARES, port=port) as server:
            for clerk in clerks:
                clerk.audit()
            clerks = clerks or [Clerk(server.url, seed) for seed in range(6)]
            if life == 6:
                break
            with ThreadPoolExecutor(len(clerks)) as threads:
                going = Event()
                games = [threads.submit(clerk.play_until_killed, going) for clerk in clerks]
                going.wait(30)
                time.sleep(rng.uniform(0.05, 0.4))
                server.process.kill()
            assert [game.result() for game in games] == [None] * len(clerks)
    played = sum(len(clerk.game.history) for clerk in clerks)
    assert sql(tmp_path / "kept", "SELECT count(*) FROM actions") == [(played,)] and played > 36
    stored = b"".join(file.read_bytes() for file in (server.log, *(tmp_path / "kept").iterdir()))
    assert not [s for clerk in clerks for s in clerk.seats.values() if s.token.encode() in stored]
    assert "Traceback" not in server.log.read_text()


def test_an_action_that_cannot_be_stored_is_refused_and_not_played(server, table, tmp_path):
    white = table[1]["White"]
    sql(tmp_path, FAULT)
    with pytest.raises(clue.MatchError, match="cannot use its database: disk full"):
        white.apply(clue.Roll())
    assert white.view.dice is None
    sql(tmp_path, "DROP TRIGGER fault")
    assert white.apply(clue.Roll()).dice == (1, 5)


def test_a_program_waits_while_a_bots_move_cannot_be_stored(server, tmp_path, monkeypatch):
    monkeypatch.setattr(live, "_BOT_RETRY_SECONDS", 0.05)
    match = clue.Match.open(
        server.url, bots=["novice", "novice", "novice", None], seed=7, speed="instant"
    )
    sql(tmp_path, FAULT)
    page = Page(server.url, match.code).sit("Di")
    page.until(lambda: "will try again" in page.text("status"))
    seat = clue.join(match.link, token=page.token)
    with pytest.raises(TimeoutError):
        seat.wait(0.1)
    sql(tmp_path, "DROP TRIGGER fault")
    assert seat.wait(30).legal_actions


def test_a_stored_screen_that_cannot_be_drawn_expects_error_and_keeps_the_marks(
    server, table, tmp_path
):
    match, seats = table
    Page(server.url, match.code, seats["White"].token).press("Plum, Green").socket.close()
    eventually(lambda: not server.registry.screens._runners)
    spoilt = "json_set(CAST(screen AS TEXT), '$.sheet.selected', json('[\"Plum\", \"Green\"]'))"
    sql(tmp_path, f"UPDATE screens SET screen = CAST({spoilt} AS BLOB)")
    with pytest.MonkeyPatch.context() as fault:
        fault.setattr("clue_widgets.screens.sheet.pane._explained", None)
        assert "Plum, Green: no" in Page(server.url, match.code, seats["White"].token).html("grid")


def test_two_servers_on_one_folder_never_fork_a_game(server, table, tmp_path):
    match, seats = table
    with hosting(tmp_path) as other:
        there = clue.join(f"{other.url}join/{match.code}", token=seats["White"].token)
        seats["White"].apply(clue.Roll())
        with pytest.raises(clue.MatchError, match="Another server has changed this match"):
            there.apply(clue.Stay())
        assert there.view == seats["White"].view


def test_a_match_is_deleted_whole_thirty_days_after_its_last_change(tmp_path):
    with hosting(tmp_path) as server:
        old, recent = (Page(server.url).sit("Ann").press("Fill with bots and start") for _ in "ab")
    for page, days in ((old, 30.1), (recent, 29.9)):
        sql(
            tmp_path,
            f"UPDATE matches SET changed = changed - {days * 86400} WHERE code = '{page.path}'",
        )
    with hosting(tmp_path, server.port):
        assert "deleted 30 days after" in old.reloaded().text("refused")
        assert "Your hand" in recent.reloaded().html("hand")
    assert sql(tmp_path, "SELECT code FROM matches UNION SELECT code FROM screens") == [
        (recent.path,)
    ]
    assert os.name != "posix" or (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


def test_a_store_of_schema_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(SCHEMA_1.read_text("utf-8"))
    sql(tmp_path, f"UPDATE matches SET changed = {time.time()}")
    with hosting(tmp_path) as server:
        page = Page(server.url, "23456789", "1" * 32)
        assert (page.chosen("Sheet"), list(page.field("Sheet").options)[-1]) == (
            "Check my marks",
            "logic",
        )
        assert "Rope, Mustard: no" in page.html("grid") and "Zoë" in page.press("Seats").text(
            "overlay"
        )
        assert "Download the previous game" in page.press("Menu").buttons()
        view = clue.join(page.link, token=page.token).view
        assert (view.rules, view.seat, view.turn) == (clue.Rules(red_deck=True), "Scarlet", 5)
        assert str(view.hand) == "Green, Candlestick, Knife, Lead Pipe, Revolver, Wrench"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: sql(folder, "PRAGMA user_version = 3"), "schema 3, which is newer"),
        (lambda folder: (folder / FILE_NAME).write_text("notes " * 99), "not a database"),
        (lambda folder: (shutil.rmtree(folder), folder.write_text("")), "File exists"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_alone_and_named(
    spoil, cause, tmp_path, monkeypatch, capsys
):
    (folder := tmp_path / "data").mkdir()
    spoil(folder)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    monkeypatch.setattr(os, "environ", dict(os.environ))
    result = CliRunner().invoke(main, ["--no-browser", "--port=0", f"--data={folder}"])
    assert result.exit_code == 1 and cause in result.output and str(folder) in result.output
    # Unless the folder was asked for, the rest of the app is served without it.
    monkeypatch.setattr(serving, "usual_folder", lambda: folder)
    serving._matches(None, Reach(), Limits())
    assert "Play with friends will not work" in capsys.readouterr().out
    assert {file: file.read_bytes() for file in before} == before


def test_a_match_that_nothing_is_using_leaves_memory_and_comes_back(server, table, monkeypatch):
    table[1]["White"].apply(clue.Roll())
    with monkeypatch.context() as soon:
        soon.setattr("clue_widgets.serve.join.registry._IDLE_SECONDS", 0)
        eventually(lambda: not server.registry._live)
    assert table[1]["White"].view.dice == (1, 5)
