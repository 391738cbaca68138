"""A class at tables."""

import json

import pytest

import clue_widgets as clue
from clue_widgets.session.wire import encode_view
from tests.browser.servers import eventually
from tests.classes.support import SHORT, phone, play_until, projector, rows_of, words
from tests.matches.hosting import hosting
from tests.matches.page import Page
from tests.matches.test_store import sql

SEED = 7
DEAL = clue.Game(3, SEED, SHORT).reveal()
FIRST = clue.Game(3, SEED, SHORT).to_act


def two_tables(room):
    """Six students, and for each table its seats by character."""
    students = [clue.attend(room.link, name=f"S{number}") for number in range(6)]
    matches = room.tables(3, same_deal=True, rules=SHORT, seed=SEED)
    by_name = {student.name: student for student in students}
    return matches, [{c: by_name[name].seat for c, name in m.seats.items()} for m in matches]


def test_groups_are_even_and_bots_fill_the_gaps(room):
    with pytest.raises(clue.MatchError, match="No student is here"):
        room.tables()
    students = [clue.attend(room.link, name=f"S{number}") for number in range(9)]
    seats = [list(match.seats.values()) for match in room.tables(seats=4, bot="random")]
    assert [table.count("random") for table in seats] == [1, 1, 1]
    assert sorted(name for table in seats for name in table[:3]) == sorted(room.students)
    assert len({student.seat.view.hand for student in students}) > 3
    assert students[0].seat.name == "S0"


def test_one_deal_stays_sealed_until_the_last_table_has_finished(server, room):
    matches, (one, other) = two_tables(room)
    assert [seat.view.hand for seat in one.values()] == list(DEAL.hands.values())
    assert [seat.view.hand for seat in other.values()] == list(DEAL.hands.values())
    wrong = clue.Accuse(
        *(next(c for c in kind if c not in DEAL.envelope) for kind in clue.Deck().kinds)
    )
    assert one[FIRST].apply(wrong).envelope is None
    winner = one[one[FIRST].view.to_act]
    winner.apply(clue.Accuse(*DEAL.envelope))

    pages = [Page(server.url, room.code, seat.token) for seat in one.values()]
    for seat, page in zip(one.values(), pages, strict=True):
        view = seat.wait(5)
        assert (view.is_over, view.winner, view.envelope) == (True, winner.character, None)
        assert view.notes.facts().solution is None
        assert not any(card.encode() in encode_view(view) for card in DEAL.envelope[1:])
        assert "Keep the solution to yourself" in page.text("status")
        assert not page.press("Menu").buttons().keys() & {"Review", "Replay", "Download the game"}
        with pytest.raises(clue.MatchError, match="other tables are still playing"):
            seat.game()
    watching = [Page(server.url, f"{matches[0].code}/table"), projector(server, room)]
    heard = json.dumps([page.heard for page in pages + watching])
    assert DEAL.envelope.phrase not in heard and "1 of 2 tables has finished" in heard

    other[FIRST].apply(clue.Accuse(*DEAL.envelope))
    for page in pages:
        page.until(lambda page=page: DEAL.envelope.phrase in page.text("finale"))
    assert one[FIRST].view.envelope == one[FIRST].game().reveal().envelope == DEAL.envelope
    watching[1].until(lambda: "How the tables did" in words(watching[1]))
    assert room.end_tables().turns == {1: 2, 2: 1}


def test_the_teacher_ends_the_round_and_compares(server, room, tmp_path):
    matches, (one, other) = two_tables(room)
    start = {who: seat.view.notes.odds().entropy for who, seat in one.items()}
    play_until(one.values(), lambda: one[FIRST].view.turn == 4)
    gains = {who: start[who] - seat.view.notes.odds().entropy for who, seat in one.items()}
    page, screen = Page(server.url, room.code, one[FIRST].token), projector(server, room)
    assert "Table 1 Turn 4" in screen.text("progress") and page.text("brand") == "Table 1"

    screen.press("End the round", "Yes, end it")
    result = room.end_tables()
    assert result.turns == {1: 3, 2: 0} and min(gains.values()) > 0
    assert result.bits == pytest.approx({1: sum(gains.values()) / 3, 2: 0})
    page.until(lambda: "The round is over" in page.text("status"))
    assert f"It was {DEAL.envelope.phrase}" in page.text("status") and "Unfinished" in words(screen)
    assert not any(name in words(screen) + result._repr_html_() for name in room.students)
    for stopped in (lambda: other[FIRST].apply(clue.Accuse(*DEAL.envelope)), other["Scarlet"].wait):
        with pytest.raises(clue.MatchError, match="teacher has ended"):
            stopped()
    assert matches[0].game().turn == 4
    room.to_csv(tmp_path / "tables.csv")
    rows = {row["student"]: row for row in rows_of(tmp_path / "tables.csv")}
    assert {who: float(rows[seat.name]["bits"]) for who, seat in one.items()} == pytest.approx(
        gains
    )


