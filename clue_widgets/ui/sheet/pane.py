"""The clue sheet as a widget."""

from collections.abc import Callable, Collection, Iterable

import ipywidgets as widgets

from ...deduce import ENVELOPE, OverBudget, percent
from ...model.cards import Card
from ...model.errors import ClueError
from ...render.markup import Content, Html, tag
from ...render.odds import fitting_deals, proof_steps
from ...render.sheet import Spot, sheet
from ..note import Note
from ..parts import Kit
from .guesses import (
    Guess,
    calibration,
    comparison,
    fingerprint,
    guess_form,
    naive_chance,
    read_guess,
)
from .levels import LEVELS, Filling, Knowledge, fill, odds_of
from .pad import Pad


class SheetPane:
    """One seat's sheet at the level that the player picks. A cell explains itself in the note."""

    def __init__(
        self,
        kit: Kit,
        note: Note,
        on_change: Callable[[], object],
        on_cite: Callable[[], object],
        levels: Iterable[str] = LEVELS,
    ) -> None:
        self.pad = Pad()
        self.cited: Collection[int] = ()
        """The turns that the open explanation rests on."""
        self._note = note
        self._on_change = on_change
        self._on_cite = on_cite
        self._known: Knowledge | None = None
        self._before: Knowledge | None = None
        self._caveat: Html | None = None
        self._selected: tuple[Card, str] | None = None
        self._explained: object = None
        options = [(LEVELS[level], level) for level in levels]
        self.level = kit.field(widgets.Dropdown, "Sheet", self._level_changed, options=options)
        self._table = kit.panel("grid", self._on_cell)
        self._footer = kit.panel("aside", self._select)
        self.widget = kit.box("notebook", self.level, self._table, self._footer)

    def show(
        self, known: Knowledge, before: Knowledge | None = None, caveat: Html | None = None
    ) -> None:
        """Draw a seat's sheet, with the cells that differ from `before` highlighted.

        A `caveat` goes with the table, its summary and each explanation.
        """
        other_seat = self._known and self._known.seat != known.seat
        self._known, self._before, self._caveat = known, before, caveat
        if other_seat and self._selected:
            self._note.close()
        self._draw()

    def forget(self) -> None:
        """Drop the last game's view, before another game's pad is put in."""
        self._known = self._before = None

    def _draw(self) -> None:
        if not (known := self._known):
            return
        if self.level.value == "predict" and self.pad.guesses:
            facts, card = known.notes.facts(), known.deck.card
            self.pad.settle(
                lambda g: facts.get((card(g.card), g.holder)) if g.seat == known.seat else None
            )
        holders, filling = (*known.players, ENVELOPE), self._filling(known)
        changed: list[Spot] = []
        if self._before:
            old = self._filling(self._before).cell
            spots = ((card, holder) for card in known.deck.cards for holder in holders)
            changed = [spot for spot in spots if old(*spot) != filling.cell(*spot)]
        self._table.show(
            self._caveat,
            sheet(
                known.deck,
                holders,
                filling.cell,
                filling.crossed,
                clickable=True,
                selected=self._selected,
                changed=changed,
            ),
        )
        self._footer.show(self._caveat, filling.footer)
        if self._selected and self._explained != (known.notes, self._selected):
            self._explain()

    def _filling(self, known: Knowledge) -> Filling:
        try:
            return fill(self.level.value, known, self.pad)
        except ClueError as error:
            simpler = fill("logic" if isinstance(error, OverBudget) else "hand", known, self.pad)
            return simpler._replace(footer=(tag("p.refusal", str(error)), simpler.footer))

    def _level_changed(self) -> None:
        if self._selected:
            self._note.close()
        self._draw()
        self._on_change()

    def _spot(self, value: str) -> tuple[Card, str]:
        assert self._known
        row, column = map(int, value.split(","))
        return self._known.deck.cards[row], (*self._known.players, ENVELOPE)[column]

    def _on_cell(self, value: str) -> None:
        assert self._known
        if not self._filling(self._known).pencil:
            self._select(value)
            return
        self.pad.cycle(self._known.seat, self._spot(value))
        self._draw()
        self._on_change()

    def _select(self, value: str) -> None:
        self._selected = self._spot(value)
        self._draw()

    def _deselect(self) -> None:
        self._selected, self._explained, self.cited = None, None, ()
        self._draw()
        self._on_cite()

    def _explain(self, problem: str = "") -> None:
        assert self._known and self._selected
        notes, (card, holder) = self._known.notes, self._selected
        self._explained = (notes, self._selected)
        proof = notes.why(card, holder)
        title, self.cited = proof.claim, proof.turns
        steps, deals = proof_steps(proof), fitting_deals(proof)
        content: Content = (steps, deals)
        level = self.level.value if proof.verdict is None and proof.chance else None
        if level == "predict" and (guess := self._guess()):
            beside = comparison(guess, naive_chance(notes, card, holder)[1])
            content = (beside, steps, calibration(self.pad.guesses_of(guess.seat)), deals)
        elif level == "predict":
            where = "in the envelope" if holder == ENVELOPE else f"in {holder}’s hand"
            title, content = f"How likely is {card.phrase} to be {where}?", guess_form(problem)
            self.cited = ()
        elif level == "weighted":
            chance = percent(odds_of(notes, True).probability(card, holder))
            title = f"With refuters who pick at random, this cell is at {chance}."
            content = (tag("p", f"By plain counting: {proof.claim}"), content)
        self._note.open(
            title, (self._caveat, content), on_click=self._commit, on_close=self._deselect
        )
        self._on_cite()

    def _guess(self) -> Guess | None:
        assert self._known and self._selected
        key = (fingerprint(self._known.notes), *self._selected)
        made = self.pad.guesses_of(self._known.seat)
        return next((g for g in made if (g.evidence, g.card, g.holder) == key), None)

    def _commit(self, submitted: str) -> None:
        if not (self._known and self._selected) or self._guess():
            return
        notes, (card, holder) = self._known.notes, self._selected
        try:
            chance = read_guess(submitted)
        except ClueError as error:
            self._explain(str(error))
            return
        exact = float(odds_of(notes).probability(card, holder))
        naive = float(naive_chance(notes, card, holder)[0])
        seat, evidence = self._known.seat, fingerprint(notes)
        self.pad.guesses.append(Guess(seat, evidence, str(card), holder, chance, exact, naive))
        self._explained = None
        self._draw()
        self._on_change()
