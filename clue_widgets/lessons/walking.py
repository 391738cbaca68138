"""Expected numbers of turns, along a corridor and across the mansion."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import product

import numpy as np

from ..model.board import Board, Place
from ..model.errors import ClueError
from ..model.names import quoted


def totals(*sides: int) -> dict[int, Fraction]:
    """The chance of each total of some fair dice."""
    ways = Counter(map(sum, product(*(range(1, most + 1) for most in sides))))
    return {total: Fraction(count, ways.total()) for total, count in ways.items()}


def corridor_turns(steps: int, dice: dict[int, Fraction]) -> Fraction:
    """The expected turns to cover at least this many steps."""
    turns = [Fraction(0)]
    for left in range(1, steps + 1):
        later = (chance * turns[max(left - roll, 0)] for roll, chance in dice.items())
        turns.append(sum(later, Fraction(1)))
    return turns[steps]


def turns_to(goal: str, *, passages: bool = True) -> dict[Place, float]:
    """From each place in the mansion, the expected turns to reach a room with the best play."""
    if not isinstance(passages, bool):
        raise ClueError(f"Set passages to True or False, not {quoted(passages)}.")
    return dict(_turns_to(Board.standard().place(goal), passages))


@lru_cache(maxsize=32)
def _turns_to(goal: Place, passages: bool) -> dict[Place, float]:
    """Value iteration: improve every estimate by looking one turn ahead, until none moves."""
    board, dice = Board.standard(), totals(6, 6)
    index = {place: number for number, place in enumerate(board.exits)}
    steps = np.full((len(index), len(index)), np.inf)
    np.fill_diagonal(steps, 0)
    for place, row in index.items():
        for there, route in board.routes(place).items():
            steps[row, index[there]] = len(route)
    turns, before = np.zeros(len(index)), np.ones(len(index))
    while np.abs(turns - before).max() > 1e-12:
        before, turns = turns, np.ones(len(index))
        for roll, chance in dice.items():
            turns += float(chance) * np.where(steps <= roll, before, np.inf).min(axis=1)
        for room, far_end in board.plan.passages.items() if passages else ():
            turns[index[room]] = min(turns[index[room]], 1 + before[index[far_end]])
        turns[index[goal]] = 0
    return dict(zip(index, turns.tolist(), strict=True))
