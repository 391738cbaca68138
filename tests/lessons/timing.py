"""Estimates how long a student notebook's core takes, at the rates that docs/lessons.md states."""

import re
from collections import Counter
from itertools import takewhile

WORDS_A_MINUTE, LINES_A_MINUTE = 80, 2
MINUTES = {"guess": 3, "paper": 4, "exercise": 4, "function": 6, "widget": 4, "game": 8}
LIVE = re.compile(r"^(@interact|clue\.real_table|\w+\.widget\(\))", re.MULTILINE)


def core(cells):
    """The cells that a class works through: all that come before the homework."""
    return list(takewhile(lambda cell: not cell.source.startswith("## Homework"), cells))


def minutes(cell):
    text = cell.source
    if cell.cell_type == "markdown":
        words = re.findall(r"\S*\w\S*", re.sub(r"</?(details|summary|b)>", " ", text))
        return len(words) / WORDS_A_MINUTE + MINUTES["paper"] * text.count("**On paper**")
    for kind, pattern in {
        "guess": r"^my_guess =",
        "function": r"^def (?s:.*)^check\(",
        "exercise": r"^check\(",
        "game": r"^game\.widget\(\)",
        "widget": LIVE.pattern,
    }.items():
        if re.search(pattern, text, re.MULTILINE):
            return MINUTES[kind]
    return len(re.findall(r"^(?!from |import ).*\w", text, re.MULTILINE)) / LINES_A_MINUTE


def sections(cells):
    """The minutes of each section of the core. What precedes the first heading goes with it."""
    found, number = Counter(), 0
    for cell in core(cells):
        number += cell.cell_type == "markdown" and cell.source.startswith("## ")
        found[max(number, 1)] += minutes(cell)
    return list(found.values())
