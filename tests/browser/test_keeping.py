"""A game outlives its page, its kernel and its server."""

import json
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import expect

import clue_widgets as clue
from clue_widgets.screens.address.query import to_address
from tests.browser.player import game_in
from tests.browser.servers import running
from tests.screens.tab import Tab
from tests.screens.test_coming_back import crowded


def test_a_reload_a_dead_kernel_and_a_restarted_server_come_back_to_the_same_turn(visit, tmp_path):
    def expect_the_same_place():
        expect(player.button("Plum, Green: no")).to_be_visible()
        expect(player.status).to_contain_text("suggest in the Hall")
        expect(player.page.locator(".clue-players")).to_contain_text("logician")

    with running(tmp_path) as server:
        player = visit(f"{server.url}?seed=7&bots=logician")
        player.go_to_the_hall_and_mark()
        player.page.reload()
        expect_the_same_place()

        for kernel in psutil.Process(server.process.pid).children(recursive=True):
            kernel.kill()
        expect(player.page.locator(".clue-lost")).to_contain_text("connection to the game is lost")
        player.expect_accessible()
        with player.page.expect_navigation():
            player.page.get_by_role("button", name="Resume").click()
        expect_the_same_place()

    with running(tmp_path, port=urlsplit(server.url).port):
        with player.page.expect_navigation():
            player.page.get_by_role("button", name="Resume").click()
        expect_the_same_place()
        player.pick("Plum", "Rope")
        player.press("Suggest")
        expect(player.log).to_contain_text("Green showed you the Rope")


def test_download_open_and_share(voila, visit, tmp_path):
    clipboard = ["clipboard-read", "clipboard-write"]
    player = visit(f"{voila.url}?seed=7&token=s3cret", permissions=clipboard)
    page = player.page
    player.roll_and_go("Hall")
    player.press("Menu")
    with page.expect_download() as download:
        player.press("Download the game")
    download.value.save_as(saved := tmp_path / "game.json")
    assert clue.load(saved).view("White").room == "Hall"

    for what, actions in (("deal", 0), ("position", 2)):
        player.press("Menu", f"Share this {what}")
        expect(page.locator(".clue-toast")).to_contain_text("Copied this link")
        link = page.evaluate("navigator.clipboard.readText()")
        assert link.startswith(f"{voila.url}?game=")
        assert "s3cret" not in link
        assert len(game_in(link).history) == actions
        page.locator(".clue-toast button").click()

    player.press("Menu")
    refused = {
        "checksum": json.dumps(json.loads(saved.read_text()) | {"seed": 8}),
        "too large": "{" * 12_000_000,
    }
    for cause, text in refused.items():
        (tmp_path / "bad.json").write_text(text)
        page.get_by_label("Open a saved game").set_input_files(tmp_path / "bad.json")
        expect(page.locator(".clue-error")).to_contain_text(cause)
        expect(player.status).to_contain_text("suggest in the Hall")
    player.press("New game", "Play")
    page.wait_for_url(lambda url: "game=" in url and game_in(url).reveal().seed != 7)
    player.press("Menu")
    page.get_by_label("Open a saved game").set_input_files(saved)
    expect(player.status).to_contain_text("suggest in the Hall")


def test_a_long_address_sends_the_server_little_and_loses_nothing(voila, visit):
    player, sent = visit("about:blank"), []
    page, scores = player.page, player.page.locator(".clue-aside")
    page.on("request", lambda request: sent.append(request.url.partition("#")[0]))
    page.goto(f"{voila.url}?{to_address(crowded(Tab('projector=1&seed=7&turn=5&seat=White')))}")
    expect(scores).to_contain_text("Expected (500)")
    before = page.url
    player.press("Step")
    page.wait_for_url(lambda url: url != before)
    status = player.status.inner_text()
    page.reload()
    expect(scores).to_contain_text("Expected (500)")
    expect(player.status).to_have_text(status, use_inner_text=True)
    assert len(page.url) > 13_000
    assert max(len(url) for url in sent if url.startswith("http")) < 2000
