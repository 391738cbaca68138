"""Editions, their rules and a chosen deal, on the start screen, in links and at a real table."""

from urllib.parse import urlencode

import pytest

import clue_widgets as clue
from clue_widgets.screens.openings import at_real_table
from clue_widgets.screens.picture import Intent
from tests.screens.tab import Tab
from tests.support import MANOR, STARSHIP, rigged


def open_edition(tab, text):
    tab.runner.send(Intent("open:edition", file=text.encode()))
    return tab


def typed(tab, **fields):
    tab.runner.send(Intent("typed", urlencode(fields)))
    return tab


def tap(tab, question, label):
    """Presses the toggle of one question, where several have the same label."""
    html = tab.html("form").split(f'aria-label="{question}"')[1].split(f">{label}</button>")[0]
    tab.runner.send(Intent(html.rpartition('data-do="')[2].partition('"')[0]))
    return tab


def test_the_start_screen_seats_ten_in_the_manor_and_six_again_after():
    tab = Tab()
    assert list(tab.field("Seats").options) == list("23456")
    tab.choose("Edition", "The Manor").choose("Seats", "10").press("Maestro Onyx", "More options")
    game = tab.choose("Seat 9 is", "Bot: sleuth").reloaded().press("Play").game
    assert (game.rules.edition, len(game.players), game.players[0]) == (MANOR, 10, "Onyx")
    assert [bot.name for bot in game.bots.values()] == [*["novice"] * 7, "sleuth", "novice"]
    game = tab.choose("Edition", "Standard").press("Play").game
    assert (game.rules, sorted(game.players)) == (clue.Rules(), sorted(clue.Deck().suspects))


def test_two_players_get_cards_face_down_unless_a_number_was_chosen():
    tab = Tab().choose("Seats", "2")
    assert tab.text("note") == "With 4 cards face down."
    assert tab.reloaded().press("Play").game.rules.face_down == 4
    assert tab.choose("Seats", "3").text("note") == ""
    tab.press("More options").choose("Face down", "6 cards").choose("Seats", "2")
    assert tab.press("Play").game.rules.face_down == 6


@pytest.mark.parametrize("opens", [open_edition, Tab.upload])
def test_an_edition_file_is_opened_played_and_carried_by_links_and_downloads(opens):
    tab = opens(Tab(), STARSHIP.text).reloaded()
    assert tab.chosen("Edition") == "Mutiny on the Zoë"
    tab.press("Dr. Rigel", "Play")
    for other in (tab.reloaded(), tab.shared(), tab.downloaded()):
        assert (other.game.rules.edition, other.game.players[0]) == (STARSHIP, "Rigel")
    assert "one planet" in tab.press("Rules").text("overlay")


def test_an_edition_stays_at_hand():
    student = open_edition(Tab(), STARSHIP.text).press("Play").shared().press("Menu", "New game")
    assert student.chosen("Edition") == "Mutiny on the Zoë"
    student = student.choose("Edition", "Standard").choose("Edition", "The Manor").reloaded()
    student.choose("Edition", "Mutiny on the Zoë").press("Help me at a real table")
    assert "Vega" in student.text("form") and "Onyx" in Tab("table=1&edition=manor").text("form")


def test_at_one_screen_the_asker_reads_all_the_answers_at_once():
    game = rigged(clue.Rules(board=False, everyone_shows=True))
    tab = Tab(game=game, humans=game.players).press("I am Scarlet: show my cards")
    tab.press("Mustard", "Knife", "Hall", "Suggest", "I am Mustard: show my cards", "Show Knife")
    tab.press("I am Green: show my cards", "Show Hall", "I am Scarlet: show my cards")
    assert "you the Knife" in tab.text("latest") and "you the Hall" in tab.text("latest")


def test_a_faulty_file_changes_nothing():
    tab = open_edition(Tab().choose("Edition", "The Manor"), STARSHIP.text.replace("#2f6fd6", "x"))
    assert tab.text("error").startswith("That file was not opened. Line 11: Give a colour")
    assert tab.chosen("Edition") == "The Manor"


