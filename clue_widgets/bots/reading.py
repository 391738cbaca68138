"""What rivals give away by the way they play. None of it is certain, since anyone may bluff."""

from collections import Counter
from collections.abc import Collection
from itertools import product
from math import prod
from statistics import fmean
from typing import TypeAlias

from ..deduce import Notes
from ..model import events
from ..model.cards import Card
from ..model.memo import recent
from ..model.plan import CENTRE
from ..model.view import FACE_DOWN, View, unsearched
from .travel import distances

Hunches: TypeAlias = dict[tuple[Card, str], float]
"""For a card and a player, a factor on the weight of each deal that gives them that card."""

# Kinds of player: how readily they name a card of their own, and how common the kind is.
_STYLES = {0.02: 0.8, 0.35: 0.14, 1.5: 0.06}
# How each act changes the odds that the rival holds the room,
_ENTERED, _STAYED, _LEFT_WITHOUT_ASKING = 0.2, 0.03, 4.0
# and that each player who last answered them about a card holds it.
_LEFT_AFTER_ANSWER, _ASKED_AGAIN = 8.0, 0.4
# The most that naming a card takes off its odds of being one that the rival found face down.
_SHUNNED = 0.9
# The chance that a rival knows the answer after each sign of it.
_UNREFUTED, _MAKING_FOR_CENTRE = 0.7, 0.5
# How many suggestions a player needs: one for this many cards, and fewer if everyone shows.
_CARDS_PER_SUGGESTION, _WHEN_ALL_SHOW = 4.2, 0.7


class _Rival:
    """One rival's play so far."""

    def __init__(self, name: str, view: View, notes: Notes, hand_size: int) -> None:
        self.name = name
        self._chances = _sober_chances(notes)
        self._share = min(0.9, 1.3 * hand_size / len(view.deck))
        """About how many of the cards worth naming are their own."""
        self.named: dict[Card, None] = {}
        self.feints = 0
        """How often they chose to name a card that I know they had seen."""
        self.signs: Hunches = {}
        self.searched_before: dict[Card, int] = {}
        """For each card that they chose to name: how many cards face down they had seen by then,
        of those that I have not."""
        self._seen = set(view.face_up)
        self._searched = 0
        self._to_search = set(view.face_down_rooms)
        self._on_errand = bool(self._to_search)
        """Whether cards face down explain where they go, which then says nothing of a room."""
        self._answered_by: dict[Card, Collection[str]] = {}
        self._asked_in: set[Card] = set()

    def leaves(self, room: Card) -> None:
        self._on_errand = bool(self._to_search)
        if room in self._seen or self._on_errand:
            return
        if room in self._answered_by:
            for refuter in self._answered_by[room]:
                self.signs[room, refuter] = _LEFT_AFTER_ANSWER
        elif room not in self._asked_in:
            self.signs.setdefault((room, self.name), _LEFT_WITHOUT_ASKING)

    def suggests(self, suspect: Card, weapon: Card, room: Card, stayed: bool) -> None:
        chosen = (suspect, weapon, room) if stayed else (suspect, weapon)
        self.named |= dict.fromkeys(chosen)
        if self._searched:
            self.searched_before |= dict.fromkeys(chosen, self._searched)
        self.feints += len(self._seen.intersection(chosen))
        self._asked_in.add(room)
        if stayed or not self._on_errand:
            before = self.signs.get((room, self.name), 1.0)
            sign = _STAYED if stayed else _ENTERED
            self.signs[room, self.name] = min(before, sign) if before <= 1 else 1.0
        for card in chosen:
            for refuter in self._answered_by.pop(card, ()):
                self.signs[card, refuter] = _ASKED_AGAIN

    def sees(self, card: Card) -> None:
        self._seen.add(card)

    def searches(self, room: str, card: Card | None) -> None:
        """They look at a card face down: this `card`, if I have seen it too."""
        self._to_search.discard(room)
        if card:
            self.sees(card)
        else:
            self._searched += 1

    def is_answered(self, cards: Collection[Card], refuters: Collection[str]) -> None:
        self._answered_by |= dict.fromkeys(cards, refuters)

    def readiness_to_bluff(self, apart_from: Card | None = None) -> float:
        """By Bayes' rule over the kinds of player, from the cards that they chose to name."""
        share = self._share
        holds = [self._chances[card, self.name] for card in self.named if card != apart_from]
        belief = {
            style: prior
            * min(style, 1) ** min(self.feints, 20)
            * prod((1 - held + style * held) / (1 - share + style * share) for held in holds)
            for style, prior in _STYLES.items()
        }
        return sum(style * weight for style, weight in belief.items()) / sum(belief.values())


