"""A puzzle in a live class."""

import pytest

import clue_widgets as clue
from clue_widgets.screens.picture import Intent
from clue_widgets.session.classroom import requests
from tests.classes.support import phone, projector, rows_of, words
from tests.matches.hosting import hosting
from tests.matches.page import Page
from tests.puzzles.support import made
from tests.puzzles.test_puzzle import WRITTEN
from tests.screens.tab import Tab


def test_the_projector_counts_who_has_solved_it(server, room, students, tmp_path):
    ann, bo, cy = students
    assert (room.puzzle, ann.puzzle) == (None, None)
    given, screen, di = room.give(made(2, 7)), projector(server, room), phone(server, room, "Di")
    assert ann.puzzle == given.puzzle == made(2, 7)
    assert ann.accuse("Peacock", "Lead Pipe", "Library")
    assert not bo.accuse("Peacock", "Rope", "Library") and not bo.accuse("Peacock, Rope, Library")
    assert screen.settle().text("counter") == "1 of 4 has solved it 1 with no help"
    di.press("Hint", "Accuse…", "Peacock", "Lead Pipe", "Library", "Check")
    assert di.text("said").startswith("Solved, with 1 hint.")
    assert screen.settle().text("counter") == "2 of 4 have solved it 1 with no help"
    assert room.puzzle.solved == ["Ann", "Di"]
    assert "Peacock with" not in words(screen) and "Ann" not in words(screen)

    late = phone(server, room, "Ed")
    screen.press("Reveal the solution")
    for page in (screen, late.settle()):
        assert made(2, 7).proof.steps[-1].text in words(page)
    with pytest.raises(clue.MatchError, match="puzzle had ended"):
        cy.accuse(*made(2, 7).solution)
    assert given.reveal() == made(2, 7).proof

    room.to_csv(tmp_path / "class.csv")
    rows = rows_of(tmp_path / "class.csv")
    assert [(r["student"], r["answer"], r["wrong"], r["hints"]) for r in rows] == [
        ("Ann", "solved", "0", "0"),
        ("Bo", "unsolved", "1", "0"),
        ("Di", "solved", "0", "1"),
        ("Cy", "", "", ""),
        ("Ed", "", "", ""),
    ]


def test_marks_outlast_a_poll_and_a_restart_but_not_their_student(tmp_path):
    with hosting(tmp_path) as server:
        room = clue.Classroom.open(server.url)
        room.give(clue.Puzzle.from_notes(WRITTEN))
        ann, bo = (phone(server, room, name) for name in ("Ann", "Bo"))
        ann.press("Hall, Cy")
        bo.press("Rope, Bo", "Rope, Bo")
        room.ask("Any?")
        assert "Any?" in words(bo.settle())
        room.poll.close()
        room.show("puzzle")
        room.remove("Ann")
    with hosting(tmp_path, server.port):
        bo = bo.reloaded()
        assert "Rope, Bo: yes" in bo.html("marking") and "Hall, Cy: blank" in bo.html("marking")
        assert "Rope, Bo: no" in bo.press("Undo").html("marking")
        room.to_csv(tmp_path / "class.csv")
        assert [row["student"] for row in rows_of(tmp_path / "class.csv")] == ["Bo"]
        room.give(made(1, 7))
        assert "Undo" not in bo.settle().buttons() and room.puzzle.solved == []


def test_a_phone_is_sent_no_seed_no_answer_and_nothing_of_others(server, room, students):
    room.give(clue.puzzle(1, 987654321))
    page = phone(server, room, "Di").settle()
    heard = len(page.heard)
    assert students[0].accuse(*students[0].puzzle.solution)
    assert not any(message["parts"] for message in page.settle().heard[heard:])
    assert "987654321" not in str(page.heard) and "It was" not in str(page.heard)


def test_from_the_teachers_page_and_from_the_puzzles_screen(server, room):
    screen, page = projector(server, room), phone(server, room, "Ann")
    assert "Puzzle" not in screen.buttons()
    screen.press("Ask…", "Level 2")
    assert "Level 2" in page.settle().press("Hint").text("task")
    screen.press("Turn hints off")
    page.settle().send(Intent("hint:1"))
    assert "Look at" not in page.text("said") and not {"Hint", "Which rule?"} & {*page.buttons()}
    screen.press("Ask…", "Level 1")
    assert "Level 1" in page.settle().text("task") and "Hint" not in page.buttons()

    gift = Tab("puzzle=3&seed=7&edition=manor").press("Menu", "Give it to a live class").gift
    other = Page(server.url, gift.path)
    assert "Level 3" in other.text("heading-line") and "Scan this" in other.text("invite")


def test_without_hints_a_wrong_answer_is_not_explained(server, room, students):
    room.give(made(2, 7), hints=False)
    page = phone(server, room, "Di").press("Accuse…", "Peacock", "Rope", "Library", "Check")
    assert "It cannot be" in page.text("said") and "clue 5" not in page.text("said")
    assert repr(students[0].accuse("Peacock", "Rope", "Library")) == "✗ Not yet."


def test_a_late_check_counts_during_a_poll_and_is_refused_aloud_after_the_reveal(server, room):
    given = room.give(made(2, 7))
    pages = [phone(server, room, name) for name in ("Ann", "Bo", "Cy")]
    ann, bo, cy = (page.press("Accuse…", *made(2, 7).solution) for page in pages)
    room.ask("Any?")
    for page in (bo, ann):
        page.settle().send(Intent("check"))
    given.reveal()
    assert "puzzle had ended" in cy.settle().send(Intent("check")).text("refused")
    assert given.solved == ["Bo", "Ann"]


def test_refusals(room, students):
    with pytest.raises(clue.MatchError, match="has no puzzle"):
        students[0].accuse("Plum", "Rope", "Hall")
    for use, cause in [
        (lambda: room.show("puzzle"), "not been given a puzzle"),
        (lambda: room.give(2), r"clue\.puzzle"),
        (lambda: room.ask(made(1, 7)), "Use give"),
        (lambda: room.give(clue.Puzzle.from_notes(WRITTEN.replace("Cy has Hall", ""))), "Add a"),
        (lambda: room.give(clue.Puzzle.from_notes(WRITTEN + "Bo has Plum\n" * 40)), "40 clues"),
    ]:
        with pytest.raises(clue.ClueError, match=cause):
            use()
    room.give(made(1, 7))
    room.give(made(1, 8))
    with pytest.raises(clue.MatchError, match="puzzle had ended"):
        students[0]._call(requests.TryAnswer(1, (5, 8, 19)))
