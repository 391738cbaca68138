"""Bots with the faults that a student's might have."""

import itertools
import os
import random
import sys

import clue_widgets as clue


class Raises(clue.Novice):
    def suggest(self, view, rooms, rng):
        return {}["Rope"]


class Illegal(clue.Novice):
    def move(self, view, rng):
        return clue.Show("Rope")


class Hangs(clue.Novice):
    """Inside a built-in, where neither a signal handler nor another thread gets to run."""

    def suggest(self, view, rooms, rng):
        return sum(itertools.count())


class Exits(clue.Novice):
    def suggest(self, view, rooms, rng):
        sys.exit("bye")


class Dies(clue.Novice):
    def suggest(self, view, rooms, rng):
        os._exit(3)


class Asks(clue.Novice):
    def suggest(self, view, rooms, rng):
        print("Your move?")
        return input().split()


class Unborn(clue.Novice):
    def __init__(self):
        raise ValueError("no brain")


class Unsteady(clue.Novice):
    """Depends on the global generator, on the order of a set, and on earlier decisions."""

    decisions = 0

    def choose(self, view, rng):
        type(self).decisions += 1
        luck = f"{random.random()} {set(view.deck.cards)} {self.decisions}"
        return super().choose(view, random.Random(luck))
