"""The sockets that the server watches, of which Windows allows 512."""

import sys
from types import SimpleNamespace

import pytest

from clue_widgets.serve import sockets
from clue_widgets.serve.join.limits import Limits
from tests.browser.servers import eventually, running

# The real server on the selector that Windows uses, noting each change in what it watches.
COUNTING = """
import selectors

class Counting(selectors.SelectSelector):
    last = None

    def select(self, timeout=None):
        if (count := len(self.get_map())) != self.last:
            self.last = count
            with open("watched", "a") as file:
                print(count, file=file)
        return super().select(timeout)

selectors.DefaultSelector = Counting
from clue_widgets.cli import main
main()
"""


def test_a_visitor_keeps_five_sockets_once_the_page_has_loaded(visit, tmp_path):
    def watched():
        return [int(count) for count in (tmp_path / "watched").read_text().split()]

    with running(tmp_path, command=[sys.executable, "-c", COUNTING]) as host:
        player = visit(f"{host.url}?seed=7")
        player.press("Roll")
        eventually(lambda: watched()[-1] == 2 + 5)
        player.go("Hall")
        player.expect_painted()
        player.page.goto("about:blank")
        eventually(lambda: watched()[-1] == 2)
    # The browser fetches on six connections, and Jupyter greets the kernel on two, for a moment.
    assert max(watched()) <= 2 + 5 + 6 + 2


@pytest.mark.parametrize(
    ("platform", "asked", "given"), [("win32", 46, 46), ("win32", 47, 46), ("linux", 47, 47)]
)
def test_only_windows_is_held_to_46_visitors(platform, asked, given, monkeypatch, capsys):
    monkeypatch.setattr(sockets, "sys", SimpleNamespace(platform=platform))
    visitors, limits = sockets.make_room(asked, Limits())
    assert visitors == given
    assert (2 + 11 * visitors + 2 * 1.2 * limits.connections <= 512) == (platform == "win32")
    assert ("--max-visitors is held to 46" in capsys.readouterr().out) == (given < asked)
