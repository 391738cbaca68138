"""Three browsers, one of them a phone, at one table."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

import clue_widgets as clue
from tests.browser.servers import WITHOUT_SPARES, running
from tests.browser.weighing import Scales
from tests.matches.hosting import hosting

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
SEED = 7
*PYTHON, SCRIPT = WITHOUT_SPARES
DEALING = f"from clue_widgets.serve.join.matches import live; live.secret_seed = lambda: {SEED}\n"
COMMAND = [*PYTHON, DEALING + SCRIPT]
BUZZES = "navigator.vibrate = () => { window.buzzes = (window.buzzes ?? 0) + 1; }"


def awaited(players):
    """Whoever must act, or None at the end."""
    for _ in range(600):
        for player in players:
            if player.page.title().startswith("●"):
                return player
            if player.page.locator(".clue-finale h2").count():
                return None
        players[0].page.wait_for_timeout(50)
    raise AssertionError("Nobody is to act.")


def play(players, goals, cards, until=lambda: False):
    for _ in range(150):
        if until() or not (player := awaited(players)):
            return
        player.act(goals.get(player, "Hall"), cards)
    raise AssertionError("The game did not end.")


def test_a_whole_game_with_a_reload_and_a_restart(visit, tmp_path):
    options = ("--prefix=/games/clue", "--data=kept")
    envelope = clue.Game(3, SEED).reveal().envelope
    with running(tmp_path, *options, command=COMMAND) as server:
        url, port = f"{server.url}games/clue/", urlsplit(server.url).port
        ann = visit(url)
        ann.choose("Seats", "3")
        ann.press("Play with friends")
        invite = ann.page.locator(".clue-invite")
        command = f"clue-widgets --host 0.0.0.0 --port {port} --prefix /games/clue/"
        expect(invite).to_contain_text(command)
        ann.expect_in_sight(invite.locator(".clue-qr"), ann.button("Take a seat"))
        ann.expect_accessible()
        ann.sit("Ann")
        link = invite.locator(".clue-address").inner_text()
        assert re.fullmatch(rf"{url}join/\d{{8}}", link) and ann.page.url == link

        bo = visit(f"{url}join", **PHONE)
        bo.page.get_by_label("The code of your table or class").fill(
            invite.locator(".clue-code").inner_text()
        )
        bo.press("Join")
        bo.sit("ann", "Plum")
        expect(bo.page.locator(".clue-refused")).to_contain_text("The name Ann is taken")
        bo.sit("<b>Bo</b>")
        expect(bo.status).to_contain_text("You are Professor Plum")
        cy = visit(link)
        cy.sit("Cy")
        ann.press("Start")
        players = [ann, bo, cy]
        expect(cy.page.locator(".clue-players")).to_contain_text("<b>Bo</b>")
        for player in players:
            expect(player.page.locator(".clue-hand .clue-card")).to_have_count(6)
        hands = [set(p.page.locator(".clue-hand .clue-card").all_inner_texts()) for p in players]
        assert len(set.union(*hands)) == 18 and not set.union(*hands) & set(envelope)

        play(players, {}, ("Peacock", "Knife"), lambda: "showed you" in bo.log.inner_text())
        bo.press(f"{envelope.room}, Scarlet: blank")
        mark = bo.button(f"{envelope.room}, Scarlet: no")
        expect(mark).to_be_visible()
        log = bo.log.inner_text()
        bo.page.reload()
        expect(mark).to_be_visible()
        assert bo.log.inner_text() == log
        bo.expect_accessible()
        server.process.kill()

    for player in players:
        expect(player.page.locator(".clue-lost")).to_contain_text("The connection is lost")
    with running(tmp_path, *options, command=COMMAND, port=port) as server:
        for player in players:
            expect(player.page.locator(".clue-lost")).to_be_hidden()
        expect(mark).to_be_visible()
        assert bo.log.inner_text() == log
        play(
            players,
            {bo: "Centre"},
            ("Peacock", "Knife"),
            lambda: "accuse?" in bo.status.inner_text(),
        )
        bo.accuse(*envelope)
        expect(bo.status).to_contain_text("You win!")
        expect(cy.status).to_contain_text("<b>Bo</b> (Plum) wins")

        with cy.page.expect_download() as download:
            cy.press("Download")
        download.value.save_as(saved := tmp_path / "game.json")
        assert (clue.load(saved).winner, clue.load(saved).reveal().envelope) == ("Plum", envelope)
        cy.press("Replay")
        cy.page.get_by_label("Timeline").press("ArrowRight")
        expect(cy.status).to_contain_text("step 1 of")
        bo.press("Review")
        expect(bo.page.locator(".clue-report")).to_contain_text("Plum’s suggestions")
        ann.press("Rematch")
        for player, hand in zip(players, hands, strict=True):
            expect(player.page.locator(".clue-hand .clue-card")).to_have_count(len(hand))
            expect(player.log).not_to_contain_text("suggested")
    assert "Traceback" not in server.log.read_text()


def test_a_phone_is_light_is_alerted_and_comes_back_from_a_lost_network(visit, tmp_path):
    with hosting(tmp_path) as server:
        match = clue.Match.open(
            server.url, 4, [None, "novice", None, "novice"], SEED, speed="instant"
        )
        phone = visit("about:blank", **PHONE)
        scales, page = Scales(phone.page), phone.page
        page.add_init_script(BUZZES)
        page.goto(match.link)
        phone.expect_in_sight(phone.button("Take a seat"))
        phone.expect_accessible()
        phone.sit("Cy", "White")
        ann = clue.join(match.link, name="Ann")
        phone.choose("Sheet", "Odds")
        expect(page.locator(".clue-heat").first).to_be_visible()
        assert (page.title(), page.evaluate("buzzes")) == ("● Your turn – Clue", 1)
        phone.press("Roll")
        expect(page.locator(".clue-lit-room").first).to_be_visible()
        page.touchscreen.tap(*phone.spot("Hall"))
        phone.pick("Plum", "Rope")
        assert page.evaluate("buzzes") == 1 and 50_000 < scales.bytes <= 300_000
        phone.press("Suggest")
        expect(phone.log).to_contain_text("Green showed you the Rope")

        projector = visit(f"{match.link}/table", 1280, 720)
        expect(projector.log).to_contain_text("Green showed White a card")
        projector.expect_in_sight(projector.page.locator(".clue-layer").last, projector.status)
        projector.expect_accessible()
        assert "Your hand" not in projector.page.content()

        page.context.set_offline(True)
        expect(page.locator(".clue-lost")).to_be_visible()
        match.hand_to_bot("Cy")
        ann.wait(30)
        page.context.set_offline(False)
        expect(phone.status).to_contain_text("A bot is playing your seat")
        expect(page.locator(".clue-lost")).to_be_hidden()
        page.goto("about:blank")
        projector.page.goto("about:blank")
