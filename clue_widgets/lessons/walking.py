"""Expected numbers of turns, along a corridor and across the mansion."""

from collections import Counter
from fractions import Fraction
from itertools import product

from ..bots.planning import planner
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
    board = Board.standard()
    if not isinstance(room := board.place(goal), str):
        raise ClueError(f"Name a room or the centre, not the square {quoted(goal)}.")
    plan = planner(board) if passages else planner(board, with_passages=False)
    return dict(zip(plan.index, plan.turns_to(room).tolist(), strict=True))
