"""Lesson 4: what a shown card says, given how Bo chooses."""

from fractions import Fraction
from itertools import product
from math import comb, prod

from ....model.cards import Card, standard_deck
from ....model.names import listed
from ....rules.luck import Draws
from ...scenarios import by_kind
from ..parts import GradedProblem, Part
from .writing import decimal, plus


def habits(draws: Draws) -> GradedProblem:
    """A habit as a likelihood, weighted deals, and doubt about the habit itself."""
    size, unseen = draws.one(range(5, 9)), [draws.one(range(3, 8)), draws.one(range(3, 8))]
    unseen.append(2 * size + 3 - sum(unseen))
    if not 3 <= unseen[2] <= 9:
        return habits(draws)
    named = [draws.one(kind) for kind in standard_deck().kinds]
    liking = dict(zip(named, draws.some(range(1, 41), 3), strict=True))
    shown, asked, third = draws.shuffled(named)
    doubt = draws.one(range(15, 71))

    def deals(held: list[Card], guilty: Card | None = None) -> int:
        """Those in which Bo holds just these of the named cards."""
        total = 0
        for hidden in product([True, False], repeat=3):
            envelope = [card for card, inside in zip(named, hidden, strict=True) if inside]
            if set(envelope).isdisjoint(held) and guilty in (None, *envelope):
                envelopes = prod(
                    n - 1 for n, inside in zip(unseen, hidden, strict=True) if not inside
                )
                total += envelopes * comb(2 * size - 3 + len(envelope), size - len(held))
        return total

    positions = [[shown], [shown, third], [shown, asked], [shown, asked, third]]
    counts, guilts = [deals(held) for held in positions], [deals(held, asked) for held in positions]
    shares = [(liking[shown], sum(liking[card] for card in held)) for held in positions]

    def weight(rows: list[int]) -> Fraction:
        return sum(
            (n * Fraction(*share) for n, share in zip(rows, shares, strict=True)), Fraction()
        )

    def weighed(rows: list[int]) -> str:
        terms = (f"{n:,} × {a}/{b}" for n, (a, b) in zip(rows, shares, strict=True) if n)
        return f"{plus(terms)} = {float(weight(rows)):,.2f}"

    shows, lazy = weight(counts) / sum(counts), Fraction(doubt, 100)
    return GradedProblem(
        f"In another edition of Clue, Bo and Cy hold {size} cards each, and you cannot see "
        f"{by_kind(unseen)}. You suggest {listed(card.phrase for card in named)}, none of which "
        f"you hold. Bo is asked first, and shows you {shown.phrase}.\n"
        "When Bo has a choice of cards to show, he picks in proportion to these likings: "
        f"{listed(f'{liking[card]} for a {card.kind}' for card in named)}.\n"
        f"Before he chose, all deals were equally likely. These are the ones in which he holds "
        f"{shown.phrase}, sorted by which of your three cards he holds.\n"
        + "\n".join(
            f"{'All three' if held[2:] else 'Just ' + listed(card.phrase for card in held)}: "
            f"{count:,} deals. The envelope has {asked.phrase} in {guilt:,} of them."
            for held, count, guilt in zip(positions, counts, guilts, strict=True)
        ),
        [
            Part(
                f"If Bo holds all three, what is the probability that he shows {shown.phrase}?",
                Fraction(*shares[3]),
                f"Divide that card's liking by the sum of all three: {liking[shown]}/"
                f"({plus(liking.values())}).",
                form="probability",
                mistakes={"Bo does not choose evenly.": Fraction(1, 3)},
            ),
            Part(
                f"Given only that Bo holds {shown.phrase}, what is the probability that he shows "
                "it?",
                shows,
                "Weigh each row by the chance that Bo shows it from that hand: "
                f"{weighed(counts)}. Divide by all {sum(counts):,} deals.",
                form="probability",
            ),
            Part(
                f"Given that he showed {shown.phrase}, what is the probability that he had no "
                "choice?",
                counts[0] / weight(counts),
                f"He is forced only in the first row, whose weight is {counts[0]:,}. Divide by the "
                f"weight of all four rows, {float(weight(counts)):,.2f}.",
                form="probability",
                mistakes={"That ignores how Bo chooses.": Fraction(counts[0], sum(counts))},
            ),
            Part(
                f"Given that he showed {shown.phrase}, what is the probability that the envelope "
                f"has {asked.phrase}?",
                weight(guilts) / weight(counts),
                f"The deals with {asked.phrase} in the envelope weigh {weighed(guilts)}. Divide by "
                f"the weight of all the deals, {float(weight(counts)):,.2f}.",
                form="probability",
                mistakes={"That ignores how Bo chooses.": Fraction(sum(guilts), sum(counts))},
            ),
            Part(
                f"Now be unsure of Bo's habit. Before the game, you gave a chance of {doubt}% to "
                f"his being lazy: he shows a {shown.kind} whenever he can. Otherwise he follows "
                f"his likings. Given that he showed {shown.phrase}, what is the probability that "
                "he is lazy?",
                lazy / (lazy + (1 - lazy) * shows),
                f"Holding {shown.phrase} says nothing about his habit. Given that he holds it, a "
                "lazy Bo shows it for certain, and the other Bo with probability "
                f"{decimal(shows)}. By Bayes's rule: {decimal(lazy)}/({decimal(lazy)} + "
                f"{decimal(1 - lazy)} × {decimal(shows)}).",
                form="probability",
                mistakes={"The card that he chose is evidence about his habit.": lazy},
            ),
        ],
    )
