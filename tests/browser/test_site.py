"""The static site, from a plain file server under a sub-path."""

import gzip
import json
import re
import shutil

from playwright.sync_api import expect

import clue_widgets as clue
from clue_widgets.site.build import site_files, write_site
from tests.browser.player import Player, game_in
from tests.browser.servers import eventually
from tests.browser.test_matches import PHONE
from tests.browser.test_puzzles import accuse
from tests.site.hosting import PATH, hosted

STORED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def ready(player, url=None):
    if url:
        player.page.goto(url)
    expect(player.page.locator("main:not(.clue-loading) > *").last).to_be_visible()
    return player


def reopened(player, url):
    """The tab is closed, and another is opened in the same browser."""
    page = player.page.context.new_page()
    player.page.close()
    return ready(Player(page), url)


def news(player):
    return player.page.locator(".clue-news")


def test_a_game_a_puzzle_and_a_real_table_on_a_phone_and_then_with_no_server(visit, site):
    with hosted(site) as host:
        player = ready(visit(f"{host.url}?seed=7&sheet=odds", **PHONE))
        page = player.page
        expect(news(player)).to_contain_text("now works offline")
        assert sum(len(body) for _, body in host.sent) < 12_000_000
        player.play_to_the_end(clue.Game(4, 7).reveal().envelope)
        expect(player.status).to_contain_text("win")
        player.press("Review")
        expect(page.locator(".clue-reviewing")).to_be_visible()
        player.press("Replay")
        page.get_by_label("Timeline").fill("2")
        expect(player.log).to_contain_text("You entered the Ballroom")
        expect(player.log).not_to_contain_text("suggested")

        player.press("Menu", "New game", "Puzzles")
        page.locator(".clue-levels button").first.tap()
        page.wait_for_url(re.compile(r"puzzle=1&seed=\d+"))
        seed = int(re.search(r"seed=(\d+)", page.url)[1])
        accuse(player, *clue.puzzle(1, seed).solution)
        expect(page.locator(".clue-said")).to_contain_text("Solved")

        player.press("Menu", "Leave the puzzles", "Help me at a real table")
        player.stage = form = page.locator(".clue-form")
        page.get_by_label("Names in turn order").fill("Zoë, <b>Bo</b>, Cy")
        player.press("Next")
        player.pick("Plum", "Green", "Rope", "Knife", "Hall", "Study")
        player.press("Start")
        player.pick("Scarlet", "Wrench", "Lounge")
        form.get_by_role("group", name="Who showed").get_by_text("Nobody").tap()
        player.press("Add")
        expect(form).to_contain_text("New entry 2")
        player.expect_accessible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.reload()
    expect(player.cell("Wrench, envelope")).to_have_text("✓")
    player = reopened(player, f"{host.url}index.html")
    expect(player.cell("Wrench, envelope")).to_have_text("✓")
    expect(player.page.locator(".clue-sheet")).to_contain_text("<b>Bo</b>")
    player.press("Menu", "Leave the table", "Back to the game")
    expect(player.page.get_by_label("Timeline")).to_have_value("2")
    player.press("Menu", "New game", "More options", "Teach a live class")
    player.expect_in_sight(player.page.locator(".clue-error p").filter(has_text="needs a server"))
    player.press("Dismiss")
    expect(player.page.locator(".clue-error")).to_be_empty()


def test_the_start_screen_works_before_python_has_come_and_says_what_needs_a_server(visit, site):
    with hosted(site) as host:
        host.open.clear()
        player = visit(host.url.rstrip("/"))
        page = player.page
        player.expect_in_sight(player.button("Play"))
        expect(page.get_by_role("progressbar")).to_be_in_viewport()
        player.expect_accessible()
        player.choose("Seats", "3")
        player.press("More options", "More options", "Play with friends")
        host.open.set()
        expect(page.locator(".clue-error")).to_contain_text("needs a server")
        expect(page.get_by_role("progressbar")).to_have_count(0)
        player.press("Dismiss")
        page.get_by_placeholder("same seed, same deal").fill("7")
        player.choose("Seat 2 is", "Human")  # Its answer comes while the seed is being typed.
        expect(page.locator(".clue-busy")).to_have_count(0)
        player.press("Play")
        expect(player.status).to_contain_text("Pass the screen to")
        page.wait_for_url(re.compile("game="))
        game = game_in(page.url)
        assert (game.reveal().seed, len(game.players), len(game.bots)) == (7, 3, 1)
        player.press("Menu", "New game", "Teach with a projector", "Step")
        expect(player.log).to_contain_text("rolled")

        found = page.context.new_cdp_session(page).send("Page.getAppManifest")
        manifest = found["manifest"]
        assert (found["errors"], manifest["scope"]) == ([], host.url)
        assert manifest["startUrl"] == f"{host.url}index.html"
        assert json.loads(found["data"])["display"] == "standalone"
        assert all(page.request.get(icon["url"]).ok for icon in manifest["icons"])


