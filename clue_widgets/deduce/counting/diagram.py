"""Counts deals exactly, as the paths through a graph that lists every state of a part-deal.

Nothing is ever subtracted, so floats count exactly up to 2**53, and Python's integers take over
beyond that.
"""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .draws import Draws
from .hands import Automaton, Needs
from .layers import Array, Layer, layers_of
from .weights import IMPOSSIBLE

_ALL = slice(None)


class Diagram:
    """All the deals that meet some needs, each with its weight."""

    def __init__(
        self,
        needs: Sequence[Needs],
        order: Sequence[int],
        automata: Sequence[Automaton],
        weighted: bool,
    ) -> None:
        self.needs, self.weighted = needs, weighted
        self.scale = sum(hands.scale for hands in automata)
        """The logarithm of the unit in which weights are given."""
        self.layers: list[Layer] = []
        if self.scale > IMPOSSIBLE:
            self.layers = layers_of(order, dict(enumerate(automata)), weighted)
        self.effort = sum(layer.next.size for layer in self.layers)
        """The work of counting, in moves."""
        self._rough = self._finishes(float)
        self.is_wide = not weighted and self._rough[0][0] >= 2**53
        """Whether the counts need Python's integers, which are far slower than floats."""
        self._kind: type = object if self.is_wide else float

    @cached_property
    def _after(self) -> list[Array]:
        return self._finishes(object) if self.is_wide else self._rough

    @cached_property
    def total(self) -> Any:
        """The weight of all the deals."""
        return self._number(self._after[0][0])

    def _number(self, value: Any) -> Any:
        return float(value) if self.weighted else int(value)

    def _finishes(self, kind: type) -> list[Array]:
        """For each layer and state, the weight of all ways to finish the deal; then a zero."""
        ends = self.layers[-1].width if self.layers else 0
        after: list[Array] = [np.array([1] * ends + [0], kind)]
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

    def sample(self, count: int, rng: random.Random) -> Array:
        """Deals drawn in proportion to their weight, as a mask for each holder."""
        draws = Draws(self.needs, count, rng, None if self.weighted else self.total)
        states = np.zeros(count, np.int64)
        for layer, after in zip(self.layers, self._after[1:], strict=True):
            options = after.take(layer.next.take(states, 1))
            if layer.weight is not None:
                options *= layer.weight.take(states, 1)
            states = layer.next[draws.give(layer.card, layer.holders, options), states]
        return draws.deals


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