def test_an_edition_with_no_plan_is_played_without_the_board():
    tab = open_edition(Tab(), STARSHIP.text.replace("Pluto = {}", ""))
    assert "has no floor plan" in tab.text("note")
    assert tab.press("Play").game.view().board is None


def test_a_chosen_deal_is_typed_shared_and_projected():
    tab = Tab().press("More options").choose("Deal", "envelope: Rope, Knife")
    assert "holds one weapon" in tab.press("Play").text("refused")
    tab.choose("Deal", "envelope: Rope; Mustard: Hall").press("Teach with a projector")
    shared = Tab(tab.press("Menu", "Share this deal").gift.address)
    secrets = shared.game.reveal()
    assert secrets.hands == tab.game.reveal().hands
    assert "Rope" in secrets.envelope and "Hall" in secrets.hands["Mustard"]


def test_a_link_asks_for_an_edition_its_rules_and_a_deal():
    asked = {"edition": "manor", "players": 9, "rules": "everyone_shows", "face_down": 2}
    game = Tab(urlencode(asked | {"seed": 5, "deal": "envelope: Poker"})).game
    rules = clue.Rules(edition=MANOR, everyone_shows=True, face_down=2)
    assert game._state == clue.Game(9, 5, rules, deal={"envelope": ["Poker"]})._state
    assert [Tab(f"players=2{q}").game.rules.face_down for q in ("", "&face_down=0")] == [4, 0]
    causes = {"edition=castle": "castle", "face_down=x": "whole number", "deal=x": "Write the deal"}
    for query, cause in causes.items():
        assert cause in Tab(query).text("refused")


def test_a_real_table_plays_master_detective():
    tab = Tab("table=1").press("Master Detective")
    typed(tab, players="Ann, Bo, Cy, Di", sizes="6, 6, 6, 6", face_down="3")
    tab.press("Rose", "Gray", "Poison", "Gazebo", "Studio", "Kitchen", "Start")
    tab.press("Peach", "Horseshoe", "Fountain")
    who = "Who showed a card? Tap each."
    for player in ("Di", "Cy", "Bo", "Cy"):
        tap(tab, who, player)
    tap(tab, "Which card did Di show?", "Fountain")
    tab = tab.reloaded()
    tap(tab, "Which card did Bo show?", "Not seen").press("Add")
    line = "Ann suggests Peach, Horseshoe, Fountain; Bo shows a card; Di shows Fountain"
    assert line in tab.reloaded().text("entries") and "table=T2-" in tab.address
    assert '"Peach, Cy: no"' in tab.html("grid") and "Peach, face down" in tab.html("grid")
    assert "bits" in tab.text("advice-text")
    tap(tab.press("Edit entry 1"), who, "Bo").press("Save")
    assert "Fountain; Di shows Fountain" in tab.text("entries")


def test_a_rule_that_entries_need_cannot_be_switched_off():
    notes = "players: Ann, Bo, Cy\nanswers: everyone\n"
    tab = Tab().upload(notes + "Ann suggests Plum, Rope, Hall; Bo shows Rope; Cy shows Hall")
    typed(tab.press("Menu", "Change the set-up"), everyone="").press("Start")
    assert "In entry 1 several players show" in tab.text("form")


def test_a_real_table_takes_an_edition_file():
    tab = open_edition(Tab("table=1"), STARSHIP.text).reloaded()
    assert "Mutiny on the Zoë" in tab.text("form")
    tab = typed(tab, players="Ann, Bo").press("Just watching", "Start").reloaded()
    assert 'aria-label="Planet"' in tab.html("form")
    tab.press("Menu", "Start another game", "Standard")
    typed(tab).press("Start")
    assert "Rope" in tab.buttons() and 'aria-label="Room"' in tab.html("form")
    assert 'aria-label="Planet"' in tab.press("Undo").html("form")


def test_a_notebook_opens_a_real_table_on_an_edition():
    table = at_real_table("players: Ann, Bo\nBo has Terra", STARSHIP).real_table
    assert table.casebook.notes.entries[0].cards[0].phrase == "Earth"
    with pytest.raises(clue.NotesError, match="as an Edition"):
        clue.real_table(edition="manor")
