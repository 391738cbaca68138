"""Polls, from Python."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import clue_widgets as clue
from clue_widgets.session.classroom import polls, roster
from clue_widgets.session.classroom.protocol import Read
from clue_widgets.session.match import calls, names
from tests.app.harness import buttons, click, press, text
from tests.browser.servers import eventually
from tests.classes.support import EXACT, NOTES, brier, rows_of


def test_a_cell_is_asked_answered_and_revealed(room, students):
    ann, bo, cy = students
    assert (room.poll, ann.question) == (None, None)
    poll = room.ask(NOTES, "Prof. Plum", "envelope")
    assert ann.question == poll.question == "How likely is Plum to be in the envelope?"
    for typed in ("1/4", "25%", "0,25", 0.25, Fraction(1, 4), " 1 in 4 "):
        ann.answer(0.9)
        ann.answer(typed)
        assert room.poll.answers == {"Ann": 0.25}
    bo.answer(EXACT)
    assert ann.score is None and room.poll == poll

    result = poll.reveal()
    assert (result.exact, result.naive) == (EXACT, Fraction(1, 4))
    assert result.mean == pytest.approx((0.25 + EXACT) / 2)
    assert result.scores == pytest.approx({"Ann": brier(0.25), "Bo": brier(EXACT)})
    assert (ann.score, cy.score) == (result.scores["Ann"], None)
    assert "211/487" in result.explanation and poll.reveal().scores == result.scores
    drawn = result._repr_html_()
    assert "Exact 43%. Mean 34%. Naive 25%" in drawn and "<td>1</td>" in drawn
    assert "Bo lacks" in drawn and "Ann" not in drawn + repr(result)


@pytest.mark.parametrize("cell", [("Rope", "Cy"), ("Rope", "Bo"), ("Knife", "Ann")])
def test_any_cell_can_be_asked_and_honesty_scores_best(room, cell):
    exact, poll = NOTES.odds().probability(*cell), room.ask(NOTES, *cell)
    for number, chance in enumerate([exact, 0.01, 0.5, 0.99]):
        clue.attend(room.link, name=str(number)).answer(chance)
    result = poll.reveal()
    assert result.exact == exact and min(result.scores, key=result.scores.get) == "0"
    assert (result.naive is None) == (exact in (0, 1))


def test_a_revote_keeps_both_rounds_and_scores_each_students_last(room, students):
    ann, bo, cy = students
    poll = room.ask(NOTES, "Plum")
    ann.answer("25%")
    bo.answer("10%")
    poll.close()
    with pytest.raises(clue.MatchError, match="not counted"):
        cy.answer("25%")
    poll.revote()
    assert poll.is_open and poll.answers == {}
    ann.answer("40%")
    cy.answer("50%")
    with pytest.raises(clue.MatchError, match="had its second round"):
        poll.revote()
    result = poll.reveal()
    assert poll.rounds == [{"Ann": 0.25, "Bo": 0.1}, {"Ann": 0.4, "Cy": 0.5}]
    assert result.scores == pytest.approx({"Ann": brier(0.4), "Bo": brier(0.1), "Cy": brier(0.5)})
    assert (
        result.mean == pytest.approx(1 / 3)
        and "After discussion: 3 answers" in result._repr_html_()
    )
    assert result._repr_html_().count('alt="Histogram') == 2
    with pytest.raises(clue.MatchError, match="has been revealed"):
        poll.revote()


def test_questions_of_ones_own(room, students):
    ann, bo, _ = students
    first = room.ask("Two sixes?", answer="1/36", naive=1 / 11, explanation="Six times six.")
    ann.answer("1/11")
    second = room.ask("Which?", choices=["Stay", "Switch: take the other", 3], answer="switch")
    assert not first.is_open and ann.choices == ("Stay", "Switch: take the other", "3")
    ann.answer("SWITCH")
    bo.answer(3.0)
    result = second.reveal()
    assert (result.exact, result.scores) == ("Switch: take the other", {"Ann": 0, "Bo": 1})
    assert room.scores().points == {"Ann": 100, "Bo": 0, "Cy": 0}
    assert first.reveal().scores == pytest.approx({"Ann": brier(1 / 11, Fraction(1, 36))})

    opinion = room.ask("Will it rain?")
    ann.answer(1)
    assert (opinion.reveal().exact, opinion.reveal().scores, ann.score) == (None, {}, None)
    assert room.scores().calibration == (pytest.approx((1 / 11, 1 / 36, 1)),)
    assert "Calibration plot" in room.scores()._repr_html_()


def test_each_range_of_the_histogram_has_its_lower_end(room):
    poll = room.ask("Any?")
    for number, chance in enumerate([0, 0.0999, 0.1, 0.3, "70%", 0.9, 1]):
        clue.attend(room.link, name=str(number)).answer(chance)
    drawn = poll.reveal()._repr_html_()
    counts = [row.partition("<td>")[2][0] for row in drawn.split('scope="row"')[1:]]
    assert "".join(counts) == "2101000102"


def test_each_mistake_has_its_own_message_and_changes_nothing(server, room, students):
    ann, match = students[0], clue.Match.open(server.url)
    poll = room.ask("Which?", choices=["a", "A", "b"])
    mistakes = {
        "not one of the choices: a; A; b": lambda: ann.answer("c"),
        "Write the question": lambda: room.ask("  "),
        "up to 500 characters": lambda: room.ask("?" * 501),
        "invisible": lambda: room.ask("\ud800"),
        "Give 2 to 8 choices, not 1": lambda: room.ask("?", choices=["One"]),
        "choices as a list": lambda: room.ask("?", choices="Yes, No"),
        "there twice": lambda: room.ask("?", choices=["Yes", " Yes"]),
        "2 is not one of the choices": lambda: room.ask("?", choices=["Y", "N"], answer=2),
        "A chance is from 0 to 1": lambda: room.ask("?", answer=25),
        "Cannot read": lambda: room.ask("?", answer=float("nan")),
        "64,000 bytes": lambda: room.ask("?", explanation="x" * 70_000),
        "Ask about a cell": lambda: room.ask(NOTES),
        "did you mean Rope": lambda: room.ask(NOTES, "Roap"),
        "numbered 1 to 9": lambda: room.ask_lesson(10),
        "no student": lambda: room.remove("Di"),
        "Another student is called Bo": lambda: room.rename("Ann", "bo"),
        "No game is on the projector": room.vote,
        "no game or tab": lambda: room.show("board"),
        "2 to 6 players": lambda: room.tables(seats=1),
        "needs same_deal=True": lambda: room.tables(seed=1),
        "not been seated": room.end_tables,
        "no round of tables": lambda: ann.seat,
        "does not make you the teacher": lambda: clue.Classroom.open(room.link),
        "A code alone": lambda: names.read_server(room.code),
        "Join it with clue.attend": lambda: clue.join(room.link, name="Di"),
        "Join it with clue.join": lambda: clue.attend(match.link, name="Di"),
        "or token=": lambda: clue.attend(room.link),
        "no student’s": lambda: clue.attend(room.link, token=match.token),
    }
    for message, mistake in mistakes.items():
        with pytest.raises(clue.ClueError, match=message):
            mistake()
    ann.answer("A")
    assert (room.polls, poll.answers, room.students) == ([poll], {"Ann": "A"}, ["Ann", "Bo", "Cy"])


def test_namesakes_who_join_at_once_are_kept_apart(room):
    poll, name = room.ask("Any?"), "Maximiliana Featherstone"
    with ThreadPoolExecutor(12) as threads:
        same = list(threads.map(lambda _: clue.attend(room.link, name=name), range(12)))
        list(threads.map(lambda n: same[n].answer(n / 100), range(12)))
    assert poll.answers == {student.name: n / 100 for n, student in enumerate(same)}
    assert len(poll.answers) == 12 and "Maximiliana Feather (12)" in poll.answers


def test_renaming_removing_and_locking(room, students):
    ann, bo, _ = students
    poll = room.ask("Any?")
    ann.answer(0.1)
    bo.answer(0.2)
    room.rename("ann", "Ann Lee")
    room.remove("Bo")
    room.lock()
    assert (ann.name, poll.answers) == ("Ann Lee", {"Ann Lee": 0.1})
    for refused, message in (
        (lambda: bo.answer(0.3), "no student’s"),
        (lambda: clue.attend(room.link, name="Bo"), "locked"),
    ):
        with pytest.raises(clue.MatchError, match=message):
            refused()
    clue.attend(room.link, token=ann.token).answer(0.4)
    room.unlock()
    clue.attend(room.link, name="Bo")
    assert (room.students, poll.answers) == (["Ann Lee", "Cy", "Bo"], {"Ann Lee": 0.4})


def test_a_class_has_limits(room, students, monkeypatch):
    monkeypatch.setattr(roster, "MOST_STUDENTS", 3)
    monkeypatch.setattr(polls, "MOST_POLLS", 1)
    room.ask("One?")
    for too_many in (lambda: clue.attend(room.link, name="Di"), lambda: room.ask("Two?")):
        with pytest.raises(clue.MatchError, match="the limit"):
            too_many()
    students[0].answer(1)


def test_a_call_whose_reply_is_lost_is_sent_again_and_acts_once(room, students, monkeypatch):
    send, seen = calls.Caller._send, set()

    def lossy(self, path, headers, body=None, seconds=0):
        response = send(self, path, headers, body, seconds)
        if body not in seen and b"Glance" not in body and b"Read" not in body:
            seen.add(body)
            if b"GiveAnswer" in body:
                poll.close()
            raise calls.Unreachable("Lost.")
        return response

    monkeypatch.setattr(calls, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(calls.Caller, "_send", lossy)
    poll = room.ask("Any?")
    clue.attend(room.link, name="Di").answer(0.5)
    assert (len(room.polls), poll.answers, len(room.students)) == (1, {"Di": 0.5}, 4)
    assert len(room.tables(seats=4)) == 1 and len(room._call(Read()).tables) == 1


def test_the_csv_has_every_answer_and_score_and_runs_nothing(room, students, tmp_path):
    ann, bo, _ = students
    room.rename("Bo", '=Zoë("a",1)')
    poll = room.ask(NOTES, "Plum")
    ann.answer("1/4")
    bo.answer("1/2")
    poll.revote()
    ann.answer("2/5")
    poll.reveal()
    room.ask("@home,\nor not?", choices=["+1", "No"], answer="No")
    ann.answer("+1")
    room.to_csv(path := tmp_path / "week3.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = rows_of(path)
    assert [(r["student"], r["kind"], r["number"], r["round"], r["answer"]) for r in rows] == [
        ("Ann", "chance", "1", "1", "0.25"),
        ('\'=Zoë("a",1)', "chance", "1", "1", "0.5"),
        ("Ann", "chance", "1", "2", "0.4"),
        ("Ann", "choice", "2", "1", "'+1"),
        ("Cy", "no answers", "", "", ""),
    ]
    assert [float(r["score"]) for r in rows[:4]] == pytest.approx(
        [*map(brier, (0.25, 0.5, 0.4)), 1]
    )
    assert (float(rows[0]["exact"]), rows[3]["exact"]) == (pytest.approx(EXACT), "No")
    assert rows[3]["question"] == "'@home,\nor not?"
    points = sum(float(row["points"] or 0) for row in rows if row["student"] == "Ann")
    assert points == pytest.approx(room.scores().points["Ann"])


def test_a_notebook_shows_the_projector_and_a_phone(room, students):
    screen, phone = room.widget(), students[0].widget()
    poll = room.ask("Which?", choices=["Stay", "Switch"])
    eventually(lambda: "Which?" in text(phone, "status"))
    click(phone, "answering", "Switch")
    eventually(lambda: "Reveal" in buttons(screen) and "1 of 3" in text(screen, "counter"))
    press(screen, "Reveal")
    eventually(lambda: not poll.is_open)
    assert poll.answers == {"Ann": "Switch"} and room.teacher_link[-32:] not in repr(room)
    screen.close()
    phone.close()
