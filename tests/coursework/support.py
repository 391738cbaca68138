import csv
import io
import re
from pathlib import Path

import nbformat
from click.testing import CliRunner

from clue_widgets.cli import main
from clue_widgets.lessons import graded

SECRET = "four random autumn words"
GUIDE = (Path(__file__).parents[2] / "docs/grading.md").read_text("utf-8")
EXAMPLE = re.search(r"`mine.py`:\n\n```python\n(.*?)```", GUIDE, re.DOTALL)[1]


def command(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def with_secret(folder, *words, secret=SECRET):
    (folder / "secret.txt").write_text(f"{secret}\n", "utf-8")
    return command(*words, "--secret-file", folder / "secret.txt")


def assign(folder, class_list, *options, out="week", secret=SECRET):
    (folder / "class.csv").write_text(class_list, "utf-8")
    options = options or ("--lesson", 3)
    words = ("assign", *options, "--class", folder / "class.csv", "--out", folder / out)
    return with_secret(folder, *words, secret=secret)


def answered(path, student, lesson=3, **cells):
    """A handed-out notebook with the right answers, except for the cells that are given."""
    notebook = nbformat.read(path, 4)
    parts = graded(lesson, student, secret=SECRET).parts
    for letter, part in zip("abcde", parts, strict=False):
        (cell,) = (c for c in notebook.cells if c.source.startswith(f"answer_{letter} = ..."))
        right = f"answer_{letter} = {part.answer}"
        cell.source = cell.source.replace(f"answer_{letter} = ...", cells.get(letter, right))
    return nbformat.writes(notebook)


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
