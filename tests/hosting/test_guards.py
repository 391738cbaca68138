"""What a visitor's browser can and cannot reach."""

import asyncio
import json
from urllib.parse import quote

import pytest
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

import clue_widgets as clue
from tests.hosting.visitor import Visitor, enact


def touch(path):
    return f"open({str(path)!r}, 'w').close()"


def test_a_visitor_cannot_run_code_or_make_widgets(hosted, tmp_path):
    mark = tmp_path / "ran"
    run = {"code": touch(mark), "silent": False, "user_expressions": {"x": touch(mark)}}

    async def scene():
        page = await Visitor(hosted.url).open(f"seed=7&x=');{quote(touch(mark), '()/,')}%23")
        for channel in ("shell", "control"):
            page.send("execute_request", run, channel=channel)
            page.send("complete_request", {"code": "open('/", "cursor_pos": 7}, channel=channel)
            page.send("shutdown_request", {"restart": False}, channel=channel)
        button = page.models[page.buttons()["Roll"]]
        state = {key: value for key, value in button.items() if key.startswith(("_mod", "_view"))}
        opening = {"comm_id": "mine", "target_name": "jupyter.widget", "data": {"state": state}}
        page.send("comm_open", opening, "2.1.0")

        address = f"{hosted.url}api/kernels/{page.kernel}/channels?session_id=plain"
        request = HTTPRequest(address.replace("http", "ws"), headers={"Cookie": page.cookie})
        plain = await websocket_connect(request)
        for kind in ("execute_request", "kernel_info_request"):
            header = {"msg_id": kind, "msg_type": kind, "session": "plain", "version": "5.3"}
            message = {"header": header, "parent_header": {}, "metadata": {}, "content": run}
            await plain.write_message(json.dumps(message | {"channel": "shell"}))
        while json.loads(await plain.read_message())["msg_type"] != "kernel_info_reply":
            pass
        plain.close()

        await page.press("Roll")
        assert "Hall" in page.destinations()[1]
        await page.refresh()
        assert "mine" not in page.models
        await page.leave()

    enact(scene())
    assert not mark.exists()


def test_traits_and_queries_read_no_file_and_errors_name_none(hosted, tmp_path):
    (secret := tmp_path / "secret.js").write_text("the answers")

    async def scene():
        page = await Visitor(hosted.url).open(f"bots={secret}&template=lab&theme=%ff")
        assert "That link cannot be played" in json.dumps(page.shown())
        assert "Play" in page.buttons()
        for model, state in list(page.models.items()):
            if "_esm" in state:
                await page.update(model, _esm=str(secret), _css=str(secret))
        await page.update(page.buttons()["Play"], disabled="not a boolean")
        await page.refresh()
        assert str(secret) in json.dumps(page.models)
        assert "the answers" not in json.dumps(page.models)
        assert not page.kinds_heard & {"error", "stream"}
        page.socket.write_message(b"\x09 not a message", binary=True)
        await page.until(lambda: page.closed)
        await page.leave()

    enact(scene())


def test_no_route_leads_to_files_or_kernels(hosted):
    closed = """api/kernels api/sessions api/contents api/kernelspecs api/terminals lab login
        clue.ipynb files/clue.ipynb voila/files/clue.ipynb voila/render/clue.ipynb voila/tree
        voila/api/contents voila/static/../../lab/index.html.j2 voila/static/%2e%2e/conf.json
        voila/static//etc/passwd voila/templates/clue/index.html.j2 voila/templates/x
        voila/labextensions/ipycanvas/package.json"""

    async def scene():
        page = Visitor(hosted.url)
        assert (await page.fetch("voila/static/voila.js")).code == 200
        codes = {path: (await page.fetch(path)).code for path in closed.split()}
        assert codes == dict.fromkeys(codes, 404)
        assert (await page.fetch("api/kernels", method="POST", body="{}")).code == 404

    enact(scene())


def test_visitors_cannot_see_or_stop_each_others_games(hosted):
    async def scene():
        ann, ben = [await Visitor(hosted.url).open(f"seed={seed}") for seed in (7, 8)]
        assert clue.Game.from_code(ben.address[5:].partition("&")[0]).reveal().seed == 8
        assert not ann.models.keys() & ben.models.keys()
        await ben.tell(ann.buttons()["Roll"], {"event": "click"})

        for cookie in (ben.cookie, ""):
            other = Visitor(hosted.url, cookie)
            other.kernel = ann.kernel
            assert (await other.fetch(f"api/kernels/{ann.kernel}")).code == 404
            assert (await other.fetch(f"api/kernels/{ann.kernel}", method="DELETE")).code == 405
            with pytest.raises(HTTPClientError, match="404"):
                await other.dial()
            await other.leave()
        await ann.press("Roll")
        assert "Hall" in ann.destinations()[1]
        await asyncio.gather(ann.leave(), ben.leave())

    enact(scene())


def test_the_prefix_may_be_passed_on_or_taken_off(hosted):
    async def scene():
        stripped = Visitor(hosted.url.removesuffix("games/clue/"))
        moved = await stripped.fetch("games/clue?seed=7", follow_redirects=False)
        assert moved.headers["Location"] == "/games/clue/?seed=7"
        assert b'src="/games/clue/voila/static/voila.js"' in (await stripped.load("seed=7")).body
        await stripped.connect()
        assert "Roll" in stripped.buttons()
        await stripped.leave()

    enact(scene())
