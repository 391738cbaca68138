"""Rivals for the sleuth, and sleuths with one idea taken out."""

from itertools import product

import numpy as np

import clue_widgets as clue
from clue_widgets.bots.outlook import Outlook
from clue_widgets.bots.reading.deals import Deals
from clue_widgets.model.table import asked_after


class Bluffer(clue.Logician):
    """A logician that, half the time, names its own suspect, its own weapon or its own room."""

    name = "bluffer"

    def move(self, view, rng):
        lingers = view.phase is clue.Phase.START and view.room in view.hand and rng.random() < 0.5
        if lingers and view.may_stay_and_suggest and not view.notes.facts().solution:
            return clue.Stay()
        return super().move(view, rng)

    def suggest(self, view, rooms, rng):
        cards = list(super().suggest(view, rooms, rng))
        for index, kind in enumerate(("suspect", "weapon")):
            own = [card for card in view.hand if card.kind == kind]
            if own and rng.random() < 0.5:
                cards[index] = rng.choice(own)
        return cards


class WorstCase(clue.Inquisitor):
    """Asks whatever leaves the fewest envelopes after its worst answer, in 1,500 drawn deals."""

    name = "worst case"

    def suggest(self, view, rooms, rng):
        deals = Deals(view, 1500)
        order = np.argsort(deals.hand("envelope"))
        _, starts = np.unique(deals.hand("envelope")[order], return_index=True)
        questions = list(product(view.deck.suspects, view.deck.weapons, rooms))
        named = np.array([[deals.mask([card]) for card in cards] for cards in questions], np.int32)
        waiting, answers = np.ones((len(questions), 1, len(deals)), bool), []
        for player in asked_after(view.seat, view.players):
            holds = deals.hand(player)[order] & named[:, :, None] != 0
            answers.append(waiting & holds)
            waiting = waiting & ~holds.any(1, keepdims=True)
        left = np.logical_or.reduceat(np.hstack([*answers, waiting]), starts, 2).sum(2)
        # Of questions with the same worst case, it takes one that is best on average.
        chances = np.hstack([*answers, waiting]).sum(2)
        cost = left.max(1) + (left * chances).sum(1) / chances.sum(1) / len(starts) / 2
        return questions[int(cost.argmin())]


class WithoutReading(clue.Sleuth):
    """Takes the odds from its notes alone. It still watches the race."""

    def hunches(self, view):
        return {}


class WithoutTryingQuestions(clue.Sleuth):
    """Asks whatever has the most bits."""

    def suggest(self, view, rooms, rng):
        worth = Outlook(view, self._odds(view), {})._questions(True).ravel()
        questions = list(product(*view.deck.kinds))
        return questions[rng.choice(np.flatnonzero(worth >= worth.max() - 1e-9))]


class WithoutPlanning(clue.Sleuth):
    """Walks as a logician does, until the odds are good enough to make for the centre."""

    def move(self, view, rng):
        outlook = self._outlook(view)
        if self._is_sure_enough(view, outlook, outlook.safety):
            return super().move(view, rng)
        return clue.Logician.move(self, view, rng)


class WithoutWatchingTheRace(clue.Sleuth):
    """Neither pulls a rival away nor hurries because of one."""

    def threats(self, view):
        return {}

    def good_odds(self, view):
        return 0.75


class WithoutGambling(clue.Sleuth):
    def _is_sure_enough(self, view, outlook, safety=1.0):
        return outlook.chance == 1


IDEAS = {
    "Contest": (WithoutReading, WithoutTryingQuestions, WithoutWatchingTheRace),
    "Default": (WithoutReading, WithoutPlanning, WithoutWatchingTheRace, WithoutGambling),
}
