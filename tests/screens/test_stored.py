"""Links and files that released versions wrote. The samples are never regenerated."""

import clue_widgets as clue
from tests.game.test_saving import FORMAT_1
from tests.screens.tab import Tab

FORMAT_2 = FORMAT_1.with_name("format2")


def expect_the_lesson(tab):
    assert tab.text("status").startswith("Replay: turn 2, step 7 of 20")
    looks = [tab.chosen(label) for label in ("Bots", "Seen by", "Sheet")]
    assert looks == ["Paused", "White", "Predict, then reveal"]
    tab.press("Menu", "Back to the original game")
    assert len(tab.game.history) == 29
    assert '"Plum, envelope: 21%"' in tab.html("grid")
    assert '"Plum, Green: no"' in tab.choose("Sheet", "By hand").html("grid")


def test_a_format_1_link_to_the_start_screen_keeps_its_game_and_notes():
    tab = Tab((FORMAT_1 / "waiting-link.txt").read_text())
    assert tab.runner.screen.games[0].sheet.marks == (
        ("Mustard", "Peacock", "Scarlet", "maybe"),
        ("Green", "Revolver", "Scarlet", "maybe"),
    )
    assert len(tab.reloaded().press("Back to the game").game.history) == 9
    assert "Bo lacks Wrench" in tab.press("Help me at a real table").text("entries")


def test_a_format_2_file_opens_as_it_was_left():
    assert len(clue.load(FORMAT_2 / "game.json").history) == 20
    expect_the_lesson(Tab().upload((FORMAT_2 / "game.json").read_text()))


def test_a_link_with_a_packed_screen_opens_as_it_was_left():
    tab = Tab((FORMAT_2 / "link.txt").read_text())
    assert "Bo shows Wrench" in tab.text("entries")
    assert tab.runner.screen.real_table.entry_forms[0].taps.cards == {"Mustard", "Kitchen"}
    expect_the_lesson(tab.press("Menu", "Leave the table", "Back to the game"))


def test_a_saved_game_with_a_line_above_it_is_not_taken_for_case_notes():
    tab = Tab().upload("// Friday\n" + (FORMAT_2 / "game.json").read_text())
    assert "a JSON file that starts with {" in tab.text("error")


def stored_game(name):
    """A game from its file, which must be the same as from its code."""
    game = clue.load(FORMAT_2 / f"{name}.json")
    code = (FORMAT_2 / f"{name}-code.txt").read_text()
    assert code.startswith("C2-") and Tab(f"game={code}&speed=paused").game._state == game._state
    return game


def test_a_format_2_game_brings_its_own_edition_and_its_chosen_deal():
    game = stored_game("edition")
    assert (game.rules.edition.title, len(game.history)) == ("Mutiny on the Zoë", 40)
    assert game.reveal().envelope.phrase == "Mira with the Airlock on Mars"
    assert game.view("Vega").seen["Magnet"] == "face down"
    assert game.view("Zoë").notes.odds().deals == 2072


def test_a_format_2_game_of_ten_in_the_manor_opens_as_it_was_left():
    game = stored_game("manor")
    assert (len(game.history), game.to_act, game.view().tokens["Onyx"]) == (
        225,
        "Amber",
        "Boathouse",
    )
    assert game.reveal().face_down == ("Sabre", "Garnet", "Poker")
    assert game.view("Amber").notes.odds().deals == 6


def test_format_2_links_keep_an_edition_and_what_was_half_done():
    table = Tab((FORMAT_2 / "table-link.txt").read_text()).press("Add")
    assert "Bo suggests Mira, Magnet, Venus; Cy shows a card; Ann shows a" in table.text("entries")
    assert 'aria-label="Planet"' in table.html("form")
    game = Tab((FORMAT_2 / "start-link.txt").read_text()).press("Play").game
    assert (len(game.players), game.rules.face_down, game.reveal().envelope[2]) == (7, 2, "Mars")
