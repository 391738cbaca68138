"""The lobby and the game, as light pages are sent them."""

import re
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.screens.gifts import JoinPage
from clue_widgets.screens.match.invite import Invite, invitation
from clue_widgets.screens.picture import Intent, Panel
from clue_widgets.serve.join import presence, reach
from clue_widgets.serve.join.connection import SocketHandler
from clue_widgets.serve.join.limits import Rate
from clue_widgets.serve.join.matches import live
from clue_widgets.serve.join.reach import Reach
from clue_widgets.session.game import game_of
from clue_widgets.session.saving import from_json
from tests.matches.hosting import hosting
from tests.matches.page import Page
from tests.screens.tab import Tab
from tests.screens.wandering import any_intent

ASIDES = ("overlay", "level", "cell", "cap", "hints", "rival", "pace", "move", "keep", "accuse")


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    monkeypatch.setattr(live, "secret_seed", lambda: 7)


def pages(server, match, *seats):
    return [Page(server.url, match.code, seat.token) for seat in seats]


def pin_on(page):
    return re.search(r"PIN (\d+ \d+)", page.text("overlay"))[1]


def seated(page):
    return [each.html for each in page.settle().all(Panel) if each.classes == "who"][1:]


def test_the_start_screen_opens_a_lobby_with_its_choices(server):
    tab = Tab().choose("Seats", "3").press("Professor Plum", "More options", "Classic rules")
    tab.runner.send(Intent("option:board", ""))
    tab.runner.send(Intent("option:orchid", "on"))
    tab.choose("Deck", "4 × 4 × 4").press("Play with friends")
    opener = Page(server.url, tab.gift.path).sit("Ann").press("Fill with bots and start")
    view, alone = clue.join(opener.link, token=opener.token).view, tab.press("Play").game
    assert (view.players, view.rules, view.seat) == (alone.players, alone.rules, "Plum")
    assert Tab().press("Join with a code").gift == JoinPage("")


def test_a_notebook_with_no_server_for_matches_says_how_to_get_one(monkeypatch):
    monkeypatch.delenv("CLUE_JOIN_PAGE", raising=False)
    app = clue.play()
    app.runner.send(Intent("friends:new"))
    assert "jupyter server extension enable clue_widgets" in app.runner.screen.alert
    app.close()


def test_people_take_characters_and_the_opener_arranges_the_table(server):
    opener = Page(server.url)
    assert "start" not in opener.buttons().values()
    opener.sit("Ann").choose("White is", "Bot: sleuth")
    bo, cy = opener.friend("Bo", "White"), opener.friend("Cy", "Plum")
    assert "You are Mrs. White" in bo.text("status") and not {"Start", "Remove"} & {*bo.buttons()}
    assert "This table is full" in opener.friend().text("status")
    opener.settle().choose("Seats", "5")
    di = opener.friend("Di", "Plum")
    assert "Cy has taken Plum" in di.text("refused") and 'value="Di"' in di.html("sitting")
    di.sit("Di")
    opener.settle().choose("Seats", "3")
    assert "People have taken 4 seats" in opener.text("refused")
    cy.settle().press("Leave my seat")
    opener.settle().send(Intent("remove:White")).choose("Seats", "3")
    assert "Take a seat" not in bo.settle().html("sitting") and len(seated(bo)) == 3
    assert "You no longer have a seat" in bo.text("status") and "no longer" not in cy.text("status")
    opener.press("Choose the rules", "Classic rules", "Instant", "Start")
    view = clue.join(opener.link, token=di.token).view
    assert (view.rules, view.seat in view.players) == (clue.Rules.classic(), True)
    assert "You are watching" in cy.settle().text("status") and "Your hand" not in cy.html("hand")
    assert "You are watching" in bo.settle().text("status")


@pytest.mark.parametrize("typed", ["{0}{1}", " {0} {1} ", "{0}-{1}", "http://x/join/{0}{1}"])
def test_a_code_as_people_type_it(server, typed):
    code, page = Page(server.url).path, Page(server.url, "")
    for wrong, message in (("12", "8 digits"), ("00000000", "no table or class with the code")):
        assert message in page.send(Intent("code", f"code={wrong}")).text("refused")
    assert page.send(Intent("code", f"code={typed.format(code[:4], code[4:])}")).path == code


def test_a_name_stays_text(server):
    name = '<img src="#0" x=$1$>&'
    opener = Page(server.url).sit(name)
    watcher = Page(server.url, f"{opener.path}/table")
    shown = seated(watcher)[0]
    opener.press("Fill with bots and start")
    for html in (shown, watcher.settle().html("players"), opener.press("Seats").html("overlay")):
        assert "&lt;img src=&quot;#0&quot; x=$1$&gt;&amp;" in html and name not in html


