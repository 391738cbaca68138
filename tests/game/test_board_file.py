import pytest

import clue_widgets as clue
from clue_widgets import Board, BoardError

TEXT = Board.standard().text


def test_the_standard_plan_has_what_the_rules_name():
    plan = Board.standard().plan
    assert (plan.width, plan.height, len(plan.rooms), len(plan.question_marks)) == (24, 25, 10, 8)
    assert sum(plan.room_at(door.outside) is not None for door in plan.doors) == 3


def test_an_edited_plan_is_played(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace("SSSSSS...^....", "SSSSSS...^..^."))
    game = clue.Game(3, 1, clue.Rules(board=Board.read(path)))
    assert len(game.view("Scarlet").routes["Library"]) == 4
    game.run()
    assert game.winner


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_plan_saved_by_notepad_reads_the_same(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(f"# café\n{TEXT}".replace("\n", " \r\n").encode(encoding))
    assert Board.read(path).plan == Board.standard().plan


def test_a_plan_with_no_break_spaces_reads_the_same():
    assert Board(TEXT.replace(" ", "\xa0")).plan == Board.standard().plan


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", 'format = "1"', "needs format = 1"),
        ("format = 1", "format = 2", "format 2.*upgrade"),
        ("format = 1", "", "needs format = 1"),
        ("format = 1", "format = = 1", "not valid TOML.*line 12"),
        ("passages =", "pasages =", 'unknown setting "pasages"'),
        ("RRRRRR<..", "RRRRRR<.", "Row 11 of the plan has 23 squares, but the others have 24"),
        ("RRRRRR<..", "RRRRRR<.*", r'Row 11, column 9 of the plan is "\*"'),
        ("RRRRRR<..", "RRRRRR>..", "Row 11, column 7 .* points at no room"),
        ("RRRRRR<..", "RRR.RR<..", "Billiard Room must be one rectangle"),
        ("SSSSSslL", "SSSSSsLL", "half a door"),
        ("....v........v", ".............v", "Nobody can walk from the centre to the Lounge"),
        (".5CCC", "..CCC", "0 start squares marked 5"),
        ('H = "Hall"', "", "give a letter to the Hall"),
        ('H = "Hall"', 'H = "Haul"', "did you mean Hall"),
        ('H = "Hall"', 'H = "Study"', "two letters"),
        ('"Lounge"]]', '"Study"]]', "Study cannot have this passage"),
        (', "Lounge"]]', "]]", "pairs of rooms"),
    ],
)
def test_a_broken_plan_names_its_fault(old, new, message):
    assert old in TEXT
    with pytest.raises(BoardError, match=message):
        Board(TEXT.replace(old, new, 1))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"\x89PNG\0\0\0\x81", "plain text|TOML"),
        (b"#" * 200_000, "too large"),
    ],
    ids=["missing", "binary", "huge"],
)
def test_an_unreadable_file_is_refused(tmp_path, content, message):
    path = tmp_path / "board.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(BoardError, match=message):
        Board.read(path)
