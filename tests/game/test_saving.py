import json
import os
import re
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clue_widgets as clue
from clue_widgets import Game, SaveError
from clue_widgets.session import saving
from clue_widgets.session.packing import pack
from clue_widgets.session.schema import SavedGame
from tests.support import any_game, random_play

FORMAT_1 = Path(__file__).with_name("format1")
TEXT = (FORMAT_1 / "game.json").read_text()
CODE = (FORMAT_1 / "code.txt").read_text().strip()


def load(tmp_path, content):
    path = tmp_path / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return clue.load(path)


def test_format_1_opens_for_good():
    """Never regenerate these files: people have games like them."""
    for game in (clue.load(FORMAT_1 / "game.json"), Game.from_code(CODE)):
        assert game.players == ("Plum", "Orchid", "Green", "Scarlet")
        assert (game.winner, game.turn, len(game.history)) == ("Plum", 66, 164)
        assert len(set(map(type, game.history))) == 9
        assert list(game.bots) == ["Green"]
    assert clue.load(FORMAT_1 / "game.json")._state == Game.from_code(CODE)._state
    assert clue.Board.read(FORMAT_1 / "board.toml").plan == clue.Board.standard().plan


@settings(max_examples=40)
@given(any_game(), st.integers(0, 999), st.integers(0, 120))
def test_files_and_codes_hold_the_whole_game(tmp_path_factory, game, seed, actions):
    for _ in random_play(game, seed, actions):
        assert re.fullmatch(r"[\w-]+", game.code, re.ASCII)
    path = tmp_path_factory.mktemp("saves") / "game.json"
    game.save(path)
    copies = [clue.load(path), Game.from_code(game.code)]
    assert [each._state for each in copies] == [game._state] * 2
    for each in (game, *copies):
        each.run(turns=3)
    assert [each.code for each in copies] == [game.code] * 2


def test_a_game_on_an_edited_board_carries_it_along(tmp_path):
    board = clue.Board(clue.Board.standard().text.replace("SSSSSS...^....", "SSSSSS...^..^."))
    game = Game(3, 1, clue.Rules(board=board))
    game.run()
    game.save(tmp_path / "game.json")
    assert clue.load(tmp_path / "game.json").rules == Game.from_code(game.code).rules == game.rules


@pytest.mark.parametrize("bots", ["novice", "random"])
def test_a_finished_games_code_is_short(bots):
    for seed in range(4):
        game = Game(6, seed, bots=bots)
        game.run()
        assert len(game.code) <= 1500


def test_a_file_does_not_depend_on_the_generator_or_the_bots(tmp_path):
    saved = msgspec.json.decode(TEXT, type=SavedGame)
    saved.seed, saved.bots = 123456, {"Green": "SomeoneElses"}
    saved.checksum = saving.checksum(saved)
    with pytest.warns(UserWarning, match="SomeoneElses"):
        game = load(tmp_path, msgspec.json.encode(saved))
        assert game._state == Game.from_code(CODE)._state == Game.from_code(game.code)._state
    assert game.bots["Green"].name == "novice"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layout_and_encoding_do_not_matter(tmp_path, encoding):
    text = json.dumps(json.loads(TEXT), indent=8, sort_keys=True).replace("\n", "\r\n")
    assert load(tmp_path, text.encode(encoding)).code == CODE
    assert Game.from_code(f"  {CODE[:40]}\r\n{CODE[40:]}\n").code == CODE


def edited(change):
    data = json.loads(TEXT)
    change(data)
    return json.dumps(data)


def first(data, verb):
    return next(action for action in data["actions"] if action["do"] == verb)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a saved game"),
        (TEXT[:900], "cut off"),
        ('{"cells": []}', "not a saved game"),
        ('{"a":' + "[" * 100_000, "cut off or damaged"),
        (TEXT + " " * 4_000_000, "too large"),
        (edited(lambda d: d.update(version=3, more=1)), "format 3, from a newer version"),
        (edited(lambda d: d.update(seed=5)), "checksum"),
        (edited(lambda d: d["actions"].pop()), "checksum"),
        (edited(lambda d: d.update(extra=1)), "unknown field `extra`"),
        (edited(lambda d: d["deal"]["face_up"].append("Hall")), "Hall is dealt 2 times"),
        (edited(lambda d: d["deal"].update(first="Nobody")), "not at the table"),
        (edited(lambda d: d["actions"][0].update(turn=9)), "Action 1 .* should read"),
        (edited(lambda d: first(d, "roll").update(dice=[7, 1])), "<= 6"),
        (edited(lambda d: first(d, "roll").update(dice=[1])), "dice or picks are missing"),
        (edited(lambda d: first(d, "move").update(to="Attic")), r"Action \d+ .*no room"),
        (edited(lambda d: first(d, "show").update(cards=[])), "wrong number of names"),
        (edited(lambda d: d["actions"].append(d["actions"][0])), "game is over"),
        (edited(lambda d: d.update(actions=d["actions"][:1] * 10_001)), "at most 10,000"),
    ],
    ids=lambda value: re.sub(r"\W", "", value[:24]),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(SaveError, match=message):
        load(tmp_path, content)


def test_every_cut_and_every_changed_letter_of_a_code_is_refused():
    for at in range(len(CODE)):
        for bad in (CODE[:at], CODE[:at] + ("A" if CODE[at] != "A" else "B") + CODE[at + 1 :]):
            with pytest.raises(SaveError):
                Game.from_code(bad)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (None, "not a game code"),
        ("C3" + CODE[2:], "newer version"),
        ("C2" + CODE[2:], "has been edited"),
        (CODE + "é", "cut off or has been edited"),
        ("C1-" + "A" * 1_000_000, "too long"),
        (pack("C", " " * 5_000_000), "too large once unpacked"),
        (pack("C", [["Plum"], [None], [], 1, 0, b""]), "impossible set-up"),
    ],
    ids=range(7),
)
def test_a_bad_code_is_refused_with_the_cause(code, message):
    with pytest.raises(SaveError, match=message):
        Game.from_code(code)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text(TEXT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        Game().save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (TEXT, [path])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Named pipes are a POSIX feature.")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        clue.Game(3, seed=1).save(pipe)
        (tmp_path / "copy.json").write_bytes(reader.read())
    assert pipe.is_fifo()
    assert clue.load(tmp_path / "copy.json").code == clue.Game(3, seed=1).code
