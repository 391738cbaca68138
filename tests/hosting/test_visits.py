from types import SimpleNamespace

import pytest

from clue_widgets.serve.visits import ABSENCE_SECONDS, RELOAD_SECONDS, Visits


@pytest.fixture
def room():
    room = SimpleNamespace(time=0, discarded=[])
    room.visits = Visits(2, room.discarded.append, lambda: room.time)
    return room


def sit(room, browser, kernel):
    visit = room.visits.take(browser)
    room.visits.assign(visit, kernel)
    room.visits.connect(visit)
    return visit


def wait(room, seconds):
    room.time += seconds
    room.visits.sweep()


def test_an_idle_page_stays_and_an_absent_one_goes(room):
    _, ben = sit(room, "ann", "a"), sit(room, "ben", "b")
    room.visits.disconnect(ben)
    wait(room, ABSENCE_SECONDS - 1)
    room.visits.connect(ben)
    wait(room, 100_000)
    assert room.discarded == []
    room.visits.disconnect(ben)
    wait(room, ABSENCE_SECONDS)
    assert room.discarded == ["b"]


def test_a_page_that_never_connects_goes(room):
    visit = room.visits.take("link preview")
    wait(room, 30)
    room.visits.assign(visit, "k")
    wait(room, ABSENCE_SECONDS - 1)
    assert room.discarded == []
    wait(room, 1)
    assert (room.discarded, room.visits.taken) == (["k"], [])


def test_a_visit_is_kept_for_a_reload_but_not_for_ever(room):
    ann, ben = sit(room, "ann", "a"), sit(room, "ben", "b")
    for visit in (ann, ben):
        room.visits.vacate(visit, RELOAD_SECONDS)
        room.visits.disconnect(visit)
    assert room.visits.take("cat") is None
    sit(room, "ann", "a2")
    wait(room, RELOAD_SECONDS)
    assert room.visits.take("cat")
    assert room.discarded == ["a", "b"]


def test_reloads_are_one_visit(room):
    for kernel in "abc":
        room.visits.vacate(sit(room, "ann", kernel), RELOAD_SECONDS)
    assert len(room.visits.taken) == 1


def test_a_new_tab_displaces_only_a_page_that_is_out_of_touch_and_only_when_full(room):
    first = sit(room, "ann", "a")
    room.visits.disconnect(first)
    room.visits.assign(room.visits.take("ann"), "loading")
    assert room.discarded == []
    sit(room, "ann", "third")
    assert room.visits.take("ann") is None
    assert room.discarded == ["a"]


def test_a_browser_without_cookies_can_play(room):
    visit = sit(room, "ann", "a")
    assert room.visits.find("a", None) is visit
    assert room.visits.find("a", "ann") is visit
    assert room.visits.find("a", None) is None
