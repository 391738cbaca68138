from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

from tests.browser.servers import running

CELLS = [
    "import clue_widgets as clue\ngame = clue.Game(4, seed=7)\ngame.widget()",
    "game.roll();",
    "print('White is in the', game.view('White').room)",
    "import asyncio\n"
    "async def wander():\n"
    "    while not game.is_over:\n"
    "        game.step()\n"
    "        await asyncio.sleep(0.4)\n"
    "task = asyncio.create_task(wander())",
]


@contextmanager
def lab(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    (tmp_path / "clue-notebooks").mkdir()
    nbformat.write(notebook, tmp_path / "clue-notebooks" / "mine.ipynb")
    settings = tmp_path / ".jupyter/CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "themes.jupyterlab-settings").write_text('{"theme": "JupyterLab Dark"}')
    with running(tmp_path, "lab", "--IdentityProvider.token=test") as server:
        yield f"{server.url}lab/tree/mine.ipynb?token=test"


def run_cell(page, index):
    page.locator(".jp-Notebook .cm-content").nth(index).click()
    page.keyboard.press("Control+Enter")


def test_cells_and_clicks_share_a_game_that_survives_reloads(visit, tmp_path):
    with lab(tmp_path) as url:
        player = visit(url, 1366, 900)
        page = player.page
        page.get_by_text("| Idle").wait_for()
        run_cell(page, 0)
        player.expect_painted()
        board, sheet = page.locator(".clue-layers"), page.locator("table.clue-sheet")
        player.expect_in_sight(board, player.button("Roll"), sheet)
        assert sheet.bounding_box()["x"] > player.button("Roll").bounding_box()["x"]
        page.set_viewport_size({"width": 1366, "height": 1800})
        run_cell(page, 1)
        player.choose("Destination", "Hall")
        player.button("Go").press("Enter")  # a key for the app, not a notebook shortcut
        expect(player.log).to_contain_text("You entered the Hall")
        run_cell(page, 2)
        expect(page.locator(".jp-OutputArea").nth(2)).to_contain_text("White is in the Hall")
        expect(page.get_by_text("official Jupyter news")).to_have_count(0)

        with page.expect_response(
            lambda response: response.request.method == "PUT" and "contents" in response.url
        ):
            page.keyboard.press("Control+s")
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        player.expect_painted()
        run_cell(page, 3)
        expect(player.log).to_contain_text("Green suggested")
        page.reload()
        player.expect_painted()
        pieces = page.locator(".clue-layer").last
        before = pieces.evaluate("canvas => canvas.toDataURL()")
        page.wait_for_function(
            "([canvas, before]) => canvas.toDataURL() !== before",
            arg=[pieces.element_handle(), before],
            polling=300,
        )
