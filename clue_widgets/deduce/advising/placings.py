"""The joint chance of the envelope and the holders of the three named cards, under any rule.

The cards are dealt one kind after another. A pass through one kind's layers keeps apart who took
each card that may be named, and which card the envelope took. The three passes then multiply.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ..counting.hands import Needs, automaton
from ..counting.layers import Array, Layer, layers_of, pruned
from ..counting.ordering import dealing_order
from ..counting.teams import Move
from ..counting.weights import IMPOSSIBLE, check_total
from .replies import Outcome, Replies, Suggestion, information

_MOST_NODES = 6_000
_MOST_MOVES = 500_000


class Kind:
    """The layers that deal one kind of card, and what a pass through them keeps apart."""

    def __init__(
        self, layers: Sequence[Layer], named: set[int], lump_of: Mapping[int, int], envelope: int
    ) -> None:
        self._layers, self._named, self._envelope = layers, named, envelope
        self.takers = {layer.card: _takers(layer) for layer in layers}
        """For each open card, the holders who have it in some deal."""
        inside = [card for card, takers in self.takers.items() if envelope in takers]
        lumps = sorted({lump_of[card] for card in inside})
        self._lump = {card: lumps.index(lump_of[card]) for card in inside}
        self.lumps = len(lumps)
        self.size = self.lumps * (1 + sum(len(self.takers.get(card, ())) for card in named))
        """How many weights a pass keeps apart."""
        self.moves = sum(int((layer.next < layer.width).sum()) for layer in layers)
        self.states = layers[0].next.shape[1]
        self._moves: dict[tuple[int, ...], Move] = {}

    def carry(self, weights: Array, forward: bool) -> dict[int, Array]:
        """Carry weights, by state and column, through the layers.

        Each named card gets a table by state, the card's holder, the envelope's lump and column.
        """
        table, rows = weights[:, None, None].repeat(self.lumps, 2), {}
        for layer in self._layers if forward else self._layers[::-1]:
            takers, old = self.takers[layer.card], table.shape[1]
            parts = [self._given(table, layer, takers, forward)]
            if layer.card in self._named:
                # Row 0 has all the deals. New rows split it by who takes this card.
                rows[layer.card] = slice(old, old + len(takers))
                parts += [self._given(table[:, :1], layer, [taker], forward) for taker in takers]
            table = np.concatenate(parts, 1) if len(parts) > 1 else parts[0]
        return {card: table[:, rows.get(card, slice(1))] for card in self._named}

    def _given(self, table: Array, layer: Layer, takers: list[int], forward: bool) -> Array:
        """The table once this layer's card goes to one of these holders."""
        if players := [holder for holder in takers if holder != self._envelope]:
            onward = self._move(layer, players).carry(table, 0, forward)
        else:
            onward = np.zeros((layer.width if forward else layer.next.shape[1], *table.shape[1:]))
        if self._envelope in takers:
            lump = np.s_[:, :, self._lump[layer.card], None]
            onward = onward.copy() if onward is table else onward
            onward[lump] += self._move(layer, [self._envelope]).carry(table[lump], 0, forward)
        return onward

    def _move(self, layer: Layer, holders: list[int]) -> Move:
        if (key := (layer.card, *holders)) not in self._moves:
            assert layer.weight is not None
            rows = [layer.holders.index(holder) for holder in holders]
            targets, weights = layer.next[rows], layer.weight[rows]
            allowed, shape = targets < layer.width, (targets.shape[1], layer.width)
            self._moves[key] = Move(allowed.nonzero()[1], targets[allowed], weights[allowed], shape)
        return self._moves[key]


