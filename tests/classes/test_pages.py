"""The projector and the phones, without a browser."""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest

import clue_widgets as clue
from clue_widgets.screens.gifts import JoinPage
from clue_widgets.screens.picture import Intent
from clue_widgets.serve.join.classes.store import ClassStore
from tests.classes.support import NOTES, SHORT, brier, phone, projector, submit, words
from tests.matches.page import Page
from tests.screens.tab import Tab
from tests.screens.wandering import any_intent

LESSON_3 = "projector=1&seed=4&players=3&rules=no_board&turn=1&seat=Scarlet"
SCARLET_FIRST = next(seed for seed in range(99) if clue.Game(3, seed).to_act == "Scarlet")


def test_a_class_from_the_start_screen_and_the_way_back_to_it(server):
    assert Tab().press("Teach a live class").gift == JoinPage("class")
    screen = Page(server.url, "class")
    code = screen.path.removesuffix("/teach")
    submit(
        submit(Page(server.url, ""), "code", code=f"{code[:4]} {code[4:]}"), "attend", name="Ann"
    )
    assert screen.settle().text("count") == "1 student here"

    gift = screen.press("Teacher’s link", "Copy it, without showing it").gift
    assert gift["secret"] and gift["copy"][-32:] not in words(screen)
    room = clue.Classroom.open(gift["copy"])
    remote = projector(server, room)
    assert (room.students, remote.path) == (["Ann"], f"{code}/teach")
    remote.press("Scores")
    assert "calibration plot begins" in words(screen.settle())
    chooser = Page(server.url, "class", screen.token)
    assert "1 student, last used 1 minute ago" in chooser.text("entrance")
    assert Page(server.url, f"class?to={code}", screen.token).path == screen.path
    assert Page(server.url, "class?to=new", screen.token).path != screen.path

    remote.press("Menu", "Teacher’s link", "Sign this device out")
    assert "no longer teaches" in words(remote)
    assert "for the class’s teacher" in remote.reloaded().text("refused")


def test_one_click_on_a_cell_in_projector_mode_is_a_poll(server):
    screen = Page(server.url, "class")
    room = clue.Classroom.open(
        screen.press("Teacher’s link", "Copy it, without showing it").gift["copy"]
    )
    assert "ask" not in Tab("seed=4").field("Sheet").options
    app = Tab(LESSON_3).press("Ask the class about a cell").reloaded().press("Peacock, envelope")
    assert "%" not in app.html("grid") + app.html("overlay")
    assert "Ask the class" not in Tab(LESSON_3).press("Peacock, envelope").buttons()
    assert (
        app.gift
        == Tab(f"{LESSON_3}&sheet=predict").press("Peacock, envelope", "Ask the class").gift
    )
    screen = Page(server.url, app.gift.path, screen.token)
    assert room.poll.reveal().exact == app.game.view("Scarlet").notes.odds().probability("Peacock")

    screen.press("Game", "Finish the turn", "Rope, White")
    app.game.run(1)
    assert room.poll.question == "How likely is the Rope to be in White’s hand?"
    assert room.poll.reveal().exact == app.game.view("Scarlet").notes.odds().probability(
        "Rope", "White"
    )
    screen.press("Game").choose("Seen by", "The spectator").choose("Sheet", "Odds").press(
        "Rope, White"
    )
    assert "The chance that White has the Rope" in screen.text("overlay")
    assert not screen.press("Step").text("overlay") and len(room.polls) == 2
    assert "no card" in Page(server.url, f"{app.gift.path}&card=Spoon", screen.token).text("error")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((each, "Your answer: 25%") for each in ("1/4", "25%", "0,25", "25", "２５ %", ".25")),
        *[("33,3", "33.3%"), ("1", "1% or 100%"), ("0", ": 0%"), ("", "Move the slider")],
        *[("5/4", "from 0% to 100%"), ("101", "from 0% to 100%"), ("<b>", 'read "<b>"')],
    ],
)
def test_what_a_phone_makes_of_a_typed_answer(server, room, typed, shown):
    room.ask("Any?")
    assert shown in words(submit(phone(server, room, "Ann"), "answer:1:1", chance=typed))


