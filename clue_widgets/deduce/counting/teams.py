"""A few holders considered apart from the rest, and what each card does to their state."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from .hands import Automaton
from .layers import Array, Layer, layers_of, pruned

OTHERS = -1
"""The holder who stands for everyone outside the team."""
LEFT, ENVELOPE, RIGHT = 0, 2, 3
"""The axis of a block along which each team's states lie."""
_SPARSE = 60
"""A matrix with fewer than one entry in this many is not worth writing out."""


class Move:
    """A sparse matrix from some states of a team to some of the next."""

    def __init__(
        self, sources: Array, targets: Array, weights: Array, shape: tuple[int, int]
    ) -> None:
        self.sources, self.targets, self.weights, self.shape = sources, targets, weights, shape
        self.is_dense = shape[0] * shape[1] <= _SPARSE * len(sources)
        self._changes_nothing = len(sources) == shape[0] == shape[1] and bool(
            (sources == targets).all() and not self._is_weighted
        )

    @cached_property
    def _is_weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @cached_property
    def _matrix(self) -> Array:
        cells = self.sources * self.shape[1] + self.targets
        return np.bincount(cells, self.weights, self.shape[0] * self.shape[1]).reshape(self.shape)

    def carry(self, block: Array, axis: int, forward: bool) -> Array:
        """Multiply a block by this matrix along one axis, or backward by its transpose."""
        if self._changes_nothing:
            return block
        if not self.is_dense:
            return self._carry_sparsely(block, axis, forward)
        matrix = self._matrix if forward else self._matrix.T
        if axis == LEFT:
            return (matrix.T @ block.reshape(len(block), -1)).reshape(-1, *block.shape[1:])
        if axis == RIGHT:
            return (block.reshape(-1, len(matrix)) @ matrix).reshape(*block.shape[:-1], -1)
        return np.asarray(matrix.T @ block)

    @cached_property
    def _rounds(self) -> dict[bool, list[tuple[Array, Array, Array]]]:
        return {
            True: _in_rounds(self.sources, self.targets, self.weights),
            False: _in_rounds(self.targets, self.sources, self.weights),
        }

    def _carry_sparsely(self, block: Array, axis: int, forward: bool) -> Array:
        rows = np.ascontiguousarray(block.swapaxes(0, axis))
        sums = np.zeros((self.shape[forward], *rows.shape[1:]))
        for repeat, (sources, targets, weights) in enumerate(self._rounds[forward]):
            values = rows.take(sources, 0)
            if self._is_weighted:
                values *= weights[:, None, None, None]
            if repeat:
                values += sums.take(targets, 0)
            sums[targets] = values
        return sums.swapaxes(0, axis)

    def flows(self, before: Array, after: Array, axis: int) -> Array:
        """For each entry, the weight of all the deals that pass through it."""
        before, after = (b.swapaxes(0, axis).reshape(b.shape[axis], -1) for b in (before, after))
        if self.is_dense:
            return np.asarray((before @ after.T)[self.sources, self.targets] * self.weights)
        sums = np.einsum("ij,ij->i", before[self.sources], after[self.targets])
        return np.asarray(sums * self.weights)


def _in_rounds(sources: Array, targets: Array, weights: Array) -> list[tuple[Array, Array, Array]]:
    """The entries in groups within which no target is repeated."""
    order = targets.argsort()
    repeats = np.arange(len(order)) - targets[order].searchsorted(targets[order])
    rounds = (order[repeats == repeat] for repeat in range(repeats.max() + 1))
    return [(sources[part], targets[part], weights[part]) for part in rounds]


Moves = dict[tuple[int, int], Move]
"""For one card: by how many cards a team has, and by whether it takes this one, the move."""


class States:
    """A team's states between two cards, grouped by how many cards it has taken."""

    def __init__(self, held: Array) -> None:
        self.held = held
        """By state and member, how many cards that member has taken."""
        self.counts = held.sum(1)
        self.sizes = np.bincount(self.counts)
        self._order = self.counts.argsort(kind="stable")
        self._starts = self.sizes.cumsum() - self.sizes
        self.places = np.empty(len(held), np.int64)
        """Where each state comes in its group."""
        self.places[self._order] = np.arange(len(held)) - self._starts.repeat(self.sizes)

    def group(self, count: int) -> Array:
        """The states with this many cards, in order."""
        return np.asarray(self._order[self._starts[count] :][: self.sizes[count]])


class Team:
    """The graph of some holders' part-deals, as if the others would take any card open to them."""

    def __init__(
        self,
        members: Sequence[int],
        order: Sequence[int],
        automata: Sequence[Automaton],
        weighted: bool,
    ) -> None:
        self.members = list(members)
        elsewhere = 0
        for holder, hands in enumerate(automata):
            if holder not in members:
                elsewhere |= hands.open
        anything = Automaton(elsewhere, [[(0, 0, 0.0, 0.0)]] * elsewhere.bit_count(), 0.0)
        own: Mapping[int, Automaton] = {holder: automata[holder] for holder in members}
        self.layers = pruned(layers_of(order, {**own, OTHERS: anything}, weighted))
        self.states = [States(np.zeros((self.layers[0].next.shape[1], len(members)), np.int8))]
        self.moves: list[Moves] = []
        self.takers: list[dict[int, Array]] = []
        """By card and by the team's count, the row of the layer behind each entry of a take."""
        for layer in self.layers:
            self._add(layer)

    def _add(self, layer: Layer) -> None:
        before = self.states[-1]
        rows, sources = (layer.next < layer.width).nonzero()
        targets = layer.next[rows, sources]
        gains = np.equal.outer(layer.holders, self.members)
        ways_in = np.empty(layer.width, np.int64)
        ways_in[targets] = np.arange(len(targets))
        after = States(before.held[sources[ways_in]] + gains[rows[ways_in]])
        weights = np.ones(len(rows)) if layer.weight is None else layer.weight[rows, sources]
        kinds = (2 * before.counts[sources] + gains.sum(1)[rows]).astype(np.int8)
        order = kinds.argsort(kind="stable")
        sources, targets = before.places[sources[order]], after.places[targets[order]]
        rows, weights = rows[order], weights[order]
        moves, takers = {}, {}
        for kind, (start, end) in enumerate(pairwise([0, *np.bincount(kinds).cumsum().tolist()])):
            if start < end:
                (count, took), part = divmod(kind, 2), slice(start, end)
                shape = int(before.sizes[count]), int(after.sizes[count + took])
                moves[count, took] = Move(sources[part], targets[part], weights[part], shape)
                if took:
                    takers[count] = rows[part]
        self.states.append(after)
        self.moves.append(moves)
        self.takers.append(takers)


def two_teams(widths: Array) -> tuple[list[int], list[int]]:
    """The players split so that neither team has many states, given each one's nodes by layer."""
    players = np.arange(len(widths))
    splits = np.arange(1 << len(players) - 1)[:, None] >> players & 1
    logs = np.log(widths)
    best = splits[(np.exp(splits @ logs) + np.exp((1 - splits) @ logs)).sum(1).argmin()]
    return players[best == 1].tolist(), players[best == 0].tolist()