def test_links_and_saved_games_pass_between_the_site_and_the_served_app(
    visit, site, voila, tmp_path
):
    def handed_on(player):
        player.press("Menu")
        with player.page.expect_download() as download:
            player.press("Download the game")
        download.value.save_as(tmp_path / "game.json")
        player.press("Menu", "Share this position")
        return player.page.locator(".clue-toast input").input_value()

    def opened(player):
        player.press("Menu")
        player.page.get_by_label("Open a saved game").set_input_files(tmp_path / "game.json")

    with hosted(site) as host:
        served = visit(f"{voila.url}?seed=7&speed=paused", permissions=CLIPBOARD)
        served.go_to_the_hall_and_mark()
        link = handed_on(served).replace(voila.url, host.url)
        player = ready(visit(link, permissions=CLIPBOARD))
        expect(player.status).to_contain_text("suggest in the Hall")
        player.pick("Plum", "Rope")
        player.press("Suggest", "Step")
        expect(player.log).to_contain_text("Green showed you the Rope")
        opened(player)
        expect(player.status).to_contain_text("suggest in the Hall")
        expect(player.button("Plum, Green: no")).to_be_visible()

        player.pick("Scarlet", "Knife")
        player.press("Suggest")
        link = handed_on(player)
    assert link.startswith(f"{host.url}?game=")
    opened(served)
    expect(served.log).to_contain_text("You suggested Scarlet")
    served.page.goto(link.replace(host.url, voila.url))
    expect(served.log).to_contain_text("You suggested Scarlet")


def rebuilt(folder, old, new):
    """Write another build, whose Python has other words of the same length."""
    files = (folder / "clue-files").iterdir()
    parts = {re.sub(r"\.\w+\.", ".", file.name): file.read_bytes() for file in files}
    parts["game.data"] = gzip.compress(gzip.decompress(parts["game.data"]).replace(old, new), 1)
    write_site(folder, site_files(parts))


def test_neither_a_new_build_nor_an_old_tab_loses_the_game(visit, site, tmp_path):
    shutil.copytree(site, root := tmp_path / "www")
    with hosted(root) as host:
        player = ready(visit(f"{host.url}?seed=7"))
        page = player.page
        expect(news(player)).to_contain_text("now works offline")
        forgotten = ready(Player(page.context.new_page()), host.url)
        player.go_to_the_hall_and_mark()
        forgotten.press("Rules")
        forgotten.page.wait_for_url(re.compile("screen="))
        forgotten.page.close()
        rebuilt(root / PATH, b"Download the game", b"Download it again")
        host.sent.clear()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(news(player)).to_contain_text("A new version is ready")
        assert [path for path, _ in host.sent if ".data" in path and "/game." not in path] == []
    page.evaluate("history.replaceState(null, '', '.')")
    with page.expect_navigation():
        page.get_by_role("button", name="Use it now").click()
    expect(player.button("Plum, Green: no")).to_be_visible()
    expect(player.status).to_contain_text("suggest in the Hall")
    player.press("Menu")
    expect(player.button("Download it again")).to_be_visible()
    assert page.evaluate(STORED) == 1 + len(list((root / PATH / "clue-files").iterdir()))

    (root / PATH / "clue-offline.js").unlink()
    (root / PATH / "index.html").write_text("Another page")
    with hosted(root, host.server_port):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        eventually(lambda: page.evaluate("caches.keys()") == [])
        page.reload()
        expect(page.locator("body")).to_have_text("Another page")


def test_a_browser_that_cannot_run_it_and_a_failed_download_are_told_apart(visit, site, tmp_path):
    def expect_notice(url, words, script=""):
        page = player.page.context.new_page()
        page.add_init_script(script)
        page.goto(url)
        expect(page.locator(".clue-lost")).to_contain_text(words)
        page.close()

    player = visit("about:blank")
    shutil.copytree(site, root := tmp_path / "www")
    index, wasm = root / PATH / "index.html", next((root / PATH).glob("clue-files/wasm.*"))
    expect_notice(index.as_uri(), "cannot run the game from a file")
    with hosted(root) as host:
        expect_notice(host.url, "This browser cannot run", "delete window.WebAssembly")
        wasm.write_bytes(wasm.read_bytes()[:-9])
        expect_notice(host.url, "could not be downloaded")
    with hosted(root) as host:
        wasm.write_bytes(gzip.compress(b"\0asm of a kind that is too new for this browser"))
        expect_notice(host.url, "This browser cannot run")
    with hosted(root) as host:
        index.write_bytes(index.read_bytes().replace(b"??=", b"?=?"))
        expect_notice(host.url, "This browser cannot run")
