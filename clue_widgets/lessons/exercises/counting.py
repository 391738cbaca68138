"""Lesson 1."""

from fractions import Fraction
from itertools import product
from math import comb, perm, prod

from ...deduce import Notes
from ...model.cards import ROOMS, SUSPECTS, WEAPONS, Deck
from ..marking import Count, Exercise, Probability, Quantity
from ..scenarios import PLAYERS
from .functions import Calculation


def _deals(suspects: int, weapons: int, rooms: int) -> int:
    return Notes(PLAYERS, deck=Deck(suspects, weapons, rooms)).odds().deals


def exercises() -> list[Exercise]:
    mixed = Notes(PLAYERS, "Ann", (*SUSPECTS[:3], *WEAPONS[:1], *ROOMS[:2])).odds()
    lopsided = Notes(PLAYERS, "Ann", (*SUSPECTS[:5], *WEAPONS[:1])).odds()
    envelopes, splits = len(lopsided.solutions), comb(12, 6)
    shapes = [shape for shape in product(range(6), range(6), range(7)) if sum(shape) == 6]
    left = {(s, w, r): (6 - s) * (6 - w) * (9 - r) for s, w, r in shapes}
    hands = {(s, w, r): comb(5, s) * comb(5, w) * comb(8, r) for s, w, r in shapes}
    return [
        Count(
            len(mixed.solutions),
            "For each kind, count the cards that you do not hold. Then build an envelope.",
            {
                "You added the choices. Each suspect goes with every weapon and room.": 3 + 5 + 7,
                "A card in your hand rules out many envelopes, not just one.": 6 * 6 * 9 - 6,
                "You used the cards that you hold. The envelope has the others.": 3 * 1 * 2,
                "You counted any three unseen cards. It takes one of each kind.": comb(15, 3),
            },
        ),
        Probability(
            1 - Fraction(5, 6) ** 2,
            "Count the envelopes with Plum, with the Rope, and with both.",
            {
                "Adding the two chances counts some envelopes twice.": Fraction(2, 6),
                'That is the chance of both. "Or" asks for at least one.': Fraction(1, 36),
                "That is the chance of exactly one. Both at once counts too.": Fraction(10, 36),
                "That is the chance of neither.": Fraction(25, 36),
            },
        ),
        Count(
            lopsided.deals,
            "Choose the envelope, then Bo's hand from what is left. What choice remains for Cy?",
            {
                "Those are the envelopes. A deal also says who holds the rest.": envelopes,
                "That shares out the cards for just one envelope.": splits,
                "Once Bo has his cards, Cy has no choice left.": envelopes * splits**2,
                "The order of the cards in a hand does not matter.": envelopes * perm(12, 6),
                "Bo and Cy swapping hands makes a different deal.": envelopes * splits // 2,
                "Bo cannot be dealt a card that is in the envelope.": envelopes * comb(15, 6),
            },
        ),
        Probability(
            Fraction(comb(10, 6), comb(18, 6)),
            "How many cards are dealt, and how many of those are not rooms?",
            {
                "Three cards go into the envelope before the deal.": comb(12, 6) / comb(21, 6),
                "A dealt card is not put back, so each draw changes the next.": (10 / 18) ** 6,
                "That is the chance of at least one room.": 1 - comb(10, 6) / comb(18, 6),
            },
            tolerance=0.0005,
        ),
        Quantity(
            Fraction(sum(left[shape] * hands[shape] for shape in shapes), comb(18, 6)),
            "Multiply each shape's envelopes by its chance, and add up.",
            {
                "The shapes are not equally likely. Weigh each by its chance.": (
                    Fraction(sum(left.values()), len(shapes))
                ),
                "Either that is rounded too far, or it is for just one shape.": 4 * 4 * 7,
                "That is what the average hand leaves, which is not the average of what hands "
                "leave.": prod(size - (size - 1) / 3 for size in (6, 6, 9)),
            },
            tolerance=0.1,
        ),
        Calculation(
            _deals,
            [(3, 3, 3), (4, 4, 4), (3, 4, 5), (6, 6, 9), (5, 4, 6)],
            "Choose the envelope, then Ann's hand, then Bo's. How many cards are left each time?",
            {
                "Those are the envelopes. A deal also says who holds the rest.": (
                    lambda *kinds: prod(kinds)
                ),
                "That shares out the cards for just one envelope.": (
                    lambda *kinds: _deals(*kinds) // prod(kinds)
                ),
                "That stops at Ann's hand. Bo's can still be chosen in several ways.": (
                    lambda *kinds: prod(kinds) * comb(sum(kinds) - 3, sum(kinds) // 3 - 1)
                ),
            },
        ),
    ]
