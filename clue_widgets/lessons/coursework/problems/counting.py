"""Lesson 1: envelopes and hands in a giant edition."""

from fractions import Fraction
from math import comb, prod

from ....rules.luck import Draws
from ...scenarios import by_kind
from ..parts import GradedProblem, Part
from .writing import plus, times


def counting(draws: Draws) -> GradedProblem:
    """The multiplication rule, "at least one", and the shapes of hands."""
    kinds = [draws.one(range(9, 27)), draws.one(range(9, 27)), draws.one(range(11, 33))]
    shape = [draws.one(range(1, 4)), draws.one(range(1, 4)), draws.one(range(2, 5))]
    named = [draws.one(range(1, 4)) for _ in kinds]
    size, least = sum(shape), draws.one(range(2, 5))
    left = [kind - held for kind, held in zip(kinds, shape, strict=True)]
    unnamed = [count - some for count, some in zip(left, named, strict=True)]
    dealt = [kind - 1 for kind in kinds]
    shaped, hands = prod(map(comb, dealt, shape)), comb(sum(dealt), size)
    rooms, others = dealt[2], dealt[0] + dealt[1]
    fewer = [comb(rooms, k) * comb(others, size - k) for k in range(least)]
    if not 0.05 < sum(fewer) / hands < 0.95 or shaped / hands < 0.03:
        return counting(draws)
    return GradedProblem(
        f"A giant edition of Clue has {by_kind(kinds)}. One card of each kind goes into the "
        f"envelope. The rest are shuffled, and you are dealt {size} of them.\n"
        f"In today's game, your hand has {by_kind(shape)}. Call that its shape.",
        [
            Part(
                "Given today's hand, how many envelopes are possible?",
                prod(left),
                f"You cannot see {by_kind(left)}. Choose one of each: {times(left)}.",
                form="count",
                mistakes={"A card in your hand cannot be in the envelope.": prod(kinds)},
            ),
            Part(
                f"You mark {by_kind(named)} that are not in your hand. Of the envelopes that are "
                "possible given today's hand, how many hold at least one marked card?",
                prod(left) - prod(unnamed),
                f"The envelopes with no marked card number {times(unnamed)} = {prod(unnamed):,}. "
                f"Take them from all {prod(left):,}.",
                form="count",
                mistakes={
                    "An envelope with two marked cards is counted twice.": sum(
                        some * prod(left) // count for some, count in zip(named, left, strict=True)
                    ),
                    "Those are the envelopes with no marked card.": prod(unnamed),
                },
            ),
            Part(
                "In a new game the envelope has been filled. How many different hands of today's "
                "shape can be made from the cards that are left?",
                shaped,
                f"That leaves {by_kind(dealt)}. Choose each kind by itself: "
                f"{times(f'C({n}, {k})' for n, k in zip(dealt, shape, strict=True))} = "
                f"{times(map(comb, dealt, shape))}.",
                form="count",
                mistakes={"The envelope's cards are not dealt.": prod(map(comb, kinds, shape))},
            ),
            Part(
                "What is the probability that your hand in a new game has today's shape?",
                Fraction(shaped, hands),
                f"All C({sum(dealt)}, {size}) = {hands:,} hands are equally likely, and "
                f"{shaped:,} have that shape. Divide.",
                form="probability",
                tolerance=0.0002,
            ),
            Part(
                f"What is the probability that your hand in a new game has at least {least} rooms?",
                1 - Fraction(sum(fewer), hands),
                f"C({rooms}, k) × C({others}, {size} − k) hands have exactly k rooms. For k below "
                f"{least} that makes {plus(fewer)} = {sum(fewer):,}. So the probability is "
                f"1 − {sum(fewer):,}/{hands:,}.",
                form="probability",
                mistakes={f"That is the chance of fewer than {least}.": sum(fewer) / hands},
            ),
        ],
    )
