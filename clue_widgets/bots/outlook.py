"""The arithmetic behind the sleuth: what each question and each place is worth, in turns."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, product
from math import exp, log, prod

import numpy as np

from ..deduce import Odds
from ..model.board import Board, Place
from ..model.cards import Card, Triple
from ..model.events import Suggested
from ..model.memo import recent
from ..model.options import Rules
from ..model.plan import CENTRE
from ..model.table import asked_after
from ..model.view import FACE_DOWN, View, unsearched
from .lookahead import chances_of_winning
from .planning import Array, planner
from .questions import estimate
from .reading import Reading
from .tour import Tour

TURNS_PER_BIT = 0.4
TURNS_PER_RISK = 2.5
"""What it is worth to raise the logarithm of my chance of getting another turn by 1."""
_MOST_PULLS = 2
"""A rival named in one room this often is left to go, or sleuths could hold each other for ever."""
_DECISIVE = 1000.0
_IDLING = 1.0
"""The cost of staying where I cannot suggest: a turn."""
_LONG_SHOT = 0.1
"""A room with less than this share of the likeliest room's chance is not worth a trip."""
_WORTH_TRYING, _SHORTLIST = 0.05, 24
"""Once an envelope has this chance, so many questions are tried out. Before, bits serve as well."""


class _Belief:
    """All that follows from one seat's odds. It lasts until they change."""

    def __init__(
        self,
        odds: Odds | Reading,
        asked: tuple[str, ...],
        board: Board | None,
        rules: Rules,
        to_search: tuple[Card, ...],
    ) -> None:
        self.likeliest = odds.solutions[0]
        self.bits, self.settles = estimate(odds, asked)
        self._rooms = {room: float(odds.probability(room)) for room in odds.notes.deck.rooms}
        self._board, self._rules, self.to_search = board, rules, to_search
        self.odds = odds

    def _may_be_shown(self, room: Card) -> bool:
        return any(self.odds.probability(room, player) for player in self.odds.notes.players)

    @cached_property
    def tour(self) -> Tour:
        assert self._board
        least = _LONG_SHOT * max(self._rooms.values())
        in_doubt = {room: chance for room, chance in self._rooms.items() if chance > least}
        if self.to_search:
            in_doubt = {room: p for room, p in in_doubt.items() if self._may_be_shown(room)}
        best = self.bits.max((0, 1))
        telling = [r for r, bits in zip(self._rooms, best, strict=True) if bits >= best.max() / 2]
        return Tour(self._board, self._rules, in_doubt, telling, self.to_search)


_belief = recent(1)(_Belief)


class Outlook:
    """How things stand for one seat, given its odds and the rivals who are threats."""

    def __init__(self, view: View, odds: Odds | Reading, threats: Mapping[str, float]) -> None:
        assert view.seat
        self._view, self._threats = view, threats
        revealed = view.out if view.rules.reveal_wrong_accuser else ()
        self._asked = asked_after(view.seat, view.players, revealed)
        table = self._asked, view.board, view.rules, tuple(map(view.deck.card, unsearched(view)))
        self._belief = _belief(odds, *table)
        self.likeliest: Triple = self._belief.likeliest.cards
        self.chance = float(self._belief.likeliest.chance)
        """The chance that `likeliest` is the envelope."""
        self.safety = exp(sum(self._log_safety(rival) for rival in threats))
        """The chance that no rival wins before my next turn."""

    @property
    def guesses(self) -> float:
        """About how many envelopes would be left if I knew every hand, and no card face down."""
        chance, kinds = self._belief.odds.probability, self._view.deck.kinds
        return prod(1 + sum(float(chance(card, FACE_DOWN)) for card in kind) for kind in kinds)

    def _log_safety(self, rival: str, pulled_to: Place | None = None) -> float:
        board = None if self._view.rules.accuse_anywhere else self._view.board
        place = pulled_to or self._view.tokens.get(rival)
        arrives = planner(board).chance_of_centre[place] if board and place else 1.0
        return log(max(1 - self._threats[rival] * arrives, 1e-9))

    def _questions(self, searching: bool) -> Array:
        """The worth of each suggestion, by suspect, weapon and room."""
        view, belief = self._view, self._belief
        worth = TURNS_PER_BIT * belief.bits
        if view.board:
            if searching:
                # A card face down is seen whatever the answer.
                searched = [room in belief.to_search for room in view.deck.rooms]
                saved = [belief.tour.saved_by(room) for room in view.deck.rooms]
                worth += np.maximum(belief.settles, searched) * saved
            for rival in self._threats:
                worth[view.deck.suspects.index(rival)] += TURNS_PER_RISK * self._pulling(rival)
        return worth

    def _pulling(self, rival: str) -> Array:
        """By room, what pulling a rival there adds to the logarithm of my safety."""
        rooms = self._view.deck.rooms
        gain = np.array([self._log_safety(rival, room) for room in rooms]) - self._log_safety(rival)
        asked = (event.cards for event in self._view.events if isinstance(event, Suggested))
        pulls = Counter(cards.room for cards in asked if cards.suspect == rival)
        most = [np.inf if pulls[room] < _MOST_PULLS else 0 for room in rooms]
        return np.asarray(np.minimum(gain, most))

    def best_questions(self, rooms: Sequence[Card]) -> list[Triple]:
        """The suggestions about these rooms that are worth most."""
        view, deck, odds = self._view, self._view.deck, self._belief.odds
        worth = self._questions(True)[:, :, [deck.rooms.index(room) for room in rooms]].ravel()
        questions = [Triple(*cards) for cards in product(deck.suspects, deck.weapons, rooms)]
        if isinstance(odds, Reading) and self.chance >= _WORTH_TRYING and not view.board:
            ranked = np.argsort(-worth.round(9), kind="stable")
            questions = [questions[number] for number in ranked[:_SHORTLIST]]
            # If accusing has to wait for my next turn, it is no safer than playing on.
            safety = self.safety if view.rules.accuse_anywhere else 1
            worth = chances_of_winning(odds, questions, self._asked, safety)
        return list(compress(questions, worth >= worth.max() - 1e-9))

    def places(self, searching: bool, accusing: bool) -> tuple[dict[Place, float], float]:
        """The worth of ending this move in each place, and of staying put.

        If not `searching`, I am on my way to the centre. If `accusing`, I would accuse there now.
        """
        view = self._view
        assert view.board and view.place
        plan = planner(view.board)
        turns = self._belief.tour.turns if searching else plan.turns_to(CENTRE)
        worth = dict(zip(plan.index, (-turns).tolist(), strict=True))
        if not view.rules.accuse_anywhere:
            worth[CENTRE] = _DECISIVE if accusing else -_DECISIVE
        idle = worth[view.place] - _IDLING
        for room, best in zip(view.deck.rooms, self._questions(searching).max((0, 1)), strict=True):
            worth[room] += float(best)
        return worth, worth[view.place] if view.may_stay_and_suggest else idle

    def next_stop(self, place: Place) -> Card:
        """The room that the search makes for from a place."""
        return self._belief.tour.next_stop(place)
