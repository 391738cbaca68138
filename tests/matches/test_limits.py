"""Past each limit comes a refusal that says why, and the game at the next table goes on."""

import json
import re
import threading
from urllib.request import urlopen

import pytest
import websocket

import clue_widgets as clue
from clue_widgets.screens.game import past
from clue_widgets.screens.picture import Intent
from clue_widgets.serve.join.limits import Allowance, Limits, Rate
from clue_widgets.serve.join.matches import live
from clue_widgets.session.match.names import new_token
from tests.browser.servers import eventually
from tests.matches.hosting import hosting
from tests.matches.page import Page, Refused, call, dial, post

NEVER = 1e-6


def playing(server):
    """A page whose turn it is."""
    match = clue.Match.open(server.url, bots=["novice", "novice", None, "novice"], seed=7)
    return Page(server.url, match.code).sit("Cy")


def test_an_allowance_is_spent_and_comes_back():
    now = [100.0]
    allowance = Allowance(Rate(3, 2), lambda: now[0])
    assert [allowance.spend("a") for _ in range(4)] == [True, True, True, False]
    assert allowance.allows("b")
    now[0] += 0.5
    allowance.tidy()
    assert [allowance.spend("a") for _ in range(2)] == [True, False]


def test_a_lecture_hall_of_500_on_one_address_fits():
    limits = Limits()
    assert min(limits.open_matches, limits.wrong_codes.burst) >= 2 * 500
    assert min(limits.connections * 4 // 5, limits.arrivals.burst) >= 4 * 500


def test_open_matches(tmp_path):
    with hosting(tmp_path, open_matches=2) as server:
        player = playing(server)
        short = clue.Match.open(
            server.url, 3, [None, "novice", "novice"], 1, clue.Rules(board=False)
        )
        with pytest.raises(clue.MatchError, match="2 open tables, which is its limit"):
            clue.Match.open(server.url)
        with pytest.raises(Refused, match="2 open tables"):
            Page(server.url)
        assert player.press("Roll").revision == 1
        clue.join(short.link, name="Ann").play("novice")
        assert Page(server.url).path.isdecimal()


def test_connections_with_some_kept_for_those_who_have_a_seat(tmp_path):
    with hosting(tmp_path, connections=5, pages_per_device=2) as server:
        player = playing(server)
        watchers = [player.friend() for _ in range(3)]
        for path in (player.path, "new", ""):
            with pytest.raises(Refused, match="as many devices"):
                Page(server.url, path)
        silent = [dial(server.url) for _ in range(5)]
        assert "as many devices" in silent[0].recv()
        second_tab = Page(server.url, player.path, player.token)
        watchers[0].socket.close()
        eventually(lambda: len(server.registry.connections) == 4)
        with pytest.raises(Refused, match="open 2 times"):
            Page(server.url, player.path, player.token)
        assert second_tab.press("Roll").revision == 1


def test_wrong_codes_lock_out_newcomers_and_nobody_who_is_in(tmp_path):
    with hosting(tmp_path, wrong_codes=Rate(3, NEVER)) as server:
        player = playing(server)
        projector = Page(server.url, f"{player.path}/table")
        for _ in range(3):
            assert "no table" in Page(server.url, "00000000").text("refused")
        for code in ("00000000", player.path):
            with pytest.raises(Refused, match="Too many wrong codes"):
                Page(server.url, code)
            assert call(server.url, code, new_token(), "Look")[0] == 429
        assert player.reloaded().press("Roll").revision == projector.reloaded().revision == 1


def test_pins_cannot_be_tried_in_turn(server, table):
    match, _ = table
    pin = match.move_seat("Ann")
    statuses = {call(server.url, match.code, new_token(), "Claim", pin="0")[0] for _ in range(40)}
    assert statuses == {409, 429} and len(pin) == 6


def test_arrivals_and_the_rate_of_messages(tmp_path):
    with hosting(tmp_path, arrivals=Rate(4, NEVER), messages=Rate(20, NEVER)) as server:
        player = playing(server)
        flooder, _ = player.friend(), player.friend()
        with pytest.raises(Refused, match="Too many are arriving"):
            player.friend()
        with pytest.raises(Refused, match="sending too fast"):
            flooder.send(Intent("overlay:menu"), times=20)
        statuses = [call(server.url, player.path, player.token, "Look")[0] for _ in range(21)]
        assert statuses == [200] * 20 + [429]
        assert player.press("Roll").revision == 1


HELLO = {"type": "Hello", "token": "0" * 32, "server": "http://127.0.0.1/", "path": ""}


@pytest.mark.parametrize(
    ("messages", "refusal"),
    [
        (["{"], "malformed"),
        ([b"\xff"], "malformed"),
        (["[" * 3000], "malformed"),
        ([{"type": "Click", "do": "start"}], "Hello comes first"),
        ([HELLO, HELLO], "only once"),
        ([HELLO, {"type": "Click", "do": 7}], r"malformed: Expected `str`, got `int` - at `\$.do`"),
        ([HELLO | {"token": "guess"}], "not a token"),
        ([HELLO | {"server": "javascript://x"}], "not a server’s address"),
        ([HELLO | {"server": "http://" + "x" * 3000}], "not a server’s address"),
        ([HELLO | {"path": "x" * 16_000}], "too large: the limit is 16,000"),
        ([HELLO | {"path": "new#" + "x" * 166_000}], "too large: the limit is 166,000"),
    ],
)
def test_a_bad_message_on_a_websocket(server, messages, refusal):
    player, socket = playing(server), dial(server.url)
    for each in messages:
        send = socket.send_binary if isinstance(each, bytes) else socket.send
        send(json.dumps(each) if isinstance(each, dict) else each)
    *_, last = iter(socket.recv, "")
    assert re.search(refusal, json.loads(last)["refused"])
    assert player.press("Roll").revision == 1


def test_a_bad_call(server, table):
    match, seats = table

    def ask(kind, token=seats["White"].token, **fields):
        return call(server.url, match.code, token, kind, **fields)

    answers = {
        (400, "malformed: JSON is malformed"): post(server.url, b"roll"),
        (400, "missing required field `token`"): post(server.url, {}),
        (400, "Invalid value 'Peek'"): ask("Peek"),
        (400, "unknown field `seat`"): ask("Play", revision=0, do="roll", seat="Green"),
        (400, "length <= 500"): call(server.url, "9" * 100_000, match.token, "Look"),
        (400, "Invalid enum value 'paused'"): ask("Configure", match.token, speed="paused"),
        (400, "<= 20"): ask("Look", seconds=1e9),
        (413, "the limit is 600,000 bytes"): post(server.url, b" " * 600_001),
        (409, "wrong number of names"): ask("Play", revision=0, do="roll", names=["Hall"]),
        (409, "moved on"): ask("Play", revision=-1, do="roll"),
        (409, "no move to make"): ask("Play", seats["Green"].token, revision=0, do="roll"),
        (409, "holds no seat"): ask("Play", match.token, revision=0, do="roll"),
        (409, "too late"): ask("Leave"),
    }
    for (status, words), answer in answers.items():
        assert (answer[0], words in answer[1]) == (status, True), answer
    assert len(seats["White"].apply(clue.Roll()).events) == 2


def test_only_the_servers_own_pages_may_connect(server):
    own = f"127.0.0.1:{server.port}"
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", f"http://{own}.example"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            dial(server.url, origin=origin)
        assert post(server.url, {}, Origin=origin)[0] == 403
    dial(server.url, origin=f"http://{own}").close()
    dial(server.url, origin="https://a.example", header=["X-Forwarded-Host: a.example"]).close()
    with urlopen(f"{server.url}join/00000000") as page:
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_a_thinking_bot_and_a_slow_review_hold_up_no_other_table(server, monkeypatch):
    over = clue.Match.open(server.url, 3, [None, "novice", "novice"], 1, clue.Rules(board=False))
    clue.join(over.link, name="Ann").play("novice")
    begun, release = threading.Semaphore(0), threading.Event()

    def stall(module, name):
        work = getattr(module, name)

        def slowly(*arguments):
            begun.release()
            release.wait(30)
            return work(*arguments)

        monkeypatch.setattr(module, name, slowly)

    stall(live, "bot_action")
    stall(past, "review_page")
    reviewer = Page(server.url, over.code)
    reviewer.say(type="Click", do="review")
    clue.Match.open(server.url, bots="sleuth", rules=clue.Rules(board=False))
    try:
        assert begun.acquire(timeout=30) and begun.acquire(timeout=30)
        player = playing(server).choose("Sheet", "Odds").press("Roll")
        assert (player.revision, "clue-heat" in player.html("grid")) == (1, True)
    finally:
        release.set()


def test_bots_that_never_accuse_stop_at_the_longest_game_that_can_be_saved(server, monkeypatch):
    monkeypatch.setattr(live, "MOST_ACTIONS", 12)
    page = Page(server.url, clue.Match.open(server.url, bots="random", speed="instant").code)
    assert page.until(lambda: "which is the limit" in page.text("status")).revision == 12
