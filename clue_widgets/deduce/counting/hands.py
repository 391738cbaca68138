"""What each holder's hand must satisfy, and those hands as a small automaton over the cards."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import OverBudget
from ..logic.evidence import Evidence, bits, by_holder
from .weights import IMPOSSIBLE, Factor

MOST_NODES = 60_000
DEAD = -1

Node = tuple[int, int, float, float]
"""The next node without the card and with it, or DEAD; then the log weight of each choice."""


class Needs(NamedTuple):
    """One holder's share of the evidence. Every constraint concerns a single holder."""

    held: int
    """Cards already placed here."""
    open: int
    """Cards that may yet come here."""
    room: int
    one_of: Sequence[int]
    factors: Sequence[Factor]


def needs_of(evidence: Evidence, factors: Iterable[Factor]) -> list[Needs]:
    """The needs of each player and then of the envelope, from simplified evidence.

    The envelope's cards all stay open, even the certain ones, so that it always takes three.
    """
    can, placed = by_holder(evidence.can), evidence.placed()
    envelope = len(can) - 1
    factors = [
        *factors,
        *(Factor(envelope, cards, {cards: IMPOSSIBLE}) for cards in evidence.wrong),
    ]
    needs = []
    for holder, cards in enumerate(can):
        own = [factor for factor in factors if factor.holder == holder]
        if holder == envelope:
            needs.append(Needs(0, cards, 3, evidence.can[-3:], own))
        else:
            held = cards & placed
            room = evidence.sizes[holder] - held.bit_count()
            one_of = [mask for slot, mask in evidence.one_of if slot == holder]
            needs.append(Needs(held, cards ^ held, room, one_of, own))
    return needs


class Automaton(NamedTuple):
    """Reads a holder's open cards in order, and accepts exactly the hands that it may have.

    It is minimal: two part-dealt hands share a node when the same cards would complete them.
    """

    open: int
    levels: list[list[Node]]
    """For each open card, the nodes that meet it. A hand starts at node 0."""
    scale: float
    """The log weight of the heaviest hand, which the nodes' weights are relative to."""

    def weight(self, order: Sequence[int], hand: int) -> float:
        """The weight of taking just these open cards. It is 0 only if that is not allowed."""
        node, log = 0, 0.0
        for card, level in zip((c for c in order if c & self.open), self.levels, strict=True):
            skip, take, skip_log, take_log = level[node]
            node, log = (take, log + take_log) if card & hand else (skip, log + skip_log)
            if node == DEAD:
                return 0.0
        return math.exp(log) or math.ulp(0)


def widths_of(hands: Automaton, order: Sequence[int]) -> list[int]:
    """How many nodes an automaton has just before each card is dealt."""
    sizes, level, widths = [*map(len, hands.levels), 1], 0, []
    for card in order:
        widths.append(sizes[level])
        level += bool(card & hands.open)
    return widths


def automaton(needs: Needs, order: Sequence[int], most_nodes: int = MOST_NODES) -> Automaton:
    """The automaton of a holder's hands. Its scale is IMPOSSIBLE if there are none."""
    cards = [card for card in order if card & needs.open]
    scale = sum(
        factor.logs.get(factor.cards & needs.held, 0.0)
        for factor in needs.factors
        if not factor.cards & needs.open
    )
    moves = _moves(needs, cards, most_nodes)
    levels: list[list[Node]] = []
    ids, best = [0], [0.0]
    for level in reversed(moves):
        nodes: dict[Node, int] = {}
        ids.append(DEAD)
        best.append(IMPOSSIBLE)
        new_ids, new_best = [], []
        for skip, take, skip_log, take_log in level:
            skip_log += best[skip]
            take_log += best[take]
            top = skip_log if skip_log > take_log else take_log
            new_best.append(top)
            if top == IMPOSSIBLE:
                new_ids.append(DEAD)
                continue
            if skip_log == IMPOSSIBLE:
                node = DEAD, ids[take], 0.0, 0.0
            elif take_log == IMPOSSIBLE:
                node = ids[skip], DEAD, 0.0, 0.0
            else:
                node = ids[skip], ids[take], skip_log - top, take_log - top
            new_ids.append(nodes.setdefault(node, len(nodes)))
        levels.append(list(nodes))
        ids, best = new_ids, new_best
    return Automaton(needs.open, levels[::-1], scale + best[0])


def _moves(needs: Needs, cards: list[int], most_nodes: int) -> list[list[Node]]:
    """The automaton before merging. A state is the room left, the unmet clauses as a mask,
    and the cards taken that a factor has yet to weigh."""
    meets = dict.fromkeys(cards, 0)
    for index, clause in enumerate(needs.one_of):
        for card in bits(clause):
            meets[card] |= 1 << index
    later, reachable = [], 0
    for card in reversed(cards):
        later.append(reachable)
        reachable |= meets[card]
    states = {(needs.room, reachable, 0): 0}
    pending, rest = [f for f in needs.factors if f.cards & needs.open], needs.open
    moves, size = [], 0
    for card in cards:
        rest ^= card
        left, lost, kept = rest.bit_count(), ~later.pop(), ~meets[card]
        due = [factor for factor in pending if not factor.cards & rest]
        pending = [factor for factor in pending if factor.cards & rest]
        watched = 0
        for factor in pending:
            watched |= factor.cards
        after: dict[tuple[int, int, int], int] = {}
        level = []
        for room, unmet, taken in states:
            skip = take = DEAD
            skip_log = take_log = 0.0
            if room <= left and not unmet & lost:
                skip = after.setdefault((room, unmet, taken & watched), len(after))
            unmet &= kept
            if room > bool(unmet) and not unmet & lost:
                take = after.setdefault((room - 1, unmet, (taken | card) & watched), len(after))
            for _, mask, logs in due:
                skip_log += logs.get((needs.held | taken) & mask, 0.0)
                take_log += logs.get((needs.held | taken | card) & mask, 0.0)
            level.append((skip, take, skip_log, take_log))
        moves.append(level)
        states = after
        size += len(after)
        if size > most_nodes:
            raise over_budget()
    return moves


def over_budget() -> OverBudget:
    """The refusal to count."""
    return OverBudget(
        "Exact odds for these notes are over the budget: too many cards are still open among "
        "too many hands. Certain facts and proofs still work, and the odds will once more is known."
    )
