"""Guessing a cell's chance: the question, the naive answer, and how a guess is scored."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

from ..model.cards import Card
from ..model.names import counted
from ..model.view import ENVELOPE, whereabouts
from .notes import Notes

CALIBRATION_BINS = 5


def how_likely(card: Card, holder: str) -> str:
    """The question about a cell."""
    return f"How likely is {card.phrase} to be {whereabouts(holder)}?"


def naive_chance(notes: Notes, card: Card, holder: str) -> tuple[Fraction, str]:
    """Equal chances among what is not ruled out, and what those alternatives are."""
    facts = notes.facts()
    if holder == ENVELOPE:
        rivals = sum(other.kind == card.kind for other in facts.possible())
        noun = card.look.noun
        return Fraction(
            1, rivals
        ), f"one of {counted(rivals, noun.name, noun.plural)} still possible"
    places = sum(card in facts.possible(other) for other in notes.holders)
    return Fraction(1, places), f"one of {counted(places, 'place')} where the card could be"


def brier(forecasts: Sequence[float], truths: Sequence[float]) -> float:
    """The mean squared error against outcomes, or its expectation if `truths` are chances."""
    return fmean((f - p) ** 2 + p * (1 - p) for f, p in zip(forecasts, truths, strict=True))


def bin_of(chance: float, bins: int) -> int:
    """Which of some equal ranges a chance is in. Each has its lower end, and the last has 1."""
    return min(int(round(chance * bins, 9)), bins - 1)
