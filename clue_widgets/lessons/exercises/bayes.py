"""Lesson 3."""

from fractions import Fraction
from math import prod

from ..marking import Exercise, Probability
from ..scenarios import NAMED, opening

PASS = "Bo lacks Plum, Rope, Hall"


def exercises() -> list[Exercise]:
    before, after = opening().odds(), opening().add(PASS).odds()
    plum, hall = before.probability("Plum"), before.probability("Hall")
    hall_alone = before.chance("envelope has Hall", given="Bo lacks Hall")
    # Only the ratio of the two likelihoods matters.
    twitch = opening().odds(weights={("Plum", "Cy"): 0.6 / 0.1})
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
    ]
