"""Deals one card at a time, and merges the part-deals that can be finished in the same ways.

A state is one node of each holder's automaton, packed into an integer. The states form a layered
graph whose paths are the deals.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .hands import DEAD, Automaton, over_budget

Array = NDArray[Any]

MOST_MOVES = 2_000_000
"""The budget for one graph: how many times a card may be offered to a holder, over all states."""
_STATE_BITS = 58
_BLOCKED = 1 << _STATE_BITS


class Layer(NamedTuple):
    """Where one card can go from each state."""

    card: int
    holders: list[int]
    next: Array
    """By holder and state, the next state. One past the last of them means "not allowed"."""
    weight: Array | None
    width: int
    """The number of next states."""


def layers_of(
    order: Sequence[int],
    automata: Mapping[int, Automaton],
    weighted: bool,
    most_moves: int = MOST_MOVES,
) -> list[Layer]:
    """The graph of dealing these cards to the holders whose automata are given."""
    shifts, masks, used = {}, {}, 0
    for holder, hands in automata.items():
        width = (max(map(len, hands.levels), default=1) - 1).bit_length()
        shifts[holder], masks[holder] = used, (1 << width) - 1
        used += width
    if used > _STATE_BITS:
        raise over_budget()
    levels = {holder: iter(hands.levels) for holder, hands in automata.items()}
    states, moves, layers = np.zeros(1, np.int64), 0, []
    for card in order:
        holders = [holder for holder, hands in automata.items() if hands.open & card]
        moves += len(states) * len(holders)
        if moves > most_moves:
            raise over_budget()
        # What skipping the card adds to a state, and what taking it adds on top of that.
        skips: list[int] = []
        takes, fields, logs = [], [], []
        for holder in holders:
            shift = shifts[holder]
            fields.append((shift, masks[holder], len(skips)))
            for node, (skip, take, skip_log, take_log) in enumerate(next(levels[holder])):
                skipping = _BLOCKED if skip == DEAD else (skip - node) << shift
                skips.append(skipping)
                takes.append((_BLOCKED if take == DEAD else (take - node) << shift) - skipping)
                if weighted:
                    logs.append((skip_log, take_log - skip_log))
        shift_of, mask_of, start_of = np.array(fields).T[:, :, None]
        nodes = states >> shift_of
        nodes &= mask_of
        nodes += start_of
        weight = None
        if weighted:
            skip_logs, take_logs = np.array(logs).T
            weight = np.exp(take_logs[nodes] + skip_logs[nodes].sum(0))
        states = states + np.array(skips, np.int64)[nodes].sum(0)
        reached = np.array(takes, np.int64)[nodes]
        del nodes
        reached += states
        states, following = _numbered(reached)
        layers.append(Layer(card, holders, following, weight, len(states)))
    return layers


def pruned(layers: Sequence[Layer]) -> list[Layer]:
    """The same paths, without the states from which the deal cannot be finished."""
    kept, width = [], layers[-1].width
    numbers = np.arange(width + 1)
    for layer in reversed(layers):
        following = numbers[layer.next]
        alive = (following < width).any(0)
        weight = None if layer.weight is None else layer.weight[:, alive]
        kept.append(layer._replace(next=following[:, alive], weight=weight, width=width))
        width = int(alive.sum())
        numbers = np.append(np.where(alive, alive.cumsum() - 1, width), width)
    return kept[::-1]


def _numbered(reached: Array) -> tuple[Array, Array]:
    """The distinct states among those reached, and each move's index into them."""
    flat = reached.ravel()
    allowed = (flat < _BLOCKED).nonzero()[0]
    codes = flat[allowed]
    order = codes.argsort(kind="stable")
    codes = codes[order]
    fresh = np.ones(len(codes), bool)
    np.not_equal(codes[1:], codes[:-1], out=fresh[1:])
    states = codes[fresh]
    following = np.full(len(flat), len(states), np.int32)
    following[allowed[order]] = fresh.cumsum() - 1
    return states, following.reshape(reached.shape)
