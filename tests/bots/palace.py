"""The largest edition that a file may have: 36 cards, of which 24 are rooms on a board."""

from string import ascii_uppercase

import clue_widgets as clue

_LETTERS = ascii_uppercase.replace("V", "")


def palace():
    """Five rows of five rooms, with the centre in the middle and a door below each."""
    rows = []
    for row in range(5):
        rows += ["".join(letter * 4 + "." for letter in _LETTERS[5 * row : 5 * row + 5])] * 4
        rows.append(".^..." * 5)
    names = {letter: "Centre" if letter == "M" else f"Wing {letter}" for letter in _LETTERS}
    lines = [
        *("format = 1", 'title = "The Palace"', "[suspects]"),
        *(f'"Guest {letter}" = {{}}' for letter in "ABCDEFGH"),
        "[weapons]",
        *(f'"Tool {letter}" = {{}}' for letter in "ABCD"),
        "[rooms]",
        *(f'"{name}" = {{}}' for name in names.values() if name != "Centre"),
        *("[board]", "plan = '''", *rows, "'''", "[board.rooms]"),
        *(f'{letter} = "{name}"' for letter, name in names.items()),
    ]
    return clue.Edition("\n".join(lines))
