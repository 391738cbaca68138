"""The same routes on a real Jupyter server, with a base URL and a token."""

import json
import re
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

import clue_widgets as clue
from tests.browser.servers import running
from tests.matches.page import Page

BASE, TOKEN = "user/ms.lee@school/", "s3cret-jupyter"
OWNER = {"Authorization": f"token {TOKEN}"}


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=30) as response:
        return response.read().decode()


def test_anyone_with_the_code_joins_and_only_the_owner_opens(tmp_path):
    options = [
        f"--ServerApp.base_url=/{BASE}",
        f"--IdentityProvider.token={TOKEN}",
        "--ServerApp.allow_unauthenticated_access=False",
        "--ServerApp.jpserver_extensions=clue_widgets=True",
        f"--ClueMatches.data={tmp_path / 'kept'}",
        "--allow-root",
    ]
    with running(tmp_path, *options, command=[sys.executable, "-m", "jupyter_server"]) as server:
        url = server.url + BASE
        for address in (url, f"{url}?token=wrong"):
            with pytest.raises(clue.MatchError, match="Only its owner can open a match"):
                clue.Match.open(address)
        assert "Only this server’s owner" in Page(url, "new").text("refused")
        idle_since = json.loads(fetch(f"{url}api/status", **OWNER))["last_activity"]

        rules = clue.Rules(board=False)
        match = clue.Match.open(f"{url}?token={TOKEN}", 3, [None, "novice", "novice"], 1, rules)
        assert match.link == f"{url}join/{match.code}"
        assert clue.join(match.link, name="Ann").play("logician").is_over
        assert json.loads(fetch(f"{url}api/status", **OWNER))["last_activity"] > idle_since

        (permit,) = re.findall('data-permit="(.+?)"', fetch(f"{url}join/new?token={TOKEN}"))
        opener = Page(url, "new", permit=permit).sit("Ms Lee")
        student = opener.friend("Bo")
        assert opener.press("Copy link").gift == {"copy": f"{url}join/{opener.path}"}
        assert "Then start again there" in opener.text("invite")
        public = fetch(opener.link) + json.dumps(student.heard)
        assert TOKEN not in public + json.dumps(opener.heard) and permit not in public

        with pytest.raises(clue.MatchError, match="Only its owner can open a match or a class"):
            clue.Classroom.open(url)
        assert "Only this server’s owner" in Page(url, "class").text("refused")
        room = clue.Classroom.open(f"{url}?token={TOKEN}")
        room.ask("Any?")
        clue.attend(room.link, name="Ann").answer(0.5)
        assert clue.Classroom.open(room.teacher_link).poll.answers == {"Ann": 0.5}
        assert permit in fetch(f"{url}join/class?token={TOKEN}") and permit not in fetch(
            room.teacher_link
        )
        for elsewhere in ("api/contents", "api/kernels"):
            with pytest.raises(HTTPError, match="403"):
                fetch(url + elsewhere, Authorization=f"token {student.token}")
    log = server.log.read_text()
    assert (tmp_path / "kept/matches.sqlite3").exists()
    assert not [
        word for word in (opener.token, match.token, permit, "clue_widgets/") if word in log
    ]
