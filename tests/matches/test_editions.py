"""Matches in other editions, and with a chosen deal."""

import base64
from random import Random

import pytest

import clue_widgets as clue
from clue_widgets.screens.picture import Intent
from tests.classes.support import play_until
from tests.matches.hosting import hosting
from tests.matches.page import Page
from tests.screens.tab import Tab
from tests.support import MANOR, STARSHIP


def view_of(page):
    return clue.join(page.link, token=page.token).view


def test_a_lobby_changes_its_edition_and_keeps_everyone_seated(server):
    opener = Page(server.url).sit("Ann").press("Choose the rules").choose("Edition", "The Manor")
    bo = opener.friend("Bo", "Onyx")
    opener.settle().choose("Seats", "10").choose("Edition", "Standard")
    assert "takes 2 to 6 players" in opener.text("refused")
    opener.choose("Seats", "2")
    assert "four cards face down" in opener.text("tip")
    opener.choose("Edition", "Standard").choose("Face down", "4 cards").press("Start")
    assert (view_of(bo).seat, view_of(bo).rules) == ("Mustard", clue.Rules(face_down=4))


def test_the_largest_edition_goes_from_the_start_screen_to_a_lobby(server):
    photo = base64.b64encode(b"\x89PNG\r\n\x1a\n" + Random(1).randbytes(73_500)).decode()
    text = STARSHIP.text.replace("🌍", f"data:image/png;base64,{photo}")
    assert len(text) > 98_000
    path = Tab().upload(text).press("Play with friends").gift.path
    assert path.startswith("new#")
    opener = Page(server.url, path).sit("Ann").press("Fill with bots and start")
    assert view_of(opener).rules.edition == clue.Edition(text)


def test_programs_play_an_edition_to_the_end_across_a_restart(tmp_path):
    rules = clue.Rules(edition=STARSHIP, everyone_shows=True, face_down=3)
    with hosting(tmp_path) as server:
        match = clue.Match.open(server.url, 2, seed=3, rules=rules, deal={"envelope": ["Mars"]})
        seats = [clue.join(match.link, name=name) for name in ("Ann", "Bo")]
        play_until(seats, lambda: seats[0].view.turn > 4)
    with hosting(tmp_path, server.port):
        play_until(seats, lambda: seats[0].view.is_over)
        game = match.game()
    assert (game.rules, game.view().envelope[2]) == (rules, "Mars")


def test_a_chosen_hand_stays_with_its_seat_and_is_told_to_nobody(server):
    deal = "envelope: Poker; Cobalt: Cellar"
    tab = Tab().choose("Edition", "The Manor").press("More options").choose("Deal", deal)
    opener = Page(server.url, tab.press("Play with friends").gift.path).sit("Ann")
    bo = opener.friend("Bo", "Onyx")
    assert "Poker" not in opener.path + str(bo.heard) and "chose the deal" in str(bo.heard)
    assert "Choose the rules" not in opener.settle().buttons()
    opener.send(Intent("size", "5")).press("Fill with bots and start")
    view = view_of(bo)
    assert (view.seat, len(view.players), view.rules.edition) == ("Onyx", 4, MANOR)
    assert "Cellar" in view.hand


def test_an_impossible_deal_opens_no_match(server):
    with pytest.raises(clue.SetupError, match="holds one weapon"):
        clue.Match.open(server.url, deal={"envelope": ["Rope", "Knife"]})
    assert "holds one weapon" in Page(server.url, "new?deal=envelope:Rope,Knife").text("refused")
