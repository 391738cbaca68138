"""From files to bots. The programs are run in this process, where a league would use a worker."""

import json
import pickle
import sys
from pathlib import Path

import pytest

import clue_widgets as clue
from clue_widgets.contest.leagues.entering.entries import entries_of, gathered
from clue_widgets.contest.leagues.entering.reading import read_program
from tests.contest.support import IMPORT, bot, notebook, write

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
BOT = bot()


def entries(bots, house=()):
    return entries_of(gathered(bots, house))


def loaded(path, chosen=None):
    """The bot, and the lines that were run."""
    lines = []
    return read_program(path, chosen).program.run(lines.append), lines


def from_cells(folder, *cells):
    return loaded(write(folder, {"ada.ipynb": notebook(*cells)}) / "ada.ipynb")[0]


def test_entries_are_named_after_their_files_and_none_is_dropped_silently(tmp_path):
    moodle = "Zoë Li_12_assignsubmission_file"
    names = {
        "ada.py": "ada.py",
        "ada.ipynb": "ada.ipynb",
        "BO.PY": "BO",
        "my  bot é.py": "my bot é",
        "sleuth.py": "sleuth.py",
        "novice.py": "novice",
        "cy/bot.py": "cy/bot",
        "di/bot.py": "di/bot",
        f"{moodle}/bot.py": "Zoë Li",
        "ngjo_LATE_7_8_bot.py": "ngjo/bot.py",
        "ngjo_7_9_bot-1.py": "ngjo/bot-1.py",
    }
    files = {file: notebook(BOT) if file.endswith("nb") else BOT for file in names}
    clutter = ["__MACOSX/._ada.py", ".ipynb_checkpoints/ada-checkpoint.ipynb", "._ada.py"]
    clutter += ["__pycache__/ada.pyc", ".git/x.py", ".DS_Store", "env/pyvenv.cfg", "env/x.py"]
    others = {"ed.py.txt": BOT, "flo.txt": BOT, f"{moodle}/a.docx": b"PK\3\4\0", "gus.zip": b"PK"}
    write(tmp_path, files | dict.fromkeys(clutter, BOT) | others | {"README.md": "Week 8"})
    found = entries(tmp_path, "sleuth")
    assert {each.file: each.name for each in found.bots} == names | {None: "sleuth"}
    assert [each.name for each in found.bots if each.house] == ["sleuth"]
    reasons = {each.file: each.reason for each in found.set_aside}
    assert reasons.keys() == others.keys() and found.other_files == ["README.md"]
    assert "Rename it ed.py" in reasons["ed.py.txt"] and "Unzip" in reasons["gus.zip"]