class Placings:
    """Exact outcomes of some suggestions. It is quick with few players, or few lines.

    Envelopes whose cards have the same `lump_of` are lumped: no answer can tell them apart.
    """

    def __init__(
        self,
        needs: Sequence[Needs],
        replies: Replies,
        lump_of: Mapping[int, int],
        suggestions: Sequence[Suggestion],
    ) -> None:
        self._needs, self._replies = needs, replies
        named = [set(cards) for cards in zip(*suggestions, strict=True)]
        masks, cards = replies.kinds, dealing_order(needs)
        # The last two kinds are carried together, so the one with the most to keep apart is first.
        self._order = sorted(range(3), key=lambda kind: -len(named[kind]))
        order = [card for kind in self._order for card in cards if card & masks[kind]]
        automata = [automaton(need, order, _MOST_NODES) for need in needs]
        check_total(1, all(hands.scale > IMPOSSIBLE for hands in automata))
        layers = layers_of(order, dict(enumerate(automata)), True, _MOST_MOVES)
        check_total(1, bool(layers[-1].width))
        layers, envelope = pruned(layers), len(needs) - 1
        self._kinds = [
            Kind([each for each in layers if each.card & masks[k]], named[k], lump_of, envelope)
            for k in self._order
        ]
        self._holders = {card: self._holders_of(card) for cards in named for card in cards}

    def _holders_of(self, card: int) -> list[int]:
        takers = [holder for kind in self._kinds for holder in kind.takers.get(card, ())]
        held = [seat for seat, need in enumerate(self._needs) if need.held & card]
        return takers or held or [self._replies.face_up]

    def work(self, suggestions: Sequence[Suggestion]) -> float:
        """About how many steps their outcomes take."""
        first, middle, last = self._kinds
        work = 4.0 * (first.moves * first.size + last.moves * last.size)
        work += (
            middle.size * last.size * (3 * middle.moves + middle.states * (35 + first.size / 14))
        )
        envelopes = first.lumps * middle.lumps * last.lumps
        for cards in suggestions:
            placings = math.prod(len(self._holders[card]) for card in cards)
            endings = min(3 * placings, len(self._replies.endings))
            work += 70_000 + envelopes * (3 * placings + endings * (5 + placings / 10))
        return float(work)

    def outcomes(self, suggestions: Sequence[Suggestion]) -> list[Outcome]:
        """The outcome of each suggestion."""
        first, middle, last = self._kinds
        starts, ends = first.carry(np.ones((1, 1)), True), last.carry(np.ones((1, 1)), False)
        grouped: dict[int, dict[int, list[Suggestion]]] = {}
        for cards in suggestions:
            _, second, third = (cards[kind] for kind in self._order)
            grouped.setdefault(third, {}).setdefault(second, []).append(cards)
        found = {}
        for third, groups in grouped.items():
            end = ends[third]
            middles = middle.carry(end.reshape(len(end), -1), False)
            for second, group in groups.items():
                after = middles[second].reshape(middle.states, -1)
                for cards in group:
                    start = starts[cards[self._order[0]]]
                    joint = start.reshape(len(start), -1).T @ after
                    shape = *start.shape[1:3], *middles[second].shape[1:3], *end.shape[1:3]
                    joint = joint.reshape(shape).transpose(0, 2, 4, 1, 3, 5)
                    found[cards] = self._outcome(cards, joint)
        return [found[cards] for cards in suggestions]

    def _outcome(self, cards: Suggestion, joint: Array) -> Outcome:
        """The outcome, given the weights by three holders and then by three lumps."""
        check_total(joint.sum(), True)
        replies, holders = self._replies, np.ix_(*(self._holders[card] for card in cards))
        placings = replies.placing(*holders).transpose(self._order).ravel()
        joint = joint.reshape(len(placings), -1)
        possible = np.flatnonzero(joint.any(1))
        endings, shares = replies.branches(cards, placings[possible])
        endings, rows = np.unique(endings.ravel(), return_inverse=True)
        matrix = np.zeros((len(endings), len(placings)))
        np.add.at(matrix, (rows, possible.repeat(3)), shares.ravel())
        joint = matrix @ joint
        chances = np.bincount(endings, joint.sum(1) / joint.sum(), len(replies.endings))
        return Outcome(information(joint), chances)


def _takers(layer: Layer) -> list[int]:
    return [layer.holders[row] for row in np.flatnonzero((layer.next < layer.width).any(1))]
