"""One person's work on one puzzle, as a value."""

from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..model.cards import Triple
from ..model.errors import ClueError
from ..render.sheet import Spot
from .hints import STAGES, Hint, Marks, is_printed, next_hint
from .solver import Solver

_SIGNS = {" ": "", "x": "no", "v": "yes", "?": "maybe"}
_LETTERS = {sign: letter for letter, sign in _SIGNS.items()}
_UNDO_STEPS, _MOST_CELLS = 200, 36 * 12

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
_Sheet: TypeAlias = Annotated[str, Meta(pattern=r"\A[ xv?]*\Z", max_length=_MOST_CELLS)]
_Change: TypeAlias = tuple[tuple[Annotated[int, Meta(ge=0, lt=_MOST_CELLS)], _Sheet], ...]


class Attempt(Struct, frozen=True, omit_defaults=True):
    """Links and classes store it, so a field keeps its name and its default."""

    sheet: _Sheet = ""
    """A letter for each cell, row by row."""
    undo: tuple[_Change, ...] = ()
    """For each change, its cells with the letters that they had."""
    beside: Literal["", "hint", "accusing", "wrong", "rules", "report"] = ""
    """What is open beside the sheet."""
    hinted: _Sheet = ""
    """The sheet that the open hint starts from."""
    stage: _Count = 0
    hints: _Count = 0
    picked: tuple[_Count, ...] = ()
    accused: tuple[_Count, ...] = ()
    """The last accusation. Like `picked`, it holds places in the deck."""
    wrong: _Count = 0
    ending: Literal["", "solved", "given up"] = ""


def marks_on(solver: Solver, sheet: str) -> Marks:
    """The marks that a sheet's letters stand for."""
    cells = zip(_spots(solver), sheet, strict=False)
    return {at: _SIGNS[n] for at, n in cells if n != " " and not is_printed(solver.notes, *at)}


def marked(solver: Solver, attempt: Attempt, marks: Marks) -> Attempt:
    """With these marks made, as one change. A hint closes once its own marks are made."""
    spots, old = _spots(solver), attempt.sheet.ljust(_MOST_CELLS)
    wanted = {spots.index(at): _LETTERS[sign] for at, sign in marks.items()}
    change = tuple((place, letter) for place, letter in wanted.items() if old[place] != letter)
    if change:
        undo = (*attempt.undo, tuple((place, old[place]) for place, _ in change))[-_UNDO_STEPS:]
        attempt = replace(attempt, sheet=_changed(attempt.sheet, change), undo=undo)
    hint, now = open_hint(solver, attempt), marks_on(solver, attempt.sheet)
    is_done = hint and all(now.get(at, "") == sign for at, sign in hint.marks.items())
    return closed(attempt) if is_done else attempt


def undone(attempt: Attempt) -> Attempt:
    """Without the last change to the sheet."""
    sheet = _changed(attempt.sheet, attempt.undo[-1])
    return replace(attempt, sheet=sheet, undo=attempt.undo[:-1])


def closed(attempt: Attempt) -> Attempt:
    """With nothing open beside the sheet."""
    return replace(attempt, beside="", hinted="", stage=0, picked=())


def hinted(solver: Solver, attempt: Attempt) -> Attempt:
    """With the open hint one stage further or, if the marks have left it behind, with a new one."""
    shown, due = open_hint(solver, attempt), _hint(solver, attempt.sheet)
    if shown and due and (shown.where, shown.rule) == (due.where, due.rule):
        return replace(attempt, hinted=attempt.sheet, stage=min(attempt.stage + 1, STAGES))
    hints = attempt.hints + bool(due)
    return replace(closed(attempt), beside="hint", hinted=attempt.sheet, stage=1, hints=hints)


def open_hint(solver: Solver, attempt: Attempt) -> Hint | None:
    """The hint on show. There is none for a sheet that has the answer."""
    return _hint(solver, attempt.hinted) if attempt.beside == "hint" else None


def accusing(attempt: Attempt, places: tuple[int, ...], solution: tuple[int, ...]) -> Attempt:
    """After an accusation. To repeat the last one counts for nothing."""
    if places == solution:
        return replace(closed(attempt), accused=places, ending="solved")
    wrong = attempt.wrong + (places != attempt.accused)
    return replace(closed(attempt), beside="wrong", accused=places, wrong=wrong)


def fitted(solver: Solver, attempt: Attempt) -> Attempt:
    """Without an accusation that no click could have made, as in an edited link."""
    with suppress(ClueError):
        if attempt.beside != "wrong" or triple_at(solver, attempt.accused) != solver.solution:
            return attempt
    return closed(attempt)


def places_of(solver: Solver, cards: Triple) -> tuple[int, ...]:
    """Where these cards stand in the deck."""
    return tuple(map(solver.notes.deck.cards.index, cards))


def triple_at(solver: Solver, places: tuple[int, ...]) -> Triple:
    """The cards at these places, or a ClueError if they are not one of each kind."""
    deck = solver.notes.deck
    return deck.triple(*(card for place, card in enumerate(deck.cards) if place in places))


@lru_cache(maxsize=1024)
def _hint(solver: Solver, sheet: str) -> Hint | None:
    return next_hint(solver, marks_on(solver, sheet))


def _spots(solver: Solver) -> list[Spot]:
    return list(product(map(str, solver.notes.deck.cards), solver.notes.holders))


def _changed(sheet: str, change: _Change) -> str:
    letters = list(sheet.ljust(_MOST_CELLS))
    for place, letter in change:
        letters[place] = letter[:1] or " "
    return "".join(letters).rstrip()
