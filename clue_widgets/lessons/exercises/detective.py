"""Lesson 8."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt

from ...deduce import Notes
from ...model.errors import ClueError
from ...model.names import quoted
from ..marking import Count, Exercise, Probability, Quantity
from ..scenarios import NAMED, PLAYERS, opening
from .functions import Calculation, Function

_CHOICES: tuple[tuple[list[str], set[str]], ...] = (
    # The cards that could be shown, and those that this rival has been shown before.
    (["Rope", "Hall"], {"Hall"}),
    (["Rope", "Hall"], {"Rope"}),
    (["Plum", "Rope", "Hall"], {"Rope", "Study"}),
    (["Plum", "Rope", "Hall"], {"Hall", "Knife", "Plum"}),
    (["Plum", "Hall"], {"Study"}),
    (["Rope"], set()),
)


def _fault_in_choice(choose: Callable[..., object]) -> str | None:
    # Many rounds, so that a function that picks at random cannot pass by luck.
    for cards, seen in _CHOICES * 10:
        card = choose(list(cards), set(seen))
        if not isinstance(card, str):
            raise ClueError(f"Return the name of one card, not {quoted(card)}.")
        case = f"With cards={cards} and seen={sorted(seen)}, you show {quoted(card)}"
        if card not in cards:
            return f"{case}, which does not answer the suggestion."
        if card not in seen and seen.intersection(cards):
            return f"{case}, which tells your rival something new."
    return None


def _any_fluke(p: float, bots: int) -> float:
    return 1 - (1 - p) ** bots


def exercises() -> list[Exercise]:
    rate, games = Fraction(120, 300), 300
    fair, edge = Fraction(1, 3), Fraction(2, 100)
    hand = "White, Green, Revolver, Wrench, Library, Study"
    bo = Notes(PLAYERS, "Bo", hand).has("Ann", "Kitchen")
    told = bo.has("Ann", "Scarlet").odds()
    holds = opening().odds().probability("Plum", "Bo")
    names = opening().odds(weights={(NAMED[0], "Bo"): 1 / 5})
    return [
        Quantity(
            2 * sqrt(rate * (1 - rate) / games),
            "Find the win rate, then its standard error.",
            {
                "That is one standard error.": sqrt(rate * (1 - rate) / games),
                "That is the whole width of the interval.": 4 * sqrt(rate * (1 - rate) / games),
                "The n in the formula counts games, not wins.": 2 * sqrt(rate * (1 - rate) / 120),
                "That is the win rate.": rate,
                "For an interval, p is the win rate.": 2 * sqrt(fair * (1 - fair) / games),
            },
            tolerance=0.0015,
        ),
        Quantity(
            4 * fair * (1 - fair) / edge**2,
            "Set two standard errors equal to the improvement, and solve for n.",
            {
                "That makes the improvement only one standard error.": fair * (1 - fair) / edge**2,
                "The error falls with the square root of n, not with n.": 1 / edge,
                "That is for a win rate of a half. Here three play.": 1 / edge**2,
            },
            tolerance=100,
        ),
        Count(
            len(told.solutions),
            "Reason from Bo's chair: which cards of each kind has he not seen?",
            {
                "That was before you showed Scarlet.": len(bo.odds().solutions),
                "Bo remembers the card that you showed him earlier.": 3 * 4 * 7,
                "Bo does not know the rest of your hand.": 2 * 2 * 5,
                "That is what Bo's own hand leaves. He has also seen two of yours.": 4 * 4 * 7,
            },
        ),
        Function(_fault_in_choice),
        Probability(
            names.probability("Plum", "Bo"),
            "Make a Bayes table with two rows: Bo has Plum, and Bo lacks Plum.",
            {
                "That is the prior. What Bo chooses to name is evidence.": holds,
                "That trusts Bo completely, and he does sometimes bluff.": 0,
                "That is the ratio of the likelihoods. The prior matters too.": 1 / 5,
                "The two rows were not equally likely to begin with.": 1 / 6,
                "That is prior × likelihood. Divide by the total.": holds / 5,
            },
        ),
        Calculation(
            _any_fluke,
            [(0.5, 2), (0.02, 1), (0.02, 20), (0.1, 30), (0.25, 3)],
            "First find the chance that none of them has a fluke.",
            {
                "Adding the chances counts twice the times when two bots are lucky.": (
                    lambda p, bots: p * bots
                ),
                "That is the chance that none of them is lucky.": lambda p, bots: (1 - p) ** bots,
                "That is the chance that all of them are lucky.": lambda p, bots: p**bots,
                "That is the chance of exactly one fluke. Two or more count as well.": (
                    lambda p, bots: bots * p * (1 - p) ** (bots - 1)
                ),
            },
        ),
    ]
