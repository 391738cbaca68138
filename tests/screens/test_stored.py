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
