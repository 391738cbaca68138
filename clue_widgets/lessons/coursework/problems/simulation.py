"""Lesson 6: an estimate's error bar, and the bias that no error bar shows."""

from fractions import Fraction
from math import ceil, comb, sqrt

from ....rules.luck import Draws
from ..parts import GradedProblem, Part
from .writing import decimal, plus


def simulation(draws: Draws) -> GradedProblem:
    """A standard error, a sample size, the exact answer, and where a biased sampler ends up."""
    suspects, weapons = draws.one(range(4, 13)), draws.one(range(4, 23))
    size = draws.one(range(2, 7))
    allowed = draws.one(range(2, suspects)), draws.one(range(2, weapons))
    splits = [(k, size - k) for k in range(size + 1) if k <= allowed[0] and size - k <= allowed[1]]
    if len(splits) < 3:
        return simulation(draws)
    hands = [comb(allowed[0], s) * comb(allowed[1], w) for s, w in splits]
    rows = [(n, suspects - s, weapons - w) for n, (s, w) in zip(hands, splits, strict=True)]
    deals, guilty = sum(n * s * w for n, s, w in rows), sum(n * w for n, _, w in rows)
    truth = Fraction(guilty, deals)
    limit = sum((Fraction(n, s) for n, s, _ in rows), Fraction()) / sum(hands)
    if abs(limit - truth) < 0.001 or limit.denominator < 100:
        return simulation(draws)

    kept = draws.one(range(7, 27)) ** 2 + draws.one(range(14))
    hits = round(kept * truth) + draws.one(range(-5, 6))
    estimate, margin = Fraction(hits, kept), Fraction(draws.one(range(4, 16)), 1000)
    spread = estimate * (1 - estimate)
    needed = 4 * spread / margin**2
    if hits < 15 or not 0.05 < needed % 1 < 0.95:
        return simulation(draws)
    return GradedProblem(
        f"A game has no rooms. You cannot see {suspects} suspects, of whom one is Plum, and "
        f"{weapons} weapons. One of each kind is in the envelope. Bo holds {size} of the other "
        "cards, and Cy holds the rest.\n"
        f"From Bo's passes, you know that his cards all come from a list of {allowed[0]} suspects "
        f"and {allowed[1]} weapons. Plum is not on it. Every deal that fits is equally likely.\n"
        f"A rejection sampler has kept {kept:,} deals, and Plum is in the envelope in {hits}.",
        [
            Part(
                "What is the standard error of the sampler's estimate? Use the estimate as p.",
                sqrt(spread / kept),
                f"p = {hits}/{kept:,} = {decimal(estimate)}, and the standard error is "
                f"√({decimal(estimate)} × {decimal(1 - estimate)}/{kept:,}).",
                tolerance=0.0001,
                mistakes={"That is the margin: two standard errors.": 2 * sqrt(spread / kept)},
            ),
            Part(
                f"With p = {hits}/{kept}, what is the least number of kept deals for which two "
                f"standard errors come to at most {decimal(margin)}? Do not round p.",
                ceil(needed),
                f"2 × √(p(1 − p)/n) ≤ {decimal(margin)} means n ≥ 4p(1 − p)/{decimal(margin)}² = "
                f"{float(needed):,.2f}. Round up.",
                form="count",
                mistakes={
                    "That makes one standard error so small, not two.": ceil(needed / 4),
                    "Round up: that many fall just short.": ceil(needed) - 1,
                },
            ),
            Part(
                "Exactly how many deals fit?",
                deals,
                "Sort Bo's hands by how many suspects they have.\n"
                + "\n".join(
                    f"With {s}: C({allowed[0]}, {s}) × C({allowed[1]}, {w}) = {n:,}, and each goes "
                    f"with {suspects - s} × {weapons - w} envelopes."
                    for n, (s, w) in zip(hands, splits, strict=True)
                )
                + f"\nIn all: {plus(n * s * w for n, s, w in rows)}.",
                form="count",
                mistakes={"Those are Bo's hands. A deal also has an envelope.": sum(hands)},
            ),
            Part(
                "What is the true probability that Plum is in the envelope?",
                truth,
                "With Plum in the envelope, each hand goes with any weapon that it leaves: "
                f"{plus(f'{n:,} × {w}' for n, _, w in rows)} = {guilty:,} of the {deals:,} deals.",
                form="probability",
                tolerance=0.0002,
                mistakes={"That is only the estimate.": estimate, "That is biased.": limit},
            ),
            Part(
                f'The sampler "Bo first" gives Bo {size} cards at random from his list, and then '
                "fills the envelope at random from the cards that are left. In the long run, in "
                "what fraction of its deals is Plum in the envelope?",
                limit,
                f"It gives each of the {sum(hands):,} hands the same chance, and then picks Plum "
                "from the suspects that the hand leaves: "
                f"({plus(f'{n:,}/{s}' for n, s, _ in rows)})/{sum(hands):,}.",
                form="probability",
                tolerance=0.0002,
                mistakes={"That is the truth, which this sampler misses.": truth},
            ),
        ],
    )
