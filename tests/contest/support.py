"""Folders of entries, for the tests of leagues."""

import json

import clue_widgets as clue

SMALL = clue.Rules(board=False, deck=clue.Deck(4, 4, 4))
IMPORT = "import clue_widgets as clue\n"


def bot(body="pass", base="Novice", before=""):
    """The text of a file with one MyBot."""
    return f"{IMPORT}{before}\nclass MyBot(clue.{base}):\n    {body}\n"


def suggesting(line, before=""):
    """A novice that runs this line, which is line 5 of its file, before each suggestion."""
    body = f"def suggest(self, view, rooms, rng):\n        {line}\n"
    return bot(body + "        return super().suggest(view, rooms, rng)", before=before)


def notebook(*cells):
    """The text of a notebook: a text cell, and then these code cells."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]})


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
