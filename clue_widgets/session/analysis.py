"""A finished game, looked at again with perfect logic."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ..deduce import ENVELOPE, Notes, Proof
from ..deduce.notation.header import PRONOUNS
from ..model.actions import Accuse, Suggest
from ..model.cards import Card, Triple, spellings
from ..model.errors import ClueError
from ..model.names import ByName, look_up, quoted
from ..model.options import deck_of
from ..model.view import View
from .history import GameRecord, Timeline

Marks = Mapping[tuple[str, str], str | bool]


class Insight(NamedTuple):
    """The first turn after which a player could have named the envelope, with each card's proof."""

    turn: int
    proofs: tuple[Proof, ...]


class Comparison(NamedTuple):
    """A suggestion beside the best one that was open at the time, in expected bits."""

    turn: int
    cards: Triple
    bits: float
    best: Triple
    best_bits: float
    solved: bool
    """Whether the player could already have named the envelope."""


class Miss(NamedTuple):
    """A cell that was certain from `turn` on, but that the sheet left open or marked wrongly."""

    card: Card
    holder: str
    verdict: bool
    turn: int
    wrong: bool


class Analysis:
    """What each player knew, and how well `player` asked and deduced.

    A player's evidence stops just before they accuse, or else just before the game ends.
    """

    def __init__(self, record: GameRecord, player: str, marks: Marks | None = None) -> None:
        self.players = record.setup.players
        self.player = player
        self.envelope = record.setup.envelope
        self._played = record.played
        self._timeline = Timeline(record)
        self.deck = deck_of(record.setup.rules)
        self._spellings = spellings(self.players, self.deck)
        self.marks = None if marks is None else _checked_marks(marks, self.notes(player))
        """The sheet that `player` kept, if any: True or False for each cell marked yes or no."""

    @cached_property
    def _last_views(self) -> dict[str, View]:
        tables = self._timeline.tables
        accused = {
            tables[moment].to_act: moment
            for moment, each in enumerate(self._played)
            if isinstance(each.action, Accuse)
        }
        last = len(self._played) - (tables[-1].to_act is None)
        return {p: self._timeline.view(accused.get(p, last), p) for p in self.players}

    def notes(self, player: str, turn: int | None = None) -> Notes:
        """A player's evidence after a turn, or all of it."""
        player = look_up(player, self._spellings, "player")
        view = self._last_views[player]
        if turn is not None and turn < view.turn:
            view = self._timeline.view(self._timeline.after_turn(turn), player)
        return view.notes

    def _turning_points(self, player: str) -> list[int]:
        return sorted({0, *(entry.turn for entry in self.notes(player).entries)})

    @cached_property
    def bits(self) -> Mapping[str, list[float]]:
        """Each player's uncertainty about the envelope: at the deal, then after each turn."""
        curves: dict[str, list[float]] = {}
        for player, view in self._last_views.items():
            points, curve = set(self._turning_points(player)), [1.0]
            for turn in range(view.turn + 1):
                fresh = turn in points and curve[-1] > 0
                curve.append(self.notes(player, turn).odds().entropy if fresh else curve[-1])
            curves[player] = curve[1:]
        return ByName(curves.items(), self._spellings, "player")

    @cached_property
    def insights(self) -> Mapping[str, Insight | None]:
        """When each player could first have known the answer. None if they never could."""

        def first(player: str) -> Insight | None:
            if 0 not in self.bits[player]:
                return None
            turn = self.bits[player].index(0)
            return Insight(turn, tuple(map(self.notes(player, turn).why, self.envelope)))

        return ByName(((p, first(p)) for p in self.players), self._spellings, "player")

    @cached_property
    def suggestions(self) -> list[Comparison]:
        """Each of `player`'s suggestions, valued for a refuter who picks a card at random."""
        return [comparison for comparison, _ in self._valued]

    @property
    def estimated(self) -> list[Comparison]:
        """Those of `suggestions` whose bits are estimates."""
        return [comparison for comparison, exact in self._valued if not exact]

    @cached_property
    def _valued(self) -> list[tuple[Comparison, bool]]:
        found = []
        for moment, each in enumerate(self._played):
            if (
                isinstance(each.action, Suggest)
                and self._timeline.tables[moment].to_act == self.player
            ):
                view, action = self._timeline.view(moment, self.player), each.action
                cards = view.deck.triple(action.suspect, action.weapon, action.room)
                advice = view.notes.advise(view.room)
                mine = next(question for question in advice if question.cards == cards)
                best = mine if mine.bits > advice[0].bits - 1e-9 else advice[0]
                solved = view.notes.facts().solution is not None
                comparison = Comparison(view.turn, cards, mine.bits, best.cards, best.bits, solved)
                found.append((comparison, advice.exact))
        return found

    @cached_property
    def misses(self) -> list[Miss]:
        """What `player` could have marked but did not, weightiest first.

        With no marks given, that is every deduction beyond the cards that they saw.
        """
        seen, marks = self._last_views[self.player].seen, self.marks or {}
        since: dict[tuple[Card, str], Miss] = {}
        for turn in self._turning_points(self.player):
            for (card, holder), verdict in self.notes(self.player, turn).facts().items():
                mark = marks.get((card, holder))
                if card not in seen and holder != self.player and mark is not verdict:
                    miss = Miss(card, holder, verdict, turn, mark is not None)
                    since.setdefault((card, holder), miss)
        return sorted(
            since.values(), key=lambda m: (not m.wrong, not m.verdict, m.holder != ENVELOPE, m.turn)
        )


def _checked_marks(marks: Marks, notes: Notes) -> dict[tuple[Card, str], bool]:
    meanings = {"yes": True, "no": False, True: True, False: False}
    items = marks.items() if isinstance(marks, Mapping) else [(marks, None)]
    checked, holders = (
        {},
        dict.fromkeys(PRONOUNS, notes.me or "") | spellings(notes.holders, notes.deck),
    )
    for cell, mark in items:
        if not (isinstance(cell, tuple) and len(cell) == 2 and mark in (*meanings, "maybe")):
            raise ClueError(f'Give marks as {{("Rope", "Green"): "no"}}, not {quoted(marks)}.')
        if mark in meanings:
            checked[notes.deck.card(cell[0]), look_up(cell[1], holders, "player")] = meanings[mark]
    return checked