def test_a_list_may_mix_files_classes_and_names(tmp_path):
    two = f"{IMPORT}class A(clue.Bot): pass\nclass B(clue.Bot): pass"
    write(tmp_path, {"a/bot.py": BOT, "b/bot.py": BOT, "two.py": two})
    classes = [type("MyBot", (clue.Novice,), {}) for _ in range(2)]
    files = [tmp_path / "a/bot.py", str(tmp_path / "b/bot.py")]
    files += [f"{tmp_path}/two.py:A", f"{tmp_path}/two.py:B"]
    found = entries([*files, *classes, "Logician"], ["logician"]).bots
    names = ["a/bot.py", "b/bot.py", "two:A", "two:B", "MyBot", "MyBot 2", "logician"]
    assert [each.name for each in found] == names
    assert pickle.loads(found[3].packed).run(print).name == "B"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    write(tmp_path, {"ada.py": bot('name = "Zoë"').replace("\n", "\r\n").encode(encoding)})
    assert loaded(tmp_path / "ada.py")[0].name == "Zoë"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("class MyBot(clue.Bot): pass\nclass Later(MyBot): pass", "MyBot"),
        ("class A(clue.Bot): pass\nclass B(A): pass\nclass Card: pass", "B"),
        ("class A(clue.Bot): pass\nclass B(clue.Bot): pass\nMyBot = A", "A"),
        ("from clue_widgets import Sleuth\nclass A(clue.Bot): pass", "A"),
        ("class A(clue.Bot): pass\nif __name__ == '__main__': exit()", "A"),
        ("class A(clue.Bot): pass\nr = clue.tournament([A], 0)\nprint(r.wins)", "A"),
        ("class A(clue.Bot): pass\ndef main(): clue.check_bot(0)\nmain()", "A"),
        ("class A(clue.Bot): league = 1\nn = A.league\nclass B(A): m = n", "B"),
        ("# In[1]:\nget_ipython().magic('x')\n1 / 0\nclass MyBot(clue.Bot): pass", "MyBot"),
    ],
)
def test_which_class_of_a_file_plays(tmp_path, text, name):
    assert loaded(write(tmp_path, {"ada.py": IMPORT + text}) / "ada.py")[0].name == name


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("a.py", IMPORT + "class A(clue.Bot): 0\nclass B(clue.Bot): 0", "several bots: A and B"),
        ("a.py", "class MyBot: pass", r"write class MyBot\(clue.Bot\)"),
        ("a.py", "x = 1", "a.py defines no bot"),
        ("a.py", "class MyBot(clue.Bot): 0", "with: import clue_widgets as clue$"),
        ("a.py", "x = random.random()", "'random' is not defined. Define or import .* is used.$"),
        ("a.py", "open('no_such.json')", "line 1: FileNotFoundError.*Hand that file in"),
        ("a.py", " \n", "a.py is empty"),
        ("a.py", "x = 1\ndef f(:\n", r'a.py, line 2: SyntaxError.*"def f\(:"'),
        ("a.py", "def f():\n    1 / 0\nf()", "a.py, line 2: ZeroDivisionError"),
        ("a.py", "import sys\nsys.exit(1)", "a.py, line 2: SystemExit.*Take out"),
        ("a.py", "import no_such_library", "line 1: ModuleNotFoundError.*Import only"),
        ("a.py", "x = " + "-" * 100_000 + "1", "cannot compile"),
        ("a.py", "#" * 1_000_001, "too large"),
        ("a.py", notebook(BOT), "End its name with .ipynb"),
        ("a.ipynb", notebook(BOT)[:-9], "cut off"),
        ("a.ipynb", notebook("x = 1"), "defines no bot"),
        ("a.ipynb", notebook("x = 1", "\nclass MyBot(Bot)\n  x"), "a.ipynb, cell 3, line 2: Syn"),
        ("a.ipynb", notebook("\nx = 1 / 0", bot("y = x")), "cell 2, line 2: ZeroDivisionError"),
        ("a.ipynb", notebook("def f(:", bot("def g(s): f()")), "cell 2, line 1: SyntaxError"),
        ("a.ipynb", notebook(IMPORT + "x = clue.league()", bot("y = x")), "result of a contest"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_gives_no_bot_says_why(tmp_path, file, text, message):
    with pytest.raises(clue.ClueError, match=message):
        loaded(write(tmp_path, {file: text}) / file)


def test_each_bot_imports_its_own_neighbours_but_a_library_first(tmp_path):
    user = bot("found = helpers.N, random.Random", before="import random, helpers")
    files = {"a/bot.py": user, "a/helpers.py": "from more import N", "a/more.py": "N = 1"}
    write(tmp_path, files | {"b/bot.py": user, "b/helpers.py": "N = 2", "b/random.py": BOT})
    found = entries(tmp_path)
    assert [each.name for each in found.bots] == ["a/bot", "b/bot", "b/random"]
    assert found.other_files == ["a/helpers.py", "a/more.py", "b/helpers.py"]
    one, two = (loaded(tmp_path / folder / "bot.py")[0].found for folder in "ab")
    assert (one[0], two[0]) == (1, 2) and two[1] is sys.modules["random"].Random
    assert "helpers" not in sys.modules


def test_the_digest_follows_a_bots_neighbours_and_data_but_no_other_file(tmp_path):
    write(tmp_path, {"a.py": bot("data = 'w.json'", before="import aid"), "aid.py": "N = 1"})
    digests = []
    for change in ({}, {"b.py": BOT, "log.txt": "x"}, {"aid.py": "N = 2"}, {"w.json": "[]"}):
        digests.append(read_program(write(tmp_path, change) / "a.py").digest)
    assert digests[0] == digests[1] and len(set(digests)) == 3


def test_the_data_that_a_bot_names_is_no_entry_and_sets_its_folder(tmp_path):
    files = {"a.py": bot("files = './w.npy', 'nets/1.pt'"), "b.py": bot("log = 'log.txt'")}
    write(tmp_path, files | dict.fromkeys(["w.npy", "nets/1.pt", "npy"], b"\x93\0"))
    found = entries(tmp_path)
    assert [each.folder for each in found.bots] == [str(tmp_path), ""]
    assert found.other_files == ["nets/1.pt", "w.npy"]
    assert [each.file for each in found.set_aside] == ["npy"]


@pytest.mark.parametrize("edition", ["lessons", "solutions"])
def test_of_lesson_8_only_the_bots_cell_is_run(edition):
    found, lines = loaded(NOTEBOOKS / edition / "08_detective.ipynb")
    assert found.__name__ == "MyBot" and len(lines) == 2


def test_a_bot_may_borrow_from_anywhere_in_lesson_8(tmp_path):
    lesson = json.loads((NOTEBOOKS / "solutions/08_detective.ipynb").read_text("utf-8"))
    (cell,) = (cell for cell in lesson["cells"] if "class MyBot" in "".join(cell["source"]))
    cell["source"] = (
        "class MyBot(Listener):\n"
        "    def show(self, view, cards, rng):\n"
        "        first = game = sqrt(4)\n"
        "        return card_to_show(cards, {first, game})"
    )
    found, lines = loaded(write(tmp_path, {"a.ipynb": json.dumps(lesson)}) / "a.ipynb")
    assert found().show(None, ["Rope", 2], None) == 2
    assert [each.__name__ for each in found.__mro__[:3]] == ["MyBot", "Listener", "Detective"]
    assert len(lines) == 6


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["x = 1 / 0", "x = 1", "x += 1"], 2),
        (["y = 1", "x = y", "y = 1 / 0"], 1),
        (["def f(): return y", "y = 1", "x = f()", "y = 2"], 1),
        (["x = {}", "for k in 'ab':\n    x[k] = 1", "x.pop('a')", "check(x)"], {"b": 1}),
        (["x = []", "def add(): x.append(1)", "def twice(): add(); add()", "twice()"], [1, 1]),
        (["def fill(t): t.append(3)", "x = []", "fill(x)"], [3]),
        (["x = 0", "def setup():\n    global x\n    x = 4", "setup()"], 4),
        (["x = []", "def rule(f): x.append(f())", "@rule\ndef five(): return 5"], [5]),
        (["x = 1", "if False:\n    x = 2"], 1),
        (["x = 1", "for x in [2]:\n    clue.tournament([], x)"], 1),
        (["from math import *", "x = floor(2.5)"], 2),
        (["%matplotlib inline\n!pip list\nlen?\n%time x = 6", "%%bash\nx=7"], 6),
        (["%%time\nx = (7\n% 4)"], 3),
        (["x = 8", "answer = ", "input()", "while True: pass"], 8),
        (["  x = 9\n  y = x"], 9),
        (["from __future__ import annotations", "def f(v: Unknown): return 1", "x = f(0)"], 1),
        (["from dataclasses import dataclass", "@dataclass\nclass P:\n  n: 'int'", "x=P(2).n"], 2),
    ],
)
def test_a_notebooks_bot_sees_what_it_would_after_all_cells_ran(tmp_path, cells, value):
    # It comes first, since a method may use what later cells define.
    assert from_cells(tmp_path, bot("def value(self): return x"), *cells)().value() == value


def test_the_last_bot_of_a_notebook_plays_with_what_was_set_on_it(tmp_path):
    cells = ["class MyBot(", bot("n = 1"), bot("n = m = 2"), "MyBot.n = 3", "MyBot().oops(1 / 0)"]
    found = from_cells(tmp_path, *cells)
    assert (found.n, found.m) == (3, 2)
