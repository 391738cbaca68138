"""Why a wrong answer cannot be right."""

from collections.abc import Sequence
from functools import lru_cache

from ..deduce import ENVELOPE, Step
from ..model.cards import Triple
from .solver import Solver


@lru_cache(maxsize=256)
def why_not(solver: Solver, cards: Triple) -> tuple[Step, ...]:
    """The shortest steps from supposing it, or one of its cards, that keep the answer back."""
    whole = [solver.cell(card, ENVELOPE, True) for card in cards]
    ways = [solver.against([cell], may_split=False) for cell in whole if cell not in solver.goals]
    ways.append(solver.against(whole, may_split=not any(ways)))
    return min(
        filter(None, ways),
        key=lambda steps: (gives_away(solver, cards, steps), sum(len(step.text) for step in steps)),
    )


def gives_away(solver: Solver, cards: Triple, steps: Sequence[Step]) -> bool:
    """Whether the steps put a card of the answer in the envelope, which was not accused."""
    secrets = {(card, ENVELOPE, True) for card in solver.solution if card not in cards}
    return any(secrets.intersection(step.marks) for step in steps)