def test_the_cap_and_the_hints_are_enforced_and_can_change_in_play(server):
    match = clue.Match.open(
        server.url, bots={"Scarlet": "novice"}, seed=7, sheet="check", hints=False
    )
    seats = [clue.join(match.link, name=name) for name in ("Bo", "Cy", "Di")]
    opener, white = pages(server, match, match, seats[1])
    assert list(white.field("Sheet").options) == ["hand", "check"] and "Hint" not in white.buttons()
    opener.press("Menu", "Show the spectator’s sheet")
    for page in (white, opener):
        for forged in (
            "level odds",
            "hint",
            "why:0,0",
            "guess percent=5",
            "cap:3"[page is opener :],
        ):
            page.send(Intent(*forged.split()))
        assert not {"%", "bits"} & {*page.text("aside").split(), *page.text("status").split()}
        assert (page.chosen("Sheet"), page.html("overlay")) == ("By hand", "")
    opener.press("Seats", "Odds", "Hints on")
    white.settle().choose("Sheet", "Odds").press("Plum, envelope", "Hint")
    assert "clue-heat" in white.html("grid") and "Roll the dice and head" in white.text("status")
    opener.press("Logic filled in", "Hints off")
    assert white.settle().chosen("Sheet") == "Logic filled in" and white.html("overlay") == ""
    assert "clue-heat" not in white.html("grid") and "head for" not in white.text("status")


def test_a_double_tap_acts_once_and_only_the_awaited_seat_is_alerted(server, table):
    match, seats = table
    white, green = pages(server, match, seats["White"], seats["Green"])
    alert = white.html("alerting")
    assert (white.title, green.html("alerting")) == ("● Your turn – Clue", "") and "loud" in alert
    white.send(Intent(white.buttons()["Roll"]), times=3)
    assert (white.revision, white.html("alerting")) == (1, alert)
    white.click("Hall").press("Plum", "Rope", "Suggest")
    assert (green.settle().title, white.html("alerting")) == ("● Show a card – Clue", "")
    assert "quiet" in green.press("Menu", "Turn sound and vibration off").html("alerting")


def test_marks_and_a_half_made_move_survive_a_reload_a_restart_and_a_new_device(tmp_path):
    def place(page):
        return [page.html(name) for name in ("grid", "stage", "hand")]

    with hosting(tmp_path) as server:
        match = clue.Match.open(server.url, bots=["novice", "novice", None, "novice"], seed=7)
        (phone,) = pages(server, match, clue.join(match.link, name="Cy"))
        second_tab = Page(server.url, match.code, phone.token).press("Plum, Scarlet")
        phone.press("Roll").click("Hall").press("Plum, Green", "Rope")
        before = place(phone)
        assert "Plum, Green: no" in before[0] and "Plum, Scarlet: no" in before[0]
        assert place(second_tab.settle()) == place(phone.reloaded()) == before
    with hosting(tmp_path, server.port):
        phone = phone.reloaded()
        assert place(phone) == before
        opener, tablet = Page(server.url, match.code, match.token), phone.friend()
        pin = pin_on(opener.press("Seats", "Move to a new device"))
        projector = Page(server.url, f"{match.code}/table", match.token).press("Seats")
        assert place(phone.settle()) == before and projector.html("stage") == ""
        assert "PIN" not in projector.text("overlay") + tablet.press("Seats").text("overlay")
        assert "with that PIN" in tablet.send(Intent("claim", "pin=000000")).text("status")
        assert place(tablet.send(Intent("claim", f"pin={pin}"))) == before
        assert "Your hand" not in phone.settle().html("hand")
        assert "Your seat has moved" in phone.text("status")


def test_the_openers_controls_move_with_the_openers_seat(server):
    laptop = Page(server.url).sit("Ann").press("Slow", "Fill with bots and start", "Seats")
    withdrawn, phone = pin_on(laptop.press("Move to a new device")), laptop.friend()
    pin = pin_on(laptop.press("Cancel the move", "Move to a new device"))
    assert "Your hand" not in phone.settle().send(Intent("claim", f"pin={withdrawn}")).html("hand")
    assert "Hand to a bot" in phone.send(Intent("claim", f"pin={pin}")).press("Seats").buttons()
    assert "Hand to a bot" not in laptop.settle().buttons()


def test_others_see_who_is_away_and_a_bot_can_stand_in(server, monkeypatch):
    monkeypatch.setattr(presence, "RELOAD_SECONDS", 0)
    match = clue.Match.open(server.url, seed=7, bots={"Green": "novice"}, speed="instant")
    opener = Page(server.url, match.code, match.token).sit("Ann")
    bo, cy = opener.friend("Bo"), opener.friend("Cy")
    Page(server.url, f"{match.code}/table", cy.token)
    assert "away" not in bo.settle().text("players")
    cy.socket.close()
    bo.until(lambda: "Cy · away" in bo.text("players"))
    assert "Waiting for White to roll. Cy is away." in bo.text("status")
    assert "Hand to a bot" not in bo.press("Seats").buttons()
    opener.settle().press("Seats").send(Intent("hand over:White"))
    cy = cy.reloaded()
    cy.until(lambda: "A bot is playing your seat" in cy.text("status") and cy.revision > 1)
    assert "bot for Cy" in bo.settle().text("players")
    opener.press("Give back")
    assert "bot" not in cy.settle().text("status")


