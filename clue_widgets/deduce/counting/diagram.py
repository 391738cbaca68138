"""Counts deals exactly, by dealing one card at a time and merging equivalent part-deals.

A state is one node of each holder's automaton, packed into an integer. The states form a layered
graph whose paths are the deals. Nothing is ever subtracted, so floats count exactly up to 2**53,
and Python's integers take over beyond that.
"""

import random
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..logic.evidence import Evidence
from .hands import DEAD, Automaton, automaton, needs_of, over_budget
from .ordering import dealing_order
from .weights import IMPOSSIBLE, Factor

Array = NDArray[Any]

MOST_MOVES = 2_000_000
"""The budget: how many times a card may be offered to a holder, over all states."""
_STATE_BITS = 58
_BLOCKED = 1 << _STATE_BITS
_ALL = slice(None)


class Layer(NamedTuple):
    """Where one card can go from each state."""

    card: int
    holders: list[int]
    next: Array
    """By state and holder, the next state. One past the last of them means "not allowed"."""
    weight: Array | None
    width: int
    """The number of next states."""


class Diagram:
    """All the deals that fit some simplified evidence, each with its weight."""

    def __init__(self, evidence: Evidence, factors: Iterable[Factor] | None = None) -> None:
        self.needs = needs_of(evidence, factors or ())
        order = dealing_order(self.needs)
        automata = [automaton(need, order) for need in self.needs]
        self.scale = sum(hands.scale for hands in automata)
        """The logarithm of the unit in which weights are given."""
        self.weighted = factors is not None
        self.layers = self._layers(order, automata) if self.scale > IMPOSSIBLE else []
        self._kind: type = float
        self._after = self._finishes()
        if not self.weighted and self._after[0][0] >= 2**53:
            self._kind = object
            self._after = self._finishes()
        self.total = self._number(self._after[0][0])

    def _number(self, value: Any) -> Any:
        return float(value) if self.weighted else int(value)

    def _layers(self, order: list[int], automata: Sequence[Automaton]) -> list[Layer]:
        widths = [(max(map(len, a.levels), default=1) - 1).bit_length() for a in automata]
        if sum(widths) > _STATE_BITS:
            raise over_budget()
        shifts = [sum(widths[:holder]) for holder in range(len(widths))]
        levels = [iter(hands.levels) for hands in automata]
        states, moves, layers = np.zeros(1, np.int64), 0, []
        for card in order:
            holders = [holder for holder, need in enumerate(self.needs) if need.open & card]
            moves += len(states) * len(holders)
            if moves > MOST_MOVES:
                raise over_budget()
            # What skipping the card adds to a state, and what taking it adds on top of that.
            skips: list[int] = []
            takes, fields, logs = [], [], []
            for holder in holders:
                shift = shifts[holder]
                fields.append((shift, (1 << widths[holder]) - 1, len(skips)))
                for node, (skip, take, skip_log, take_log) in enumerate(next(levels[holder])):
                    skipping = _BLOCKED if skip == DEAD else (skip - node) << shift
                    skips.append(skipping)
                    takes.append((_BLOCKED if take == DEAD else (take - node) << shift) - skipping)
                    logs.append((skip_log, take_log - skip_log))
            shift_of, mask_of, start_of = np.array(fields).T[:, :, None]
            nodes = states >> shift_of
            nodes &= mask_of
            nodes += start_of
            weight = None
            if self.weighted:
                skip_logs, take_logs = np.array(logs).T
                weight = np.exp(take_logs[nodes] + skip_logs[nodes].sum(0))
            states = states + np.array(skips)[nodes].sum(0)
            reached = np.array(takes)[nodes]
            del nodes
            reached += states
            states, following = _numbered(reached)
            layers.append(Layer(card, holders, following, weight, len(states)))
        return layers

    def _finishes(self) -> list[Array]:
        """For each layer and state, the weight of all ways to finish the deal; then a zero."""
        ends = self.layers[-1].width if self.layers else 0
        after: list[Array] = [np.array([1] * ends + [0], self._kind)]
        for layer in reversed(self.layers):
            after.append(_backward(layer, after[-1]))
        return after[::-1]

    @cached_property
    def _before(self) -> list[Array]:
        """For each layer and state, the weight of all ways to reach it."""
        before: list[Array] = [np.ones(1, self._kind)]
        for layer in self.layers[:-1]:
            before.append(_forward(layer, before[-1]))
        return before

    def cells(self) -> dict[tuple[int, int], Any]:
        """The weight of the deals that give each open card to each holder who may have it."""
        cells = {}
        for layer, before, after in zip(self.layers, self._before, self._after[1:], strict=False):
            sums = (_onward(layer, after) @ before).tolist()
            for holder, value in zip(layer.holders, sums, strict=True):
                cells[layer.card, holder] = self._number(value)
        return cells

    def paths(self) -> float:
        """How many deals weigh anything at all, however little."""
        after = self._after[-1]
        for layer in reversed(self.layers):
            after = _backward(layer._replace(weight=None), after)
        return float(after[0])

    def possible(self) -> set[tuple[int, int]]:
        """The cells of `cells` that some deal has, however little it weighs."""
        cells, alive = set(), self._after[-1] > 0
        for layer in reversed(self.layers):
            onward = alive[layer.next]
            cells |= {(layer.card, layer.holders[row]) for row in np.flatnonzero(onward.any(1))}
            alive = np.append(onward.any(0), False)
        return cells

    def envelopes(self) -> dict[int, Any]:
        """The weight of each possible envelope.

        At the move that gives the envelope its second card, the ways to get there are split by
        its first card and the ways to finish by its third, so one matrix product pairs them up.
        """
        envelope, layers = len(self.needs) - 1, self.layers
        depths = [depth for depth, layer in enumerate(layers) if layer.holders[-1] == envelope]
        seconds = self._second_cards(depths)
        firsts: dict[int, list[Array]] = {depth: [] for depth in seconds}
        thirds: dict[int, list[Array]] = {depth: [] for depth in seconds}
        for start in depths:
            values = _forward(layers[start], self._before[start], slice(-1, None))
            for depth in range(start + 1, max(seconds, default=0) + 1):
                if depth in seconds:
                    firsts[depth].append(values[seconds[depth]])
                values = _forward(layers[depth], values)
            values = _backward(layers[start], self._after[start + 1], slice(-1, None))
            for depth in range(start - 1, min(seconds, default=start) - 1, -1):
                if depth in seconds:
                    thirds[depth].append(_onward(layers[depth], values)[-1, seconds[depth]])
                values = _backward(layers[depth], values)
        cards, found = [layers[depth].card for depth in depths], {}
        for depth in seconds:
            table = np.array(firsts[depth]) @ np.array(thirds[depth]).T
            middle = len(table)
            for first, row in zip(cards, table.tolist(), strict=False):
                for third, value in zip(cards[middle + 1 :], row, strict=True):
                    if value:
                        found[first | cards[middle] | third] = self._number(value)
        return found

    def _second_cards(self, depths: list[int]) -> dict[int, Array]:
        """By layer, the states from which the card can go on to be the envelope's second."""
        seconds, taken = {}, np.zeros(1, np.int8)
        for depth, layer in enumerate(self.layers):
            following = np.zeros(layer.width + 1, np.int8)
            following[layer.next] = taken
            if depth in depths:
                following[layer.next[-1]] = taken + 1
                states = np.flatnonzero((taken == 1) & (self._after[depth + 1][layer.next[-1]] > 0))
                if len(states):
                    seconds[depth] = states
            taken = following[:-1]
        return seconds

    def sample(self, count: int, rng: random.Random) -> list[list[int]]:
        """Deals drawn in proportion to their weight, as a mask for each holder.

        Unweighted, a whole number below the total picks the deal of that rank: exactly uniform.
        """
        deals = np.tile([need.held for need in self.needs], (count, 1))
        each, states = np.arange(count), np.zeros(count, np.int64)
        if not self.weighted:
            ranks: Array = np.array([rng.randrange(self.total) for _ in each], self._kind)
        for layer, after in zip(self.layers, self._after[1:], strict=True):
            options = after[layer.next[:, states]]
            if layer.weight is not None:
                options *= layer.weight[:, states]
            ends = options.cumsum(0)
            if self.weighted:
                ranks = np.array([rng.random() for _ in each]) * ends[-1]
                ranks = np.minimum(ranks, np.nextafter(ends[-1], 0))
            row = (ends <= ranks).sum(0)
            ranks = ranks - (ends[row, each] - options[row, each])
            deals[each, np.array(layer.holders)[row]] |= layer.card
            states = layer.next[row, states]
        return deals.tolist()  # type: ignore[no-any-return]


def _onward(layer: Layer, after: Array) -> Array:
    """By holder and state, the weight of finishing the deal with the card given to that holder."""
    values: Array = after.take(layer.next)
    return values if layer.weight is None else values * layer.weight


def _backward(layer: Layer, after: Array, holders: slice = _ALL) -> Array:
    """Carry weights back over one card, which goes to one of these holders."""
    values = np.zeros(layer.next.shape[1] + 1, after.dtype)
    np.add.reduce(_onward(layer, after)[holders], 0, out=values[:-1])
    return values


def _forward(layer: Layer, before: Array, holders: slice = _ALL) -> Array:
    """Carry weights on over one card, which goes to one of these holders."""
    targets = layer.next[holders]
    flow = np.empty(targets.shape, before.dtype)
    flow[:] = before if layer.weight is None else before * layer.weight[holders]
    values = np.zeros(layer.width + 1, before.dtype)
    np.add.at(values, targets.ravel(), flow.ravel())
    return values[:-1]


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
