"""Lesson 3."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod

from ..marking import Exercise, Probability
from ..scenarios import NAMED, opening
from .functions import Calculation

PASS = "Bo lacks Plum, Rope, Hall"


def _products(priors: Mapping[str, float], likelihoods: Mapping[str, float]) -> dict[str, float]:
    return {row: priors[row] * likelihoods[row] for row in priors}


def _shares(column: Mapping[str, float]) -> dict[str, float]:
    return {row: value / sum(column.values()) for row, value in column.items()}


def _posteriors(priors: Mapping[str, float], likelihoods: Mapping[str, float]) -> dict[str, float]:
    return _shares(_products(priors, likelihoods))


def exercises() -> list[Exercise]:
    before, after = opening().odds(), opening().add(PASS).odds()
    plum, hall = before.probability("Plum"), before.probability("Hall")
    hall_alone = before.chance("envelope has Hall", given="Bo lacks Hall")
    # Only the ratio of the two likelihoods matters.
    twitch = opening().odds(weights={("Plum", "Cy"): 0.6 / 0.1})
    places = {"envelope": 0.25, "Bo": 0.375, "Cy": 0.375}
    with_cy = before.probability("Plum", "Cy")
    return [
        Probability(
            hall_alone,
            "Make a Bayes table with three rows. How many rooms have you not seen?",
            {
                "Two places are left, but they were not equally likely to begin with.": 1 / 2,
                "That is the prior. Bo lacking the Hall is evidence.": hall,
                "That is Plum's figure. A room starts from a different prior.": before.chance(
                    "envelope has Plum", given="Bo lacks Plum"
                ),
            },
        ),
        Probability(
            before.chance(PASS, given="envelope has Plum"),
            "Keep only the deals with Plum in the envelope. In what share of them does Bo pass?",
            {
                "That is the chance of Plum given the pass. The question turns it round.": (
                    after.probability("Plum")
                ),
                "That is the chance of a pass with nothing given.": before.chance(PASS),
                "That is the chance of both. Divide by the chance of what is given.": (
                    before.chance(PASS, "envelope has Plum")
                ),
            },
        ),
        Probability(
            after.probability("Green"),
            "The four unseen suspects share a total of 1, and you know Plum's part of it.",
            {
                "Green was not named, but what Plum gains, the others must lose.": plum,
                "That is the chance for all three other suspects together.": (
                    1 - after.probability("Plum")
                ),
                "That is the chance for Plum.": after.probability("Plum"),
            },
        ),
        Probability(
            after.chance("envelope has Plum, Rope, Hall"),
            "Among the deals in which Bo passes, count those with exactly this envelope.",
            {
                "You multiplied three chances, but the pass has made them dependent.": prod(
                    after.probability(card) for card in NAMED
                ),
                "That is the chance before Bo passed.": plum * plum * hall,
                "Only Bo has passed. Cy may hold any of the three.": 1,
            },
        ),
        Probability(
            twitch.probability("Plum"),
            "Make a Bayes table: envelope, Bo, Cy. This time no likelihood is 0 or 1.",
            {
                "That is the prior. The twitch is evidence, though not proof.": plum,
                "That is a likelihood. Weigh it by the prior, and compare with the rest.": 0.1,
                "That is prior × likelihood. Divide by the total of that column.": plum / 10,
                "The three places were not equally likely before the twitch.": Fraction(1, 8),
                "That is the chance that Cy has Plum.": twitch.probability("Plum", "Cy"),
            },
        ),
        Calculation(
            _posteriors,
            [
                (places, {"envelope": 1, "Bo": 0, "Cy": 1}),
                (places, {"Cy": 0.2, "Bo": 0.5, "envelope": 0.9}),
                ({"honest": 0.9, "bluffing": 0.1}, {"honest": 0.3, "bluffing": 0.8}),
            ],
            "Follow the table's columns from left to right.",
            {
                "That is prior × likelihood. Divide by the total of that column.": _products,
                "That leaves out the priors.": lambda _, likelihoods: _shares(likelihoods),
                "Those are the priors. Use the evidence.": lambda priors, _: priors,
            },
        ),
        Probability(
            with_cy * 0.6 + (1 - with_cy) * 0.1,
            "Either Cy has Plum or she does not. Weigh the chance of a twitch in each case.",
            {
                "The two cases are not equally likely.": (0.6 + 0.1) / 2,
                "Weigh each likelihood by the chance of its case before you add.": 0.6 + 0.1,
                "How likely is she to hold him? And can she twitch when she does not?": with_cy
                * 0.6,
                "She also lacks Plum when he is in the envelope.": with_cy * (0.6 + 0.1),
            },
        ),
    ]
