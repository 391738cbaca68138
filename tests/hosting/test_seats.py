from types import SimpleNamespace

import pytest

from clue_widgets.serve.seats import ABSENCE_SECONDS, RELOAD_SECONDS, Seats


@pytest.fixture
def room():
    room = SimpleNamespace(time=0, discarded=[])
    room.seats = Seats(2, room.discarded.append, lambda: room.time)
    return room


def sit(room, browser, kernel):
    seat = room.seats.take(browser)
    room.seats.assign(seat, kernel)
    room.seats.connect(seat)
    return seat


def wait(room, seconds):
    room.time += seconds
    room.seats.sweep()


def test_an_idle_page_stays_and_an_absent_one_goes(room):
    _, ben = sit(room, "ann", "a"), sit(room, "ben", "b")
    room.seats.disconnect(ben)
    wait(room, ABSENCE_SECONDS - 1)
    room.seats.connect(ben)
    wait(room, 100_000)
    assert room.discarded == []
    room.seats.disconnect(ben)
    wait(room, ABSENCE_SECONDS)
    assert room.discarded == ["b"]


def test_a_page_that_never_connects_goes(room):
    seat = room.seats.take("link preview")
    wait(room, 30)
    room.seats.assign(seat, "k")
    wait(room, ABSENCE_SECONDS - 1)
    assert room.discarded == []
    wait(room, 1)
    assert (room.discarded, room.seats.taken) == (["k"], [])


def test_a_seat_is_kept_for_a_reload_but_not_for_ever(room):
    ann, ben = sit(room, "ann", "a"), sit(room, "ben", "b")
    for seat in (ann, ben):
        room.seats.vacate(seat, RELOAD_SECONDS)
        room.seats.disconnect(seat)
    assert room.seats.take("cat") is None
    sit(room, "ann", "a2")
    wait(room, RELOAD_SECONDS)
    assert room.seats.take("cat")
    assert room.discarded == ["a", "b"]


def test_reloads_use_one_seat(room):
    for kernel in "abc":
        room.seats.vacate(sit(room, "ann", kernel), RELOAD_SECONDS)
    assert len(room.seats.taken) == 1


def test_a_new_tab_displaces_only_a_page_that_is_out_of_touch_and_only_when_full(room):
    first = sit(room, "ann", "a")
    room.seats.disconnect(first)
    room.seats.assign(room.seats.take("ann"), "loading")
    assert room.discarded == []
    sit(room, "ann", "third")
    assert room.seats.take("ann") is None
    assert room.discarded == ["a"]


def test_a_browser_without_cookies_can_play(room):
    seat = sit(room, "ann", "a")
    assert room.seats.find("a", None) is seat
    assert room.seats.find("a", "ann") is seat
    assert room.seats.find("a", None) is None