def test_phones_go_to_their_table_to_a_poll_and_back_with_their_marks(server, room):
    pages = [phone(server, room, name) for name in ("Ann", "Bo", "Cy")]
    (match,) = room.tables(3, rules=SHORT)
    ann = pages[0].until(lambda: pages[0].text("brand") == "Table 1")
    cell = next(
        label
        for label in ann.buttons()
        if label.endswith(", envelope") and f"{label}: blank" in ann.html("grid")
    )
    ann.press(cell)
    room.ask("Who is ahead?", choices=["We", "They"])
    ann.until(lambda: "We" in ann.buttons()).press("We")
    room.poll.reveal()
    room.rename("Ann", "Ann Lee")
    room.remove("Bo")
    projector(server, room).press("Back to the tables")
    ann.until(lambda: ann.text("brand") == "Table 1")
    room.poll.reveal()
    room.show("game")
    room.show("tables")
    room.show("poll")
    assert ann.settle().text("brand") == "Table 1"
    assert ann.path == room.code and f"{cell}: no" in ann.reloaded().html("grid")
    assert sorted(match.seats.values()) == ["Ann Lee", "Cy", "novice"]
    pages[1].until(lambda: "no longer in this class" in pages[1].text("status"))
    for refused in (match.rematch, lambda: match.move_seat("Cy")):
        with pytest.raises(clue.MatchError, match="belongs to a class"):
            refused()


def test_a_latecomer_takes_a_bots_seat_or_else_a_new_table(server, room, students):
    (match,) = room.tables(4, same_deal=True, rules=SHORT, seed=SEED)
    assert phone(server, room, "Di").text("brand") == "Table 1" and "Di" in match.seats.values()
    ed = clue.attend(room.link, name="Ed")
    assert ed.seat.view.hand == clue.Game(4, SEED, SHORT).view("Scarlet").hand
    assert phone(server, room, "Flo").text("brand") == "Table 2"
    assert list(room.end_tables().turns) == [1, 2]


def test_an_absent_student_is_left_out_and_an_away_one_gets_a_stand_in(server, room, students):
    live = server.registry._live[room.code]
    live.presence._until[next(iter(live.record.students))] = 0
    di = clue.attend(room.link, name="Di")
    (match,) = room.tables(3, same_deal=True, rules=SHORT, seed=SEED, bot="random")
    assert sorted(match.seats.values()) == ["Bo", "Cy", "Di"]
    screen = projector(server, room).press(f"{FIRST} is away")
    away = next(s for s in (*students, di) if s.name == match.seats[FIRST])
    page = Page(server.url, room.code, away.token)
    page.until(lambda: "suggested" in page.text("record")).press("Take my seat back")
    assert "A bot is playing" not in page.text("status") and "Table 1" in screen.text("progress")


def test_a_bots_win_is_not_a_students_and_a_removed_winner_is_no_bot(room, tmp_path):
    matches, (one, other) = two_tables(room)
    one[FIRST].apply(clue.Accuse(*DEAL.envelope))
    for character in other:
        matches[1].hand_to_bot(character, "logician")
    eventually(lambda: other[FIRST].view.envelope)
    room.end_tables()
    room.remove(one[FIRST].name)
    assert room.end_tables()._repr_html_().count("(bot) won") == 1
    room.to_csv(tmp_path / "tables.csv")
    endings = [row["answer"] for row in rows_of(tmp_path / "tables.csv")]
    assert endings == ["lost"] * 2 + ["played by a bot"] * 3


def test_a_round_ends_even_if_its_odds_are_over_budget(server, room, students, monkeypatch):
    def too_much(*_):
        raise clue.OverBudget("Too much.")

    room.tables(3)
    monkeypatch.setattr(clue.Notes, "odds", too_much)
    assert room.end_tables().bits == {1: None} and "1 Unfinished 0 – –" in words(
        projector(server, room)
    )
    assert "played 0 turns" in words(Page(server.url, room.code, students[0].token))


def test_an_ending_that_was_cut_short_is_finished(tmp_path):
    with hosting(tmp_path) as server:
        room = clue.Classroom.open(server.url)
        matches, (_, other) = two_tables(room)
    ended = (
        "json_set(CAST(record AS TEXT), '$.has_ended', json('true'), '$.is_sealed', json('false'))"
    )
    sql(
        tmp_path,
        f"UPDATE matches SET record = CAST({ended} AS BLOB) WHERE code = '{matches[0].code}'",
    )
    with hosting(tmp_path, server.port), pytest.raises(clue.MatchError, match="teacher has ended"):
        other[FIRST].wait(5)


def test_a_round_outlasts_a_restart_and_a_new_round_ends_it(tmp_path):
    with hosting(tmp_path) as server:
        room = clue.Classroom.open(server.url)
        _, (one, other) = two_tables(room)
        one[FIRST].apply(clue.Accuse(*DEAL.envelope))
    with hosting(tmp_path, server.port):
        assert one["Scarlet"].view.envelope is None
        other[FIRST].apply(clue.Accuse(*DEAL.envelope))
        eventually(lambda: one["Scarlet"].view.envelope)
    with hosting(tmp_path, server.port):
        student = clue.attend(room.link, token=one[FIRST].token)
        assert len(room.tables(6)) == 1
        earlier = student.seat
        room.tables(3)
        assert len(student.seat.view.players) == 3
        with pytest.raises(clue.MatchError, match="teacher has ended"):
            earlier.wait()
