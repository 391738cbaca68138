"""Counts deals when the states are too many to list.

The holders form three teams: two of players, and the envelope. A state of the deal is a state of
each team, so the weights of all states form a table with an axis for each, and dealing a card
multiplies it by a small matrix along each axis. The teams' cards must add up to the number dealt,
so only the *blocks* of the table in which they do are kept.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from ..logic.evidence import bits
from . import wide
from .alike import alike_cards
from .draws import Draws
from .hands import Automaton, Needs, over_budget, widths_of
from .layers import Array
from .teams import ENVELOPE, LEFT, OTHERS, RIGHT, Move, Moves, Team, two_teams

Table = dict[tuple[int, ...], Array]
"""The blocks, by how many cards each team has."""

MOST_STATES = 16_000_000
"""The budget, over all layers."""
_AXES = RIGHT, LEFT, ENVELOPE
"""Each team's axis, in the order in which they are offered a card."""
_STATES_PER_MOVE = 2
"""About how many states take as long here as one move does in a `Diagram`."""
_ONE = np.ones((1, 1, 1, 1))


class Blocks:
    """All the deals that meet some needs, each with its weight. It answers as a `Diagram` does."""

    def __init__(
        self,
        needs: Sequence[Needs],
        order: Sequence[int],
        automata: Sequence[Automaton],
        weighted: bool,
    ) -> None:
        self.needs, self.weighted = needs, weighted
        self.scale = sum(hands.scale for hands in automata)
        self._order, self._automata = order, automata
        players = two_teams(np.array([widths_of(hands, order) for hands in automata[:-1]]))
        self._teams = [
            Team(members, order, automata, weighted) for members in (*players, [len(needs) - 1])
        ]
        states = sum(map(self._states_at, range(len(order))))
        if states > MOST_STATES:
            raise over_budget()
        self.effort = states // _STATES_PER_MOVE
        self._moves = list(zip(*(team.moves for team in self._teams), strict=True))
        self._full = tuple(sum(needs[h].room for h in team.members) for team in self._teams)
        self._after = [*self._backward(self._moves)][::-1]
        start = self._after[0].get((0, 0, 0), 0 * _ONE)
        self.total: Any = (start if weighted else wide.whole(start)).item()
        if not weighted and self.total > wide.LARGEST:
            raise over_budget()

    def _states_at(self, depth: int) -> int:
        sizes = [np.append(team.states[depth].sizes, 0) for team in self._teams]
        return int(np.convolve(np.convolve(sizes[0], sizes[1]), sizes[2])[depth : depth + 1].sum())

    def _backward(self, moves: Sequence[Sequence[Moves]]) -> Iterator[Table]:
        """From the end to the start, the weight of all ways to finish from each state."""
        yield (table := {self._full: _ONE})
        for depth in reversed(range(len(moves))):
            yield (table := self._dealt(table, moves[depth], forward=False))

    def _dealt(self, table: Table, moves: Sequence[Moves], forward: bool) -> Table:
        """Carry weights over one card. One team takes it, and the other two skip it."""
        waiting, taken = table, dict[tuple[int, ...], Array]()
        for team, own in enumerate(moves):
            taken = _moved(taken, team, own, 0, forward)
            for key, block in _moved(waiting, team, own, 1, forward).items():
                taken[key] = taken[key] + block if key in taken else block
            if team < len(moves) - 1:
                waiting = _moved(waiting, team, own, 0, forward)
        return taken if self.weighted else wide.carried(taken)

    def _summed(self, sums: Callable[[Callable[[Array], Array]], Array]) -> Array:
        """Sums of products, exact if unweighted. `sums` is handed a way to read a block."""
        rough = sums(wide.rounded)
        if self.weighted:
            return rough
        if rough.max(initial=0) < 2**53:
            return rough.astype(np.int64).astype(object)
        return wide.recovered(rough, sums(wide.wrapped))

    def cells(self) -> dict[tuple[int, int], Any]:
        """The weight of the deals that give each open card to each holder who may have it."""
        return dict(self._cells)

    @cached_property
    def _cells(self) -> dict[tuple[int, int], Any]:
        """Alike cards have the same cells, so only the first of each group is worked out."""
        groups = alike_cards([sum(self._order)], self.needs)
        group_of = {card: group for group in groups for card in bits(group)}
        before: Table = {(0, 0, 0): _ONE}
        gains: dict[int, Array] = {}
        held: dict[int, Array] = {}
        for depth, group in enumerate(group_of[card] for card in self._order):
            earlier, before = before, self._dealt(before, self._moves[depth], forward=True)
            if group in gains:
                continue
            if self.weighted:
                gains[group] = self._flows(depth, earlier)
            else:
                if depth not in held:
                    held[depth] = self._held(depth, earlier)
                held[depth + 1] = self._held(depth + 1, before)
                gains[group] = held[depth + 1] - held[depth]
            if len(gains) == len(groups):
                break
        return {
            (card, holder): gain
            for card in self._order
            for holder, gain in enumerate(gains[group_of[card]].tolist())
            if self.needs[holder].open & card
        }

    def _held(self, depth: int, before: Table) -> Array:
        """By holder, the cards taken so far, added up over all deals.

        Its rise over one card counts the deals that give that card to the holder.
        """
        after = self._after[depth]

        def sums(read: Callable[[Array], Array]) -> Array:
            kind = read(_ONE).dtype
            states = [team.states[depth] for team in self._teams]
            through = [np.zeros(len(each.held), kind) for each in states]
            for key in before.keys() & after.keys():
                deals = read(before[key]) * read(after[key])
                rows = deals.sum(2)
                margins = deals.sum((0, 1)), rows.sum(1), rows.sum(0)
                for each, count, totals, margin in zip(states, key, through, margins, strict=True):
                    totals[each.group(count)] += margin
            held = np.zeros(len(self.needs), kind)
            for team, each, totals in zip(self._teams, states, through, strict=True):
                held[team.members] = totals @ each.held.astype(kind)
            return held

        return self._summed(sums)

    def _flows(self, depth: int, before: Table) -> Array:
        """By holder, the weight of taking one card. It only adds, so tiny chances stay accurate."""
        flows, moves = np.zeros(len(self.needs)), self._moves[depth]
        afters = [self._after[depth + 1]]
        for index in (2, 1):
            afters.insert(0, _moved(afters[0], index, moves[index], 0, forward=False))
        for index, (team, after) in enumerate(zip(self._teams, afters, strict=True)):
            holders = np.array(team.layers[depth].holders)
            for key, block in before.items():
                move, onward = moves[index].get((key[index], 1)), _plus(key, index, 1)
                if move and onward in after:
                    each = move.flows(block, after[onward], _AXES[index])
                    flows += np.bincount(holders[team.takers[depth][key[index]]], each, len(flows))
            if index < 2:
                before = _moved(before, index, moves[index], 0, forward=True)
        return flows

    @cached_property
    def _unweighted(self) -> "Blocks":
        """The deals that weigh anything at all, each counted once."""
        return Blocks(self.needs, self._order, self._automata, False) if self.weighted else self

    def paths(self) -> float:
        """How many deals weigh anything at all, however little."""
        return float(self._unweighted.total)

    def possible(self) -> set[tuple[int, int]]:
        """The cells of `cells` that some deal has, however little it weighs."""
        weights = [layer.weight for team in self._teams for layer in team.layers]
        lightest = math.prod(float(each.min(initial=1)) for each in weights if each is not None)
        cells = self._cells if lightest > 1e-300 else self._unweighted._cells
        return {cell for cell, weight in cells.items() if weight}

    def envelopes(self) -> dict[int, Any]:
        """The weight of each possible envelope.

        The envelope's axis now lists which card it took first, on the way forward, and which it
        takes third, on the way back. One product at its second card pairs them up. Only one card
        of each alike group is tried.
        """
        order, envelope = self._order, self._automata[-1]
        groups = {group & -group: group for group in alike_cards([envelope.open], self.needs)}
        tried = [card for card in order if card in groups]
        moves, seen = [], 0
        for card, (right, left, _) in zip(order, self._moves, strict=True):
            moves.append((right, left, _remembering(seen, len(tried) - seen, card in groups)))
            seen += card in groups
        thirds = [_having(2, table) for table in self._backward(moves)][:-1]
        table: Table = {(0, 0, 0): _ONE}
        found = {}
        for card, (right, left, own) in zip(order, moves, strict=True):
            seen, after = (tried.index(card) if card in groups else 0), thirds.pop()
            if seen:
                own = own | {(1, 1): _shifted(seen, seen)}
            table = self._dealt(table, (right, left, own), forward=True)
            firsts = _having(2, table)
            table = {key: block for key, block in table.items() if key not in firsts}
            if pairs := [(firsts[key], after[key]) for key in firsts if key in after]:
                ways = self._paired(pairs).ravel().tolist()
                ends = product(tried[:seen], tried[seen + 1 :])
                for (first, third), value in zip(ends, ways, strict=True):
                    weight = value and envelope.weight(order, first | card | third)
                    if value := value * (weight if self.weighted else bool(weight)):
                        for cards in product(*(bits(groups[c]) for c in (first, card, third))):
                            found[sum(cards)] = value
        return found

    def _paired(self, pairs: Sequence[tuple[Array, Array]]) -> Array:
        """By first and third card, the weight of the deals through some pairs of blocks."""

        def sums(read: Callable[[Array], Array]) -> Array:
            products = []
            for pair in pairs:
                first, third = (read(b).swapaxes(0, 1).reshape(b.shape[2], -1) for b in pair)
                is_float = first.dtype == float
                products.append(first @ third.T if is_float else np.einsum("is,js", first, third))
            return np.asarray(np.sum(products, 0))

        return self._summed(sums)

    def sample(self, count: int, rng: random.Random) -> Array:
        """Deals drawn in proportion to their weight, as a mask for each holder."""
        draws = Draws(self.needs, count, rng, None if self.weighted else self.total)
        states = [np.zeros(count, np.int64) for _ in self._teams]
        for depth, card in enumerate(self._order):
            layers = [team.layers[depth] for team in self._teams]
            holders = sorted({holder for layer in layers for holder in layer.holders} - {OTHERS})
            # Each team's row for each holder. A team with no row for the others took the card.
            rows = [
                np.array([layer.holders.index(h) if h in layer.holders else -1 for h in holders])
                for layer in layers
            ]
            reached = [
                layer.next.take(state, 1) for layer, state in zip(layers, states, strict=True)
            ]
            options = self._finishes(depth + 1, reached, rows)
            for layer, state, row in zip(layers, states, rows, strict=True):
                if layer.weight is not None and (layer.weight != 1).any():
                    options *= layer.weight.take(state, 1)[row]
            chosen = draws.give(card, holders, options)
            states = [
                each[row[chosen], draws.each] for each, row in zip(reached, rows, strict=True)
            ]
        return draws.deals

    def _finishes(self, depth: int, reached: Sequence[Array], rows: Sequence[Array]) -> Array:
        """The weight of finishing from some states, given as some `rows` of each team's."""
        table, teams = self._after[depth], [team.states[depth] for team in self._teams]
        # The blocks end to end, and then a zero for every state that is not among them.
        parts = [block.swapaxes(0, 1).reshape(block.shape[1], -1) for block in table.values()]
        flat = np.hstack([*parts, np.zeros((len(parts[0]), 1))])
        nowhere = flat.shape[1]
        # By the right team's count and a state of the other two, where that row of a block starts.
        _, left, envelope = teams
        starts = np.full(
            (len(teams[0].sizes) + 1, len(left.held) + 1, len(envelope.held) + 1), nowhere
        )
        start = 0
        for (on_right, on_left, inside), block in table.items():
            height, _, middle, width = block.shape
            places = start + width * np.arange(height * middle).reshape(height, middle)
            starts[on_right, left.group(on_left)[:, None], envelope.group(inside)] = places
            start += height * middle * width
        counts = np.append(teams[0].counts, len(teams[0].sizes)) * starts[0].size
        row_of = counts.take(reached[0])[rows[0]]
        row_of += (reached[1] * starts.shape[2])[rows[1]]
        row_of += reached[2][rows[2]]
        index = starts.take(row_of)
        index += np.append(teams[0].places, 0).take(reached[0])[rows[0]]
        digits = flat.take(index, 1, mode="clip").swapaxes(0, 1)
        return wide.rounded(digits) if self.weighted or self.total < 2**53 else wide.whole(digits)