def test_a_phone_that_falls_silent_is_soon_away(server, monkeypatch):
    monkeypatch.setattr(presence, "RELOAD_SECONDS", 0)
    opener = Page(server.url).sit("Ann")
    with monkeypatch.context() as sooner:
        sooner.setattr(SocketHandler, "ping_interval", 1)
        sooner.setattr(SocketHandler, "ping_timeout", 1)
        asleep = opener.friend("Bo")
    opener.until(lambda: any("Mustard · away" in each.html for each in opener.all(Panel)))
    assert "You are Colonel Mustard" in asleep.reloaded().text("status")


def test_at_the_end_anyone_replays_reviews_and_downloads_and_a_rematch_keeps_the_seats(server):
    rules = clue.Rules(board=False)
    match = clue.Match.open(
        server.url, 3, [None, "logician", "novice"], 4, rules, sheet="hand", speed="instant"
    )
    seat = clue.join(match.link, name="Ann")
    seat.play("novice")
    game = match.game()
    opener, ann = pages(server, match, match, seat)
    for page in (ann, Page(server.url, f"{match.code}/table")):
        assert "Rematch" not in page.buttons() and game.reveal().envelope.phrase in page.text(
            "finale"
        )
        assert game_of(from_json(page.press("Download").gift["text"])[0]).history == game.history
        assert "Uncertainty by turn" in page.press("Review").text("report")
        page.press("Replay").choose("Seen by", "White").choose("Timeline", 3)
        assert "step 3 of" in page.text("status") and game.view("White").hand[0] in page.text(
            "hand"
        )
    ann = ann.reloaded()
    assert "step 3 of" in ann.text("status")
    ann.press("Back to the game").press(f"{game.reveal().envelope.room}, White")
    opener.press("Rematch")
    assert (ann.settle().html("finale"), "pencil" in ann.html("grid")) == ("", False)
    assert match.seats["Scarlet"] == "Ann" and ann.revision > len(game.history)
    ann.press("Menu", "Download the previous game")
    assert game_of(from_json(ann.gift["text"])[0]).history == game.history
    for page in (ann, opener):
        page.socket.close()
    seat.play("novice")
    opener.reloaded().press("Menu", "Rematch with other seats or rules").choose("Seats", "4")
    assert list(match.seats.values()) == ["Ann", "logician", "novice", None]


@pytest.mark.parametrize("server", [{"messages": Rate(10_000, 1)}], indirect=True, ids=[""])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_tapped_a_reload_shows_the_same(server, seed):
    rng = Random(seed)
    opener = Page(server.url, ["new", "new?rules=no_board&deck=3x3x3", "new?rules=red_deck"][seed])
    opener.sit("Ann").press("Instant")
    group = [
        opener,
        opener.friend("Bo"),
        opener.friend("Cy"),
        Page(server.url, f"{opener.path}/table"),
    ]
    opener.choose("Seats", "3")
    # Without bots, nothing moves between one picture and the next.
    avoid = ("hand over", "kind", "size", "leave", "remove")
    for step in range(140):
        place = rng.randrange(len(group))
        waiting = [i for i, page in enumerate(group) if page.settle().html("alerting")]
        page = group[place := waiting[0] if waiting and step % 3 else place]
        if page.buttons().keys() - {"Leave my seat"}:
            hurry = ASIDES if waiting and step % 3 == 1 else ()
            page.send(any_intent(page.picture, rng, avoid + hurry))
        if step % 20 == 0:
            again = Page(server.url, page.path, page.token)
            assert again.picture == page.settle().picture
            again.socket.close()
    assert opener.revision > 10


def test_the_invitation_has_an_address_that_phones_can_reach_or_says_that_it_has_none(monkeypatch):
    monkeypatch.setattr(reach, "addresses", lambda *_: ["http://localhost/", "http://laptop:1/"])
    local, shared = (Reach.of(host, 1, "/", "run this") for host in ("127.0.0.1", "0.0.0.0"))
    for own in ("http://localhost:1/", "http://127.0.0.1:1/", "http://[::1]:1/"):
        assert local.invite(own, "2") == Invite(own, "2", "run this")
        assert shared.invite(own, "2").link == "http://laptop:1/join/2"
    for either in (local, shared):
        proxied = either.invite("https://school.example/clue/", "2")
        assert proxied == Invite("https://school.example/clue/", "2")
    assert "cannot reach" in invitation(local.invite(own, "2"))
    assert "cannot reach" not in invitation(proxied)
