"""Lesson 7: a corridor, a loaded spinner, and rivals who call you back."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod

from ....model.names import counted, listed
from ....rules.luck import Draws
from ...walking import corridor_turns
from ..parts import GradedProblem, Part
from .writing import decimal, plus, times


def dice(draws: Draws) -> GradedProblem:
    """Totals of spins, and first-step equations with and without a way back."""
    cuts = [0, *sorted(draws.some(range(5, 96), 3)), 100]
    percents = [high - low for low, high in pairwise(cuts)]
    spinner = {steps: Fraction(percent, 100) for steps, percent in enumerate(percents, 1)}
    door, near, total = draws.one(range(7, 12)), draws.one((3, 4)), draws.one((4, 5, 6))
    called = Fraction(draws.one(range(8, 31)), 100)

    def chance(spins: int, wanted: int) -> Fraction:
        ways = (way for way in product(spinner, repeat=spins) if sum(way) == wanted)
        return Fraction(sum(prod(spinner[steps] for steps in way) for way in ways))

    enough = {wanted: chance(3, wanted) for wanted in range(door, 13)}
    if min(percents) < 5 or not 0.08 < sum(enough.values()) < 0.92:
        return dice(draws)
    faces = [f"{counted(n, 'step')} with probability {p}%" for n, p in enumerate(percents, 1)]
    pairs = [(first, total - first) for first in spinner if total - first in spinner]
    turns = {left: corridor_turns(left, spinner) for left in range(1, door + 1)}
    mean = sum(steps * share for steps, share in spinner.items())

    # From d steps away, the expected turns are fixed[d] + again[d] × those from the start.
    fixed: dict[int, Fraction] = {}
    again: dict[int, Fraction] = {}
    for left in turns:
        short = [(share, left - steps) for steps, share in spinner.items() if steps < left]
        fixed[left] = sum((share * (1 - called) * fixed[to] for share, to in short), Fraction(1))
        again[left] = sum(
            (share * (called + (1 - called) * again[to]) for share, to in short), Fraction()
        )

    def worked(last: int) -> str:
        terms = plus(f"{decimal(share)} × t(d − {steps})" for steps, share in spinner.items())
        values = listed(f"t({left}) = {decimal(turns[left])}" for left in range(1, last + 1))
        return f"From d steps away, t(d) = 1 + {terms}, and t is 0 from 0 down. So {values}."

    return GradedProblem(
        "In place of dice, you have a loaded spinner. It gives "
        f"{listed(faces)}"
        ". You spin once a turn, and spins are independent.\n"
        f"A door is {door} steps away, along a corridor. You get in on the turn when your steps "
        f"add up to {door} or more.",
        [
            Part(
                f"What is the probability that two spins add up to exactly {total}?",
                chance(2, total),
                f"The ways are {listed(f'{a} then {b}' for a, b in pairs)}: "
                f"{plus(times(decimal(spinner[steps]) for steps in pair) for pair in pairs)}.",
                form="probability",
            ),
            Part(
                "What is the probability that you get in within three turns?",
                sum(enough.values()),
                f"Three spins must add up to at least {door}. (If two are enough, so are three.) "
                "Add the chances of the ways to make each total: "
                f"{listed(f'{decimal(each)} for {wanted}' for wanted, each in enough.items())}.",
                form="probability",
                mistakes={"More steps than you need will also do.": enough[door]},
            ),
            Part(
                f"Suppose that you are {near} steps from the door. What is the expected number of "
                "turns to get in?",
                turns[near],
                worked(near),
                mistakes={"Distance over average spin forgets the wasted steps.": near / mean},
            ),
            Part(
                "What is the expected number of turns to get in from the start?",
                turns[door],
                worked(door),
                mistakes={"Distance over average spin forgets the wasted steps.": door / mean},
            ),
            Part(
                "Now add a rule. After each turn on which you do not get in, a rival calls you "
                f"back to the start with probability {called * 100}%. What is the expected number "
                "of turns to get in from the start?",
                fixed[door] / (1 - again[door]),
                "Call the answer x. A spin that leaves you d steps away now costs "
                f"{decimal(1 - called)} × t(d) + {decimal(called)} × x further turns. Work outward "
                "from the door as before.\n"
                + "\n".join(f"t({d}) = {decimal(fixed[d])} + {decimal(again[d])}x" for d in turns)
                + f"\nt({door}) is x itself, so x = {decimal(fixed[door])}/(1 − "
                f"{decimal(again[door])}).",
                tolerance=0.005,
            ),
        ],
    )
