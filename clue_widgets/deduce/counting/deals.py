"""Picks the quicker way to count the deals that fit some evidence."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..errors import OverBudget
from ..logic.evidence import Evidence
from .blocks import Blocks
from .diagram import Diagram
from .hands import Needs, automaton, needs_of, widths_of
from .ordering import dealing_order, searched_order
from .weights import IMPOSSIBLE, Factor

Deals = Diagram | Blocks

FEW_STATES = 1_200_000
"""Up to this many combinations of the holders' nodes, it is quicker to list those that occur."""
FEW_WIDE_MOVES = 150_000
"""Past 2**53 deals, that holds only up to this many moves."""
_FEW_NODES = 4_000


def deals_of(evidence: Evidence, factors: Iterable[Factor] | None = None) -> Deals:
    """All the deals that fit some simplified evidence, weighted if there are `factors`."""
    needs, weighted = needs_of(evidence, factors or ()), factors is not None
    with suppress(OverBudget):
        order = dealing_order(needs)
        automata = [automaton(need, order, _FEW_NODES) for need in needs]
        widths = zip(*(widths_of(hands, order) for hands in automata), strict=True)
        if sum(map(math.prod, widths)) <= FEW_STATES:
            listed = Diagram(needs, order, automata, weighted)
            if not listed.is_wide or listed.effort <= FEW_WIDE_MOVES:
                return listed
    with suppress(OverBudget):
        order = searched_order(needs)
        automata = [automaton(need, order) for need in needs]
        is_empty = any(hands.scale == IMPOSSIBLE for hands in automata)
        return (Diagram if is_empty else Blocks)(needs, order, automata, weighted)
    return _listed(needs, weighted)


def for_sampling(deals: Deals) -> Deals:
    """The same deals, as a diagram in the usual order if the budget allows one.

    That keeps the deals that a seed draws from depending on which way of counting is quicker.
    """
    if isinstance(deals, Blocks):
        with suppress(OverBudget):
            return _listed(deals.needs, deals.weighted)
    return deals


def _listed(needs: Sequence[Needs], weighted: bool) -> Diagram:
    order = dealing_order(needs)
    return Diagram(needs, order, [automaton(need, order) for need in needs], weighted)