def _plus(key: tuple[int, ...], team: int, more: int) -> tuple[int, ...]:
    return (*key[:team], key[team] + more, *key[team + 1 :]) if more else key


def _moved(table: Table, team: int, moves: Moves, took: int, forward: bool) -> Table:
    """A table after one team takes a card or skips it; or, backward, before it does."""
    found, axis = {}, _AXES[team]
    for key, block in table.items():
        if move := moves.get((key[team] if forward else key[team] - took, took)):
            found[_plus(key, team, took if forward else -took)] = move.carry(block, axis, forward)
    return found


def _having(count: int, table: Table) -> Table:
    """The blocks in which the envelope has this many cards."""
    return {key: block for key, block in table.items() if key[-1] == count}


def _remembering(seen: int, unseen: int, may_take: bool) -> Moves:
    """The moves of an envelope that never takes a second card.

    With one card, its state is which of the `seen` that was. With two, it is which of the `unseen`
    will be its third.
    """
    moves = {(0, 0): _shifted(1, 1), (3, 0): _shifted(1, 1)}
    if seen:
        moves[1, 0] = _shifted(seen, seen + may_take)
    if unseen > may_take:
        moves[2, 0] = _shifted(unseen, unseen - may_take, -may_take)
    if may_take:
        moves[0, 1], moves[2, 1] = _shifted(1, seen + 1, seen), _shifted(unseen, 1)
    return moves


def _shifted(before: int, after: int, by: int = 0) -> Move:
    """The move that adds `by` to each state's number, where there is such a state."""
    sources = np.arange(max(0, -by), min(before, after - by))
    return Move(sources, sources + by, np.ones(len(sources)), (before, after))
