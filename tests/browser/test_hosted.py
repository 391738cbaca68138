"""The page as a class meets it: under a prefix, on a full server, and on Binder."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from clue_widgets.serve.links import binder_link, targets
from clue_widgets.serve.repositories import Repository
from tests.browser.servers import running
from tests.hosting.binder import TOKEN, binder, launched, play_reload_and_share

ROOT = Path(__file__).parents[2]


def test_a_full_server_under_a_prefix(visit, tmp_path):
    with running(tmp_path, "--prefix=/games/clue", "--max-visitors=1") as server:
        url = f"{server.url}games/clue/"
        player = visit(f"{url}?seed=7")
        player.go_to_the_hall_and_mark()
        late = visit(f"{url}?more=1#game=kept").page
        expect(late.get_by_role("heading")).to_have_text("The mansion is full")
        with late.expect_navigation():
            late.get_by_text("Try again now").click()
        assert late.url.endswith("#game=kept")
        player.page.reload()
        expect(player.status).to_contain_text("suggest in the Hall")
        player.press("Menu", "Share this deal")
        assert player.page.locator(".clue-toast input").input_value().startswith(f"{url}?game=")

        second_tab = player.page.context.new_page()
        second_tab.goto(f"{url}?seed=seven")
        expect(second_tab.get_by_role("heading")).to_have_text("The mansion is full")
        player.page.close()
        expect(second_tab.locator(".clue-app")).to_contain_text("That link cannot be played")
        expect(second_tab.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_binders_settings_with_a_token_under_a_prefix(visit, tmp_path):
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    command = [sys.executable, "-m", "jupyter_server"]
    command.append(f"--config={ROOT / 'binder/jupyter_server_config.py'}")
    repository = Repository("https://github.com/OWNER/REPO", "0123abc")
    app, deal, *_ = (
        binder_link("https://binder.example.org", repository, target)
        for target in targets("7", None, None)
    )
    with binder(tmp_path, command, {"JUPYTER_PATH": str(ROOT / "clue_widgets/jupyter")}) as server:
        link = play_reload_and_share(visit(launched(server, deal)), server.url)
        assert link.startswith(f"{app}%3Fgame%3D")
        assert TOKEN not in link
        expect(visit(launched(server, link)).status).to_contain_text("suggest in the Hall")
