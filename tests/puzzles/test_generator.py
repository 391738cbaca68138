"""One solution, no spare clue, the right level, and the same puzzle for ever."""

import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

import clue_widgets as clue
from clue_widgets.puzzles import generator
from tests.deduce.checker import Checker
from tests.puzzles import pencil
from tests.puzzles.support import LEVELS, check_steps, guess_rates, hardest, made
from tests.support import MANOR, STARSHIP

FROZEN = json.loads(Path(__file__).with_name("frozen.json").read_text("utf-8"))
TABLES = {
    "three players": {"players": 3},
    "six players": {"players": 6},
    "manor": {"edition": MANOR, "players": 5},
    "own edition": {"edition": STARSHIP},
    "3x3x3": {"deck": clue.Deck(3, 3, 3)},
    "4x4x4": {"deck": clue.Deck(4, 4, 4)},
}


def check(puzzle, level):
    notes, checker = puzzle.notes, Checker(puzzle.notes)
    lines = set(checker.switch)

    def is_certain(lines):
        return not any(checker.possible(lines, [(c, "envelope", False)]) for c in puzzle.solution)

    assert checker.possible(lines) and is_certain(lines)
    assert not any(is_certain(lines - {line}) for line in lines)
    assert puzzle.level == level and pencil.solves(notes, level)
    assert level == 1 or not pencil.solves(notes, level - 1)
    steps = puzzle.proof.steps
    assert check_steps(notes, steps) >= {(card, "envelope", True) for card in puzzle.solution}
    assert hardest(steps) == level
    assert sum(step.text.startswith("Suppose") for step in steps) == (level == 4)
    assert {line for step in steps for line in step.lines} == lines


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_has_one_solution_no_spare_clue_and_needs_just_its_level(level):
    for seed in range(15):
        check(made(level, seed), level)


@pytest.mark.parametrize("table", TABLES)
def test_other_tables_and_cards(table):
    for level in LEVELS:
        check(puzzle := made(level, 1, **TABLES[table]), level)
    given = TABLES[table]
    assert puzzle.notes.deck == (
        given["edition"].deck if "edition" in given else given.get("deck", clue.Deck())
    )
    assert len(puzzle.notes.players) == given.get("players", 3 if table == "3x3x3" else 4)


def test_two_players_and_names_of_ones_own():
    check(clue.puzzle(1, 3, players=2), 1)
    named = clue.puzzle(2, 3, players=["Zoë", "Li", "Omar", "Pat"])
    assert (named.notes.me, named.solution) == ("Zoë", made(2, 3).solution)
    clash = clue.puzzle(1, 3, deck=clue.Deck(["Ann", "Bo", "X"], 4, 4))
    assert clash.notes.players == ("Cy", "Di", "Eli", "Fay")


def test_a_level_and_a_seed_give_the_frozen_puzzle():
    """Links and classes store only the seed. Never regenerate frozen.json."""
    for level in LEVELS:
        assert str(made(level, 7).notes).splitlines() == FROZEN["seed 7"][str(level)]
    for name, digest in FROZEN["digests"].items():
        puzzles = [made(level, 1, **TABLES[name]) for level in LEVELS] if name in TABLES else []
        puzzles = puzzles or [made(int(name[-1]), seed) for seed in range(40)]
        assert sha256("".join(str(each.notes) for each in puzzles).encode()).hexdigest() == digest


def test_another_process_with_no_bots_gives_the_same_puzzle():
    code = (
        "import clue_widgets as c, sys; c.Bot.choose = c.Game = None\n"
        "print(c.puzzle(4, 7).notes, end=''); assert not {'pysat', 'typst'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == FROZEN["seed 7"]["4"]


def test_shallow_guesses_are_near_to_chance(monkeypatch):
    rates = guess_rates([made(level, seed) for level in LEVELS for seed in range(40)])
    assert max(rates.values()) < rates["at random"] + 0.08
    monkeypatch.setattr(generator, "disguised", lambda deal, clues, *_: clues)
    bare = guess_rates([clue.puzzle(3, seed) for seed in range(25)])
    assert bare["named most"] > bare["at random"] + 0.08


def test_seeds():
    assert clue.puzzle(np.int64(2), np.int64(5)) == made(2, 5) != made(2, 6)
    assert clue.puzzle(1, 2**64 - 1).seed == 2**64 - 1
    assert clue.puzzle(1, (fresh := clue.puzzle()).seed) == fresh


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"level": 5}, r"level is 1 \(crossing off .* or 4 \(a case split\), not 5"),
        ({"level": "2"}, 'not "2"'),
        ({"level": True}, "not True"),
        ({"seed": -1}, "A seed is a whole number"),
        ({"players": 11}, "from 2 to 10"),
        ({"players": 3.0}, "from 2 to 10"),
        ({"players": ["Al", "Al"]}, "Al"),
        ({"deck": (3, 3, 3)}, "Give the deck as a Deck"),
        ({"edition": "manor"}, "Edition.named"),
        ({"edition": MANOR, "deck": clue.Deck()}, "or else an edition"),
        ({"deck": clue.Deck(1, 1, 1)}, "0 cards to deal, too few for 3"),
        ({"level": 2, "players": 2}, "crossing off always solves it"),
        ({"level": 4, "players": 10}, "each hand is one card"),
        ({"level": 3, "deck": clue.Deck(2, 2, 2)}, "here they hold 2"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_before_any_search(request_, cause, monkeypatch):
    monkeypatch.setattr(generator, "SecretDeal", None)
    with pytest.raises(clue.ClueError, match=cause):
        clue.puzzle(**request_)


def test_a_search_that_finds_nothing_ends():
    with pytest.raises(clue.SetupError, match="9 cards and 3 players, those of level 4 are rare"):
        clue.puzzle(4, 1, deck=clue.Deck(1, 1, 7))
