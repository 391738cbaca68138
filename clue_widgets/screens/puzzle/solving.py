"""Solving one puzzle: what a click does to an attempt, and the clues, the sheet and the buttons."""

from msgspec.structs import replace

from ...deduce import ENVELOPE
from ...model.names import counted
from ...puzzles import attempt as work
from ...puzzles import wording
from ...puzzles.attempt import Attempt
from ...puzzles.hints import STAGES, Hint, is_printed, said_outright
from ...puzzles.pictures import clue_list, columns, pencilled, puzzle_sheet, setting
from ...puzzles.solver import Solver
from ...render.markup import tag
from ..picture import Box, Button, Intent, Picture, box, panel
from ..sheet.state import NEXT_SIGN
from .beside import beside

_HINT_LABELS = ("Hint", "Which rule?", "Show the step")
_LINKS = {"How it works": "rules", "Copy the clues to the sheet": "copy clues", "Clear": "clear"}
_COLUMNS_BESIDE_CLUES = 4


def update_attempt(solver: Solver, attempt: Attempt, intent: Intent) -> Attempt:
    """The attempt after an intent that its picture offered."""
    deck, marks = solver.notes.deck, work.marks_on(solver, attempt.sheet)
    match intent.do.split(":"):
        case ["cell", where]:
            row, column = map(int, where.split(","))
            spot = str(deck.cards[row]), columns(solver.notes)[column]
            if not is_printed(solver.notes, *spot):
                return work.marked(solver, attempt, {spot: NEXT_SIGN.get(marks.get(spot), "")})
        case ["undo"]:
            return work.undone(attempt)
        case ["clear"]:
            return work.marked(solver, work.closed(attempt), dict.fromkeys(marks, ""))
        case ["copy clues"]:
            return work.marked(solver, attempt, said_outright(solver, solver.notes.entries))
        case ["hint", _]:
            return work.hinted(solver, attempt)
        case ["mark it"] if hint := work.open_hint(solver, attempt):
            return work.marked(solver, attempt, hint.marks)
        case ["rules"]:
            return replace(work.closed(attempt), beside="rules")
        case ["close beside"]:
            return work.closed(attempt)
        case ["accuse"]:
            return replace(
                work.closed(attempt), beside="accusing", picked=_marked_answer(solver, attempt)
            )
        case ["pick", place]:
            kind = deck.cards[int(place)].kind
            others = (n for n, c in enumerate(deck.cards) if n in attempt.picked and c.kind != kind)
            return replace(attempt, picked=tuple(sorted([*others, int(place)])))
        case ["check"]:
            places = work.places_of(solver, work.triple_at(solver, attempt.picked))
            return work.accusing(attempt, places, work.places_of(solver, solver.solution))
    return attempt


def _marked_answer(solver: Solver, attempt: Attempt) -> tuple[int, ...]:
    """In each kind, the one card ticked for the envelope, or not crossed, or else last accused."""
    cell, deck = pencilled(solver.notes, work.marks_on(solver, attempt.sheet)), solver.notes.deck
    picked = []
    for kind in deck.kinds:
        symbols = {card: cell(card, ENVELOPE).symbol for card in kind}
        cards = [c for c in kind if symbols[c] == "✓"] or [c for c in kind if symbols[c] != "✕"]
        places = [deck.cards.index(card) for card in cards]
        picked += [place for place in places if not places[1:] or place in attempt.accused]
    return tuple(picked)


def solving_picture(
    solver: Solver,
    attempt: Attempt,
    top: Picture,
    title: str,
    onward: list[Button],
    *,
    hints: bool = True,
    over: Picture | None = None,
    name: str = "puzzle",
) -> Box:
    """A puzzle under a `top` line. Once it has ended, the `onward` buttons replace the others.

    A picture with another `name` is another screen, which starts at its top.
    """
    notes, attempt = solver.notes, work.fitted(solver, attempt)
    if not hints and attempt.beside == "hint":
        attempt = work.closed(attempt)
    hint, side = work.open_hint(solver, attempt), beside(solver, attempt, hints)
    lit = () if hint is None else hint.marks if attempt.stage >= STAGES else hint.cells
    grid = puzzle_sheet(notes, work.marks_on(solver, attempt.sheet), lit, not attempt.ending)
    extras = (tag("button.link", label, data_do=do) for label, do in _LINKS.items())
    count = tag("div.caption", counted(len(notes.entries), "clue"))
    heading = tag("h2", title), tag("p", wording.task(notes))
    buttons = onward if attempt.ending else _buttons(attempt, hints, hint)
    return box(
        f"{name} solving",
        top,
        panel("task", heading, setting(notes)),
        panel("helps", None if attempt.ending else extras),
        panel("clue-pane", count, clue_list(notes, side.cited), tabindex="0"),
        panel("marking", grid),
        box(
            "help",
            panel("said", side.content, role="status", aria_live="polite", tabindex="0"),
            box("actions", *buttons),
        ),
        over,
        ended=attempt.ending,
        stacked=len(columns(notes)) > _COLUMNS_BESIDE_CLUES or max(map(len, notes.deck.cards)) > 14,
    )


def _buttons(attempt: Attempt, hints: bool, hint: Hint | None) -> list[Button]:
    if attempt.beside == "accusing":
        check = Button("Check", "check" if len(attempt.picked) == 3 else None, "primary")
        return [Button("Back", "close beside"), check]
    stage = attempt.stage if hint else 0
    if hint and stage >= STAGES:
        label, do = "Mark it" if all(hint.marks.values()) else "Rub it out", "mark it"
    else:
        label, do = _HINT_LABELS[stage], f"hint:{stage}"
    return [
        Button("Undo", "undo" if attempt.undo else None, "repeatable"),
        *[Button(label, do, "repeatable", "hint")] * hints,
        Button("Accuse…", "accuse", "primary"),
    ]