def test_a_poll_on_the_screens_with_a_latecomer_a_sleeper_and_a_late_answer(server, room):
    screen, zed, sleeper = (
        projector(server, room),
        phone(server, room, "Zed"),
        phone(server, room, "zed"),
    )
    assert "so you are zed (2)" in words(sleeper)
    sleeper.socket.close()
    room.ask(NOTES, "Plum")
    late = phone(server, room, "<i>Yan</i>")
    assert "Bo lacks Plum, Rope, Hall" in late.text("clues") and "<i>" not in late.html("own-name")
    submit(zed, "answer:1:1", chance="37%")
    assert "1 of 3 has answered" in screen.settle().text("counter") and "37%" not in words(screen)

    screen.press("Discuss and vote again")
    assert "first answer was 37%" in zed.settle().text("own-answer")
    assert "not counted" in submit(late, "answer:1:1", chance="60%").text("refused")
    sleeper = submit(sleeper.reloaded(), "answer:1:2", chance="40%")
    assert screen.press("Tables", "Game", "Poll (open)") and room.poll.is_open
    screen.press("Close the poll")
    assert "not counted" in submit(sleeper, "answer:1:2", chance="41%").text("refused")
    assert "Your answer: 40%" in sleeper.text("own-answer")
    submit(late, "answer:1:2", chance="50%")
    screen.press("Open it again")
    submit(late, "answer:1:2", chance="55%")
    screen.press("Reveal")
    assert room.poll.rounds == [{"Zed": 0.37}, {"zed (2)": 0.4, "<i>Yan</i>": 0.55}]
    verdict = zed.settle().text("verdict")
    assert verdict.startswith(f"{100 - 100 * brier(0.37):.1f} points, of a possible 75.4")
    assert (
        f"score is {brier(0.37):.3f}" in verdict
        and "Your answer 37% Exact 43% Naive 25%" in verdict
    )

    screen.press("Scores")
    assert not any(name in str(screen.heard) for name in ("Zed", "zed", "Yan"))
    assert screen.press("Show the leaderboard").text("leaders").startswith("Leaders Points zed (2)")
    assert "Zed" not in words(screen.press("Hide the leaderboard"))


def test_an_answer_that_races_the_next_round_or_the_tables_is_refused_aloud(
    server, room, monkeypatch
):
    poll, ann = room.ask("Any?"), phone(server, room, "Ann")
    update, is_writing = ClassStore.update, Event()

    def slowly(*arguments):
        is_writing.set()
        time.sleep(0.2)
        update(*arguments)

    with monkeypatch.context() as slow, ThreadPoolExecutor() as pool:
        slow.setattr(ClassStore, "update", slowly)
        pool.submit(poll.revote)
        assert is_writing.wait(30)
        assert "not counted" in submit(ann, "answer:1:1", chance="5%").settle().text("refused")
    room.tables(3, True, rules=SHORT, seed=SCARLET_FIRST)
    ann.until(lambda: ann.text("brand") == "Table 1")
    submit(ann, "answer:1:2", chance="5%").until(lambda: "not counted" in ann.text("status"))
    assert poll.rounds == [{}, {}]


def test_the_teachers_own_question_roster_csv_and_deletion(server, room):
    screen, ann = projector(server, room), phone(server, room, "Zoë")
    submit(
        screen.press("Ask…"), "ask", question="Which?", choices="Stay\r\n\r\nSwitch", answer="Go"
    )
    assert "not one of the choices" in screen.text("error") and "Your own" in screen.text("overlay")
    submit(screen, "ask", question="Which?", choices="Stay\r\n\r\nSwitch", answer="2")
    ann.settle().press("Switch")
    screen.press("Reveal", "Menu", "Students (shows their names)").send(Intent("student:1"))
    submit(screen, "rename:1", name="Zoë K")
    assert "Zoë K" in ann.settle().text("own-name") and "✓ Right: 100 points" in words(ann)
    gift = screen.press("Menu", "Lock the class", "Download the CSV").gift
    assert gift["text"].startswith("\ufeffstudent,") and '"Zoë K","choice"' in gift["text"]
    stranger = Page(server.url, room.code)
    assert "locked" in words(stranger) and "Which?" not in str(stranger.heard)

    screen.press("Students (shows their names)", "Zoë K", "Remove…")
    assert room.students == ["Zoë K"] and screen.press("Yes, remove", "Menu") and not room.students
    screen.press("Delete this class…", "Yes, delete it")
    assert all("has been deleted" in words(page.settle()) for page in (screen, ann, stranger))
    assert "no table or class" in ann.reloaded().text("refused")


@pytest.mark.parametrize("seed", range(2))
def test_whatever_the_teacher_presses_every_screen_is_drawn(server, room, seed):
    rng, screen, ann = Random(seed), projector(server, room), phone(server, room, "Ann")
    avoid = ("delete", "stop teaching", "remove")
    for _ in range(70):
        screen.send(any_intent(screen.picture, rng, avoid))
        if answers := [do for do in ann.settle().buttons().values() if do.startswith("answer")]:
            ann.send(Intent(rng.choice(answers)))
    assert room.polls and ann.reloaded().text("brand") == ann.text("brand")
