"""A short game in Firefox, on each of the three pages."""

import json

import pytest

import clue_widgets as clue
from tests.browser.firefox import firefox
from tests.browser.player import fraction_of
from tests.site.hosting import hosted

SHORT = "?seed=7&rules=accuse_anywhere&sheet=odds&speed=instant"
RULES = clue.Rules(accuse_anywhere=True)
ENVELOPE = clue.Game(4, 7, RULES).reveal().envelope


@pytest.fixture
def tab(tmp_path):
    with firefox(tmp_path) as opened:
        yield opened
        assert opened.errors == []


def suggest_in_the_hall(tab):
    tab.press("Roll")
    tab.find(".clue-status", "move up to")
    board = "[...document.querySelectorAll('.clue-layer')].at(-1).getBoundingClientRect()"
    box, (x, y) = json.loads(tab.value(f"JSON.stringify({board})")), fraction_of("Hall")
    tab.click_at(box["x"] + x * box["width"], box["y"] + y * box["height"])
    pick(tab, "Plum", "Rope")
    tab.click(".clue-primary", "Suggest")
    tab.find(".clue-record", "showed you the Rope")


def pick(tab, *cards):
    for card in cards:
        tab.click(".clue-stage button", card)
        tab.find('.clue-stage [aria-pressed="true"]', card)


def win(tab):
    tab.press("Accuse…")
    pick(tab, *ENVELOPE)
    tab.click(".clue-actions button", "Accuse")
    tab.press("Yes, accuse")
    tab.find(".clue-status", "win")


def test_the_site_the_voila_page_and_a_match(tab, site, voila):
    with hosted(site) as host:
        tab.go(host.url + SHORT)
        tab.find(".clue-news", "now works offline")
        suggest_in_the_hall(tab)
    tab.reload()
    win(tab)

    tab.go(voila.url + SHORT)
    suggest_in_the_hall(tab)
    win(tab)

    bots = ["novice", "novice", None, "novice"]
    match = clue.Match.open(voila.url, 4, bots, 7, RULES, speed="instant")
    tab.go(match.link)
    tab.click(".clue-sitting input")
    tab.type("Ann")
    tab.press("Take a seat")
    suggest_in_the_hall(tab)
    win(tab)
    assert match.game().winner == "White"