def hunches(view: View) -> Hunches:
    """Weights for `Notes.odds`, from what rivals named and where they went.

    People seldom ask about their own cards, stay in a room until it is ruled out, and stop naming
    a card once they have been shown it or have found it face down. The more a rival seems to
    bluff, the less this counts.
    """
    found: Hunches = {}
    for rival in _rivals(view):
        trust = 1 - min(rival.readiness_to_bluff(), 1)
        # A card is weighed by what the others say about the rival, or it would count twice.
        own = (
            ((card, rival.name), rival.readiness_to_bluff(apart_from=card))
            for card in rival.named
            if card.kind != "room"
        )
        for cell, factor in (*own, *((cell, sign**trust) for cell, sign in rival.signs.items())):
            found[cell] = found.get(cell, 1.0) * factor
        for card, searched in rival.searched_before.items():
            # If it lies face down, this is the chance that they had seen it.
            seen = searched / len(unsearched(view))
            found[card, FACE_DOWN] = found.get((card, FACE_DOWN), 1.0) * (
                1 - _SHUNNED * trust * seen
            )
    return found


def distrust(view: View) -> float:
    """How much the table seems to bluff, from 0 to 1."""
    return fmean(min(rival.readiness_to_bluff(), 1) for rival in _rivals(view))


@recent(1)
def _sober_chances(notes: Notes) -> dict[tuple[Card, str], float]:
    """Who holds what, before any hunch."""
    odds = notes.odds("random")
    return {
        cell: float(odds.probability(*cell)) for cell in product(notes.deck.cards, notes.players)
    }


def _rivals(view: View) -> list[_Rival]:
    notes, sizes = view.notes, view.hand_sizes.items()
    rivals = {name: _Rival(name, view, notes, size) for name, size in sizes if name != view.seat}
    found = {event.room: event.card for event in view.events if type(event) is events.Found}
    stayed = False
    asked: Collection[Card] = ()
    refuters: tuple[str, ...] = ()
    for event in view.events:
        rival = rivals.get(event.player)
        if type(event) is events.Stayed:
            stayed = True
        elif type(event) is events.Moved:
            stayed = False
            if rival and isinstance(event.origin, str) and event.origin != CENTRE:
                rival.leaves(view.deck.card(event.origin))
        elif type(event) is events.Suggested:
            asked, refuters = event.cards, ()
            if rival:
                # With no board, every room is chosen as freely as one that is stayed in.
                rival.suggests(*event.cards, stayed=stayed or not view.board)
        elif type(event) is events.ShowedCard and event.to in rivals:
            rivals[event.to].sees(event.card)
        elif type(event) is events.Showed and event.occasion == "suggestion":
            refuters += (event.player,)
            rivals[event.to].is_answered(asked, refuters)
        elif type(event) is events.Searched and rival:
            rival.searches(event.room, found.get(event.room))
    return list(rivals.values())


def threats(view: View) -> dict[str, float]:
    """For each rival who seems to have solved the case, the chance that they have."""
    if view.rules.accuse_anywhere:  # They would have won already.
        return {}
    found: dict[str, float] = {}
    suggestions: Counter[str] = Counter()
    needed = len(view.deck) / _CARDS_PER_SUGGESTION
    needed *= _WHEN_ALL_SHOW if view.rules.everyone_shows else 1
    hidden = dict.fromkeys(view.players, view.rules.face_down)
    roll = 0
    for event in view.events:
        player, before = event.player, found.get(event.player, 0.0)
        if type(event) is events.Suggested:
            suggestions[player] += 1
            if not view.board:
                found[player] = 0.0
        elif type(event) is events.Unrefuted:
            found[player] = max(before, _UNREFUTED)
        elif type(event) is events.Stayed:
            found[player] = 0.0
        elif type(event) is events.Searched:
            hidden[player] -= 1
        elif type(event) is events.Rolled:
            roll = sum(event.dice)
        elif type(event) is events.Moved and event.by == "foot" and view.board:
            away = distances(view.board, CENTRE)
            start, end = away[event.origin], away[event.route[-1]]
            if start - end >= roll:
                ripeness = min(1, suggestions[player] / needed)
                found[player] = max(before, _MAKING_FOR_CENTRE * ripeness)
            elif start <= roll or end >= start:
                found[player] = 0.0
    # A rival who has not seen every card face down can only guess between those and the envelope.
    return {
        player: chance / (1 + hidden[player] / 3) ** 3
        for player, chance in found.items()
        if chance and player not in (view.seat, *view.out)
    }
