"""Puzzles on paper: a page for each student, and a key with the proofs."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..deduce import ENVELOPE
from ..model.errors import ClueError, SetupError
from ..model.names import capitalised, counted, quoted
from ..rules.luck import seeded
from . import wording
from .facade import Puzzle

PAPERS = {"a4": "a4", "letter": "us-letter"}
MOST_SHEETS = 1000
_MOST_REPEATS = 50


class Worksheet(NamedTuple):
    """Two PDF files."""

    sheets: bytes
    key: bytes


def different_puzzles(make: Callable[[int], Puzzle], seed: int) -> Iterator[Puzzle]:
    """No two have the same clues. The seeds are scattered, so that 7 and 8 share no sheet."""
    luck, seen, repeats = seeded(seed), set[object](), 0
    for number in count(1):
        try:
            puzzle = make(luck(f"worksheet/{number}", 10**9))
        except SetupError:
            if not seen:
                raise
            continue  # With a very small deck, the search fails for the odd seed.
        notes = puzzle.notes
        evidence = notes.hand, notes.face_up, frozenset(map(str, notes.entries))
        repeats = repeats + 1 if evidence in seen else 0
        if repeats > _MOST_REPEATS:
            raise ClueError(
                f"This deck gave only {counted(len(seen), 'different puzzle')}. Use more cards."
            )
        if not repeats:
            seen.add(evidence)
            yield puzzle


def typeset(puzzles: Sequence[Puzzle], names: Sequence[str], paper: str) -> Worksheet:
    """A sheet for each puzzle. Those past the last of the `names` have a line for one."""
    pages = [
        _page(number, puzzle, "".join(names[number - 1 : number]))
        for number, puzzle in enumerate(puzzles, 1)
    ]
    query = puzzles[0].link().partition("?")[2]
    pages[0]["query"] = f"?{query}" if "seed=" in query else ""
    return Worksheet(*(_compiled(part, pages, PAPERS[paper]) for part in ("sheets", "key")))


def _page(number: int, puzzle: Puzzle, name: str) -> dict[str, object]:
    notes, proof = puzzle.notes, puzzle.proof
    words = {notes.me: "You", ENVELOPE: "Envelope"}
    return {
        "number": number,
        "name": name,
        "level": wording.level_name(puzzle.level or 0),
        "seed": str(puzzle.seed),
        "task": wording.task(notes),
        "table": wording.table(notes),
        "sight": list(wording.in_sight(notes).items()),
        "rules": wording.rules(notes),
        "clues": [wording.clue_text(notes, entry) for entry in notes.entries],
        "holders": [words.get(holder, holder) for holder in notes.holders],
        "nouns": [capitalised(noun.name) for noun in notes.deck.nouns],
        "plurals": [capitalised(noun.plural) for noun in notes.deck.nouns],
        "kinds": notes.deck.kinds,
        "answer": proof.solution,
        "steps": [(step.depth, step.text, step.rule) for step in proof.steps],
    }


def _compiled(part: str, pages: list[dict[str, object]], paper: str) -> bytes:
    """Names reach Typst as data and never as markup. PDF/A refuses a letter that no font has."""
    import typst

    template = Path(__file__).with_name("worksheet.typ").read_bytes()
    given = {"part": part, "paper": paper, "pages": json.dumps(pages)}
    try:
        return typst.compile(template, sys_inputs=given, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        if not (missing := re.search(r'the text `"(.+)"` could not be displayed', error.message)):
            raise ClueError(f"The worksheet cannot be typeset: {error.message}.") from None
        name = next((page["name"] for page in pages if missing[1] in str(page["name"])), None)
        raise ClueError(
            f"No font on this computer has {quoted(missing[1])}"
            + (f", from the name {quoted(name)}" if name else "")
            + ". Install a font that has it, such as one of the Noto family"
            + (", or print students’ numbers with --column." if name else ".")
        ) from None
