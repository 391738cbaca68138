"""Lesson 4."""

from fractions import Fraction

from ..marking import Exercise, Probability
from ..scenarios import opening, prefers


def exercises() -> list[Exercise]:
    before = opening().odds()
    rope = opening().add("Ann suggests Plum, Rope, Hall; Bo shows Rope")
    from_cy = opening().add("Ann suggests Plum, Rope, Hall; Cy shows Rope")
    habit = Fraction(3, 4)
    always = before.probability("Rope", "Bo")
    (at_random,) = (
        answer.chance
        for question in opening().advise("Hall")
        if question.cards == ("Plum", "Rope", "Hall")
        for answer in question.answers
        if (answer.refuter, answer.card) == ("Bo", "Rope")
    )
    return [
        Probability(
            (1 - Fraction(1, 4)) / 2,
            "Make a table with four rows. For each, how many doors could the host have opened?",
            {
                "Three doors are shut, but they are not equally likely.": Fraction(1, 3),
                "That is the chance if you stay.": Fraction(1, 4),
                "That is for the two other doors together. You can take only one.": Fraction(3, 4),
            },
        ),
        Probability(
            1 / (1 + habit),
            "Only one likelihood differs from the table in the lesson. Which?",
            {
                "That is for a host who tosses a coin. This one has a habit.": Fraction(2, 3),
                "Two doors are shut, but that does not make them equally likely.": Fraction(1, 2),
                "That is the chance if you stay.": habit / (1 + habit),
                "That would be right had he opened the door that he tends to avoid.": (
                    1 / (2 - habit)
                ),
            },
        ),
        Probability(
            from_cy.odds("random").probability("Plum"),
            "Cross out the deals in which Bo could answer. Weigh the rest by Cy's choice.",
            {
                "You counted the deals that fit, but Cy's choice makes some of them likelier.": (
                    from_cy.odds().probability("Plum")
                ),
                "That leaves out Bo's pass.": rope.odds("random").probability("Plum"),
            },
        ),
        Probability(
            rope.odds(prefers("suspect", "room", "weapon")).probability("Plum"),
            "If this Bo shows the Rope, what do you know for certain about his hand?",
            {
                "That is for a Bo who prefers weapons to rooms. This one gives away more.": (
                    rope.odds(prefers("suspect", "weapon", "room")).probability("Plum")
                ),
                "That ignores how Bo chooses.": rope.odds().probability("Plum"),
                "That is for a Bo who chooses at random.": rope.odds("random").probability("Plum"),
            },
        ),
        Probability(
            always / (always + at_random),
            "The rows of this table are the two habits. How often does each one show the Rope?",
            {
                "That is the prior. One kind of Bo shows the Rope more often than the other.": 0.5,
                "That is a likelihood: the chance of the Rope, given the habit.": always,
                "That is the chance that he chooses at random.": at_random / (always + at_random),
                "A Bo who chooses at random can show the Rope too.": 1,
            },
        ),
    ]
