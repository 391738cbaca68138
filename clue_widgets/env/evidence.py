"""The parts of an observation that say what a seat knows about the cards."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..model import events
from ..model.errors import NotesError
from ..model.view import ENVELOPE, FACE_UP, View
from .encoding import SHOWINGS, Parts
from .rows import holder_rows

_MOST_TIMES = 10
"""The count that is written as 1, as are all greater ones."""

_Mention = tuple[int, Sequence[int]]
"""The row of a player who asked, passed or showed, and the columns of the cards suggested."""


def write_evidence(view: View, parts: Parts) -> None:
    """What the seat has seen and heard, and what follows from it for certain."""
    sheet = _Sheet(view, parts)
    sheet.write_seen()
    showings = sheet.write_events()
    try:
        sheet.write_deductions()
    except NotesError:  # Notes cannot hold this deck.
        sheet.cross_off()
    sheet.write_unexplained(showings)


class _Sheet:
    def __init__(self, view: View, parts: Parts) -> None:
        self._view, self._parts = view, parts
        self._row = holder_rows(view)
        self._column: dict[str, int] = {card: at for at, card in enumerate(view.deck.cards)}

    def write_seen(self) -> None:
        view, parts = self._view, self._parts
        for card, holder in view.seen.items():
            cells = parts["face_up"] if holder == FACE_UP else parts["seen"][self._row[holder]]
            cells[self._column[card]] = 1
        parts["seen"][self._row[ENVELOPE], self._columns(view.envelope or ())] = 1

    def write_events(self) -> list[_Mention]:
        """Returns the showings that the seat did not see, oldest first."""
        me, row, parts = self._view.seat, self._row, self._parts
        suggested: list[int] = []
        asked: list[_Mention] = []
        passed: list[_Mention] = []
        unseen: list[_Mention] = []
        for event in self._view.events:
            if type(event) is events.Suggested:
                suggested = self._columns(event.cards)
                asked.append((row[event.player], suggested))
            elif type(event) is events.Passed:
                passed.append((row[event.player], suggested))
            elif type(event) is events.Showed and event.occasion == "suggestion":
                unseen.append((row[event.player], suggested))
            elif type(event) is events.ShowedCard and event.player == me:
                parts["shown"][row[event.to], self._column[event.card]] = 1
            elif type(event) is events.Called and event.holder == me:
                parts["shown"][1:, self._column[event.card]] = 1
            elif type(event) is events.Revealed and event.player == me:
                parts["shown"][1:, self._columns(event.hand)] = 1
            elif type(event) is events.Accused:
                parts["accused"][row[event.player], self._columns(event.cards)] = 1
        self._count("asked", asked, _MOST_TIMES)
        self._count("passed", passed, 1)
        self._count("answered", unseen, _MOST_TIMES)
        return unseen

    def write_deductions(self) -> None:
        notes = self._view.notes
        facts = notes.facts()
        for holder, in_notes in zip(self._view.holders, notes.holders, strict=True):
            row = self._row[holder]
            self._parts["possible"][row, self._columns(facts.possible(in_notes))] = 1
            self._parts["certain"][row, self._columns(facts.held(in_notes))] = 1

    def cross_off(self) -> None:
        """Rule out what was seen elsewhere or passed on. A card with one holder left is theirs."""
        parts = self._parts
        seen, possible = parts["seen"], parts["possible"]
        possible[1:] = 1 - seen.max(axis=0) - parts["face_up"]
        possible[: len(parts["passed"])] *= 1 - parts["passed"]
        possible += seen
        parts["certain"][:] = possible * (possible.sum(axis=0) == 1)

    def write_unexplained(self, showings: Sequence[_Mention]) -> None:
        """For each player, the latest showings that none of their certain cards accounts for."""
        possible, certain = self._parts["possible"].tolist(), self._parts["certain"].tolist()
        kept: dict[int, list[list[int]]] = {}
        for row, suggested in reversed(showings):
            if not any(certain[row][column] for column in suggested):
                candidates = [column for column in suggested if possible[row][column]]
                own = kept.setdefault(row, [])
                if len(own) < SHOWINGS and candidates not in own:
                    self._parts["unexplained"][row, len(own), candidates] = 1
                    own.append(candidates)

    def _count(self, name: str, mentions: Iterable[_Mention], most: int) -> None:
        part = self._parts[name]
        width = part.shape[1]
        cells = [row * width + column for row, columns in mentions for column in columns]
        times = np.bincount(np.array(cells, int), minlength=part.size).reshape(part.shape)
        part[:] = np.minimum(times, most) / most

    def _columns(self, cards: Iterable[str]) -> list[int]:
        return [self._column[card] for card in cards]
