"""Lesson 5: what a question is worth, when the answer is sure and when it is not."""

from collections.abc import Sequence
from fractions import Fraction

from ....deduce.results import entropy
from ....model.cards import SUSPECTS
from ....model.names import listed
from ....rules.luck import Draws
from ..parts import GradedProblem, Part
from .writing import decimal, plus


def information(draws: Draws) -> GradedProblem:
    """Entropy, and the expected information from a truthful and an unreliable witness."""
    suspects = draws.some(SUSPECTS, 5)
    counts = [draws.one(range(2, 20)) * draws.one(range(2, 20)) for _ in suspects]
    hit, slip = draws.one(range(70, 98)), draws.one(range(3, 26))
    total, rest = sum(counts), counts[2:]
    so = Fraction(total - sum(rest), total)
    # Entropy is flat near an even spread, so there one answer would pass for many.
    if not 0.13 < abs(so - 0.5) < 0.4 or _bits(rest) > 1.53:
        return information(draws)
    right, wrong = Fraction(hit, 100), Fraction(slip, 100)
    yes = so * right + (1 - so) * wrong
    noise = so * _coin(right) + (1 - so) * _coin(wrong)
    return GradedProblem(
        f"Five suspects are left. Of the {total:,} equally likely deals that fit your notes, "
        f"{listed(f'{name} is guilty in {n}' for name, n in zip(suspects, counts, strict=True))}.\n"
        f'You may ask one question: "Is it either {suspects[0]} or {suspects[1]}?"\n'
        "The butler always answers truly. The cook says yes with probability "
        f"{hit}% if the true answer is yes, and with probability {slip}% if it is no.",
        [
            Part(
                "What is the entropy of the guilty suspect, in bits?",
                _bits(counts),
                f"Add p × log₂(1/p) for the five: {_terms(counts)}.",
                mistakes={"The five are not equally likely.": _bits([1] * 5)},
            ),
            Part(
                "You ask the butler, who says no. What is the entropy of the guilty suspect now, "
                "in bits?",
                _bits(rest),
                f"That leaves three suspects and {sum(rest)} deals: {_terms(rest)}.",
            ),
            Part(
                "Before he answers, what is the expected information from asking the butler, in "
                "bits?",
                _coin(so),
                f"A yes leaves {_terms(counts[:2])} = {decimal(_bits(counts[:2]))} bits, and a no "
                f"leaves {decimal(_bits(rest))}. Take their expected value from the entropy "
                f"before: {decimal(_bits(counts))} − ({decimal(so)} × "
                f"{decimal(_bits(counts[:2]))} + {decimal(1 - so)} × {decimal(_bits(rest))}).",
                tolerance=0.0005,
                mistakes={
                    "That is what one answer gave. Average over both.": _bits(counts) - _bits(rest)
                },
            ),
            Part(
                "What is the probability that the cook says yes?",
                yes,
                f"The true answer is yes with probability {total - sum(rest)}/{total} = "
                f"{decimal(so)}. By total probability: {decimal(so)} × {decimal(right)} + "
                f"{decimal(1 - so)} × {decimal(wrong)}.",
                form="probability",
            ),
            Part(
                "What is the expected information from asking only the cook, in bits? That is the "
                "entropy of the guilty suspect now, less its expected value after her answer.",
                _coin(yes) - noise,
                _after_the_cook(counts, [hit] * 2 + [slip] * 3, yes),
                mistakes={"Some of her answer's entropy is only her own error.": _coin(yes)},
            ),
        ],
    )


def _after_the_cook(counts: Sequence[int], percents: Sequence[int], yes: Fraction) -> str:
    lines, left = [], []
    for word, chances in (("yes", percents), ("no", [100 - each for each in percents])):
        weights = [count * chance for count, chance in zip(counts, chances, strict=True)]
        posteriors = listed(decimal(Fraction(each, sum(weights))) for each in weights)
        left.append(decimal(_bits(weights)))
        lines.append(f"After {word}, Bayes's rule gives {posteriors}, with entropy {left[-1]}.")
    expected = f"{decimal(yes)} × {left[0]} + {decimal(1 - yes)} × {left[1]}"
    return "\n".join([*lines, f"So she is worth {decimal(_bits(counts))} − ({expected})."])


def _bits(counts: Sequence[int]) -> float:
    return entropy(*(Fraction(count, sum(counts)) for count in counts))


def _coin(chance: Fraction) -> float:
    return entropy(chance, 1 - chance)


def _terms(counts: Sequence[int]) -> str:
    return plus(f"{n}/{sum(counts)} × log₂({sum(counts)}/{n})" for n in counts)
