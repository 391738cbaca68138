"""Lesson 7."""

from fractions import Fraction

from ..marking import Exercise, Probability, Quantity
from ..walking import corridor_turns, totals, turns_to
from .functions import Calculation


def _turns(d: int, die: dict[int, Fraction]) -> Fraction:
    return corridor_turns(d, die)


def _at_least(steps: int, dice: dict[int, Fraction]) -> Fraction:
    return sum((chance for total, chance in dice.items() if total >= steps), Fraction(0))


def exercises() -> list[Exercise]:
    two, four = totals(6, 6), totals(6, 6, 6, 6)
    by_passage = turns_to("Lounge")["Ballroom"]
    on_foot = turns_to("Lounge", passages=False)["Ballroom"]
    uneven = {1: Fraction(3, 4), 3: Fraction(1, 4)}
    return [
        Probability(
            _at_least(8, two),
            "Count the cells of the table of totals that get you there.",
            {
                "That is the chance of exactly 8. A higher roll gets you in too.": two[8],
                "A roll of exactly 8 is enough as well.": _at_least(9, two),
                "The eleven totals are not equally likely.": Fraction(5, 11),
                "A 4 and a 5 can fall in two ways, so pairs are not equally likely.": 9 / 21,
            },
        ),
        Probability(
            _at_least(16, four),
            "Two turns are four dice. Or use the matrix.",
            {
                "A low roll can be made up for by a high one.": _at_least(8, two) ** 2,
                "You rolled once and doubled it. The second roll is new.": _at_least(8, two),
                "That is the chance of exactly 16.": four[16],
                "A total of exactly 16 is enough as well.": _at_least(17, four),
            },
        ),
        Quantity(
            corridor_turns(20, two),
            "One turn, plus the expected turns from wherever that roll leaves you.",
            {"Distance over average roll forgets the steps wasted at the door.": Fraction(20, 7)},
        ),
        Quantity(
            1 / two[8],
            "Call the answer t. After one turn you are either in, or facing t turns again.",
            {
                "That is the chance on each turn. How long do you wait for it?": two[8],
                "That counts the failures. The turn that succeeds counts too.": 1 / two[8] - 1,
                "Under this rule a higher roll does not get you in.": 1 / _at_least(8, two),
                "The eleven totals are not equally likely.": len(two),
            },
        ),
        Quantity(
            on_foot - by_passage,
            "Compare the same journey in a mansion with passages and in one without.",
            {
                "That is the length of the journey, not the saving.": by_passage,
                "That is the journey without passages, not the saving.": on_foot,
                "A passage never makes the best route longer: check the sign.": (
                    by_passage - on_foot
                ),
            },
        ),
        Calculation(
            _turns,
            [(3, totals(2)), (4, uneven), (0, uneven), (8, totals(6)), (2, two), (11, two)],
            "One turn, plus each roll's chance times the expected turns from where it leaves you.",
            {
                "Distance over average roll forgets the steps wasted at the door.": (
                    lambda d, die: d / sum(roll * chance for roll, chance in die.items())
                ),
                "The rolls need not be equally likely. Weigh each by its chance.": (
                    lambda d, die: _turns(d, dict.fromkeys(die, Fraction(1, len(die))))
                ),
                "Remember to count the turn that you spend on the roll.": lambda *_: 0,
            },
        ),
    ]
