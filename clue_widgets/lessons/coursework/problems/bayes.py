"""Lesson 3: two rivals whose faces give something away."""

from fractions import Fraction

from ....model.cards import SUSPECTS
from ....rules.luck import Draws
from ..parts import GradedProblem, Part
from .writing import decimal, times


def bayes(draws: Draws) -> GradedProblem:
    """Total probability, a posterior, a second clue, and a prediction."""
    suspect, deals = draws.one(SUSPECTS), draws.one(range(2000, 9000))
    guilty = deals * draws.one(range(150, 600)) // 1000
    frown = [draws.one(range(55, 96)), draws.one(range(8, 41))]
    sigh = [draws.one(range(50, 91)), draws.one(range(8, 36))]

    priors = [Fraction(guilty, deals), Fraction(deals - guilty, deals)]
    frowns, sighs = ([Fraction(percent, 100) for percent in tell] for tell in (frown, sigh))
    first = [prior * chance for prior, chance in zip(priors, frowns, strict=True)]
    posteriors = [product / sum(first) for product in first]
    second = [product * (1 - chance) for product, chance in zip(first, sighs, strict=True)]

    def rows(*columns: list[Fraction]) -> str:
        return " + ".join(times(map(decimal, row)) for row in zip(*columns, strict=True))

    return GradedProblem(
        f"Your notes leave {deals:,} deals, all equally likely. {suspect} is guilty in {guilty:,} "
        f"of them. You name {suspect}, and watch your rivals' faces.\n"
        f"Bo frowns with probability {frown[0]}% if {suspect} is guilty, and {frown[1]}% if not.\n"
        f"Cy sighs with probability {sigh[0]}% if {suspect} is guilty, and {sigh[1]}% if not.\n"
        f"Given that {suspect} is guilty, the frown and the sigh are independent: their chances "
        f"multiply. The same holds given that {suspect} is innocent.",
        [
            Part(
                "What is the probability that Bo frowns?",
                sum(first),
                f"The prior is {guilty:,}/{deals:,} = {decimal(priors[0])}. Add prior × likelihood "
                f"for guilty and for innocent: {rows(priors, frowns)}.",
                form="probability",
                mistakes={f"Bo may also frown when {suspect} is innocent.": first[0]},
            ),
            Part(
                f"Bo frowns. You have not looked at Cy. What is the probability that {suspect} is "
                "guilty?",
                posteriors[0],
                f"Divide the guilty row, {times(map(decimal, [priors[0], frowns[0]]))} = "
                f"{decimal(first[0])}, by the chance of a frown, {decimal(sum(first))}.",
                form="probability",
                mistakes={"That is the chance of a frown given guilt: the reverse.": frowns[0]},
            ),
            Part(
                "Before you look at either face, what is the probability that Bo frowns and Cy "
                "does not sigh?",
                sum(second),
                "Inside each row the two are independent, so multiply there, and then add: "
                f"{rows(priors, frowns, [1 - chance for chance in sighs])}.",
                form="probability",
                mistakes={
                    "The two are independent only once guilt or innocence is given.": sum(first)
                    * (1 - priors[0] * sighs[0] - priors[1] * sighs[1])
                },
            ),
            Part(
                f"Bo frowns and Cy does not sigh. What is the probability that {suspect} is "
                "guilty?",
                second[0] / sum(second),
                f"The guilty row is now {decimal(first[0])} × {decimal(1 - sighs[0])} = "
                f"{decimal(second[0])}. Divide by the sum of both rows, {decimal(sum(second))}.",
                form="probability",
                mistakes={"No sigh is evidence too.": posteriors[0]},
            ),
            Part(
                "Bo frowns. You have not looked at Cy. What is the probability that Cy sighs?",
                posteriors[0] * sighs[0] + posteriors[1] * sighs[1],
                f"The frown has changed the chance of guilt to {decimal(posteriors[0])}. Use total "
                f"probability with that: {rows(posteriors, sighs)}.",
                form="probability",
                mistakes={
                    "The frown says something about guilt, and so about the sigh.": priors[0]
                    * sighs[0]
                    + priors[1] * sighs[1]
                },
            ),
        ],
    )
