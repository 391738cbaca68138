"""The joint chance of each answer to a suggestion and each envelope.

Hands are dealt in the order in which their players are asked. That everyone so far passed depends
only on the union of their hands, so one table of unions serves every suggestion.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .errors import OverBudget
from .evidence import bits
from .hands import DEAD, Needs, automaton
from .weights import Model, check_total

Array = NDArray[Any]

MOST_PAIRS = 250_000_000
"""The budget: how many pairs of a hand and a union of other hands may be looked at."""
MOST_SETS = 200_000
_DENSE_CARDS = 19
_CHUNK = 1 << 17
_BATCH = 324


class Sets(NamedTuple):
    """Sets of open cards, as sorted masks, each with a weight."""

    masks: Array
    weights: Array


class Outcome(NamedTuple):
    """What one suggestion would tell."""

    bits: float
    chances: list[float]
    """For each player asked, of showing the suspect, weapon and room; last, of nobody showing."""


class Answers:
    """The shared work behind all the suggestions that one player could make."""

    def __init__(self, needs: Sequence[Needs], asked: Sequence[int], model: Model) -> None:
        self._needs, self._asked, self._model = needs, asked, model
        self._cards = sorted({card for need in needs for card in bits(need.open)})
        self._bit = {card: 1 << index for index, card in enumerate(self._cards)}
        self._all = (1 << len(self._cards)) - 1
        self._dense = len(self._cards) <= _DENSE_CARDS
        self._mask_type = np.int32 if len(self._cards) < 32 else np.int64
        self._nothing = Sets(np.zeros(1, self._mask_type), np.ones(1))
        self._pairs = 0
        self._hands = [self._list_hands(need) for need in needs]
        self._earlier = [self._nothing]
        for seat in asked:
            self._earlier.append(self._join(self._earlier[-1], self._hands[seat]))
        later = self._nothing
        for seat in set(range(len(needs) - 1)) - set(asked):
            later = self._join(later, self._hands[seat])
        self._later = [later]
        for seat in reversed(asked[1:]):
            self._later.insert(0, self._join(self._later[0], self._hands[seat]))

    def _list_hands(self, needs: Needs) -> Sets:
        hands = automaton(needs, self._cards)
        check_total(1, np.isfinite(hands.scale).item())
        masks, logs, nodes = self._nothing.masks, np.zeros(1), np.zeros(1, int)
        for card, level in zip(bits(needs.open), hands.levels, strict=True):
            moves = np.array(level)[nodes].T
            nodes = moves[:2].ravel().astype(int)
            alive = nodes != DEAD
            masks = np.concatenate([masks, masks | self._bit[card]])[alive]
            logs, nodes = (moves[2:] + logs).ravel()[alive], nodes[alive]
            if len(masks) > MOST_SETS:
                raise _over_budget()
        return Sets(masks, np.exp(logs))

    def _join(self, unions: Sets, hands: Sets) -> Sets:
        """Every union of one of each that share no card."""
        self._pairs += len(unions.masks) * len(hands.masks)
        if self._pairs > MOST_PAIRS:
            raise _over_budget()
        table = np.zeros(self._all + 1 if self._dense else 0)
        parts: list[Sets] = []
        step = 1 + 2 * _CHUNK // len(hands.masks)
        for start in range(0, len(unions.masks), step):
            masks, weights = (column[start : start + step] for column in unions)
            apart = np.flatnonzero((masks[:, None] & hands.masks) == 0)
            rows = apart // len(hands.masks)
            columns = apart - rows * len(hands.masks)
            part = Sets(masks[rows] | hands.masks[columns], weights[rows] * hands.weights[columns])
            if self._dense:
                np.add.at(table, part.masks, part.weights)
            else:
                parts.append(part)
                if sum(len(part.masks) for part in parts) > 2 * MOST_SETS:
                    parts = [_merged(parts)]
        if self._dense:
            masks = np.flatnonzero(table != 0)
            return Sets(masks.astype(self._mask_type), table[masks])
        return _merged(parts) if parts else unions

    def _table(self, sets: Sets) -> "_Table":
        return _Table(sets, self._all + 1 if self._dense else 0)

    def _finishes(self, unions: Array, later: "_Table") -> Array:
        """By union and envelope, the weight of dealing the other cards to the later players.

        An envelope that overlaps the union leaves too many cards, which no later union matches.
        """
        envelopes = self._hands[-1]
        rest = (self._all ^ unions)[:, None] ^ envelopes.masks
        return later.weigh(rest) * envelopes.weights

    @cached_property
    def _prior(self) -> Array:
        """The weight of each envelope."""
        later, (masks, weights) = self._table(self._later[-1]), self._earlier[-1]
        prior = np.zeros(len(self._hands[-1].masks))
        step = 1 + _CHUNK // len(prior)
        for start in range(0, len(masks), step):
            part = slice(start, start + step)
            prior += weights[part] @ self._finishes(masks[part], later)
        check_total(prior.sum(), bool(prior.any()))
        return prior

    def outcomes(self, suggestions: Sequence[Sequence[int]]) -> list[Outcome]:
        """The outcome of each suggestion, given as the bits of a suspect, a weapon and a room."""
        found = []
        for start in range(0, len(suggestions), _BATCH):
            found += self._outcomes(suggestions[start : start + _BATCH])
        return found

    def _outcomes(self, suggestions: Sequence[Sequence[int]]) -> list[Outcome]:
        total = self._prior.sum()
        named = np.array(suggestions, np.int64)
        open_ = np.array([[self._bit.get(card, 0) for card in cards] for cards in suggestions])
        unanswered = np.ones(len(named), bool)
        information, chances = np.zeros(len(named)), []
        for turn in range(len(self._asked) + 1):
            if turn < len(self._asked):
                held = (named & self._needs[self._asked[turn]].held) != 0
                joint = self._shows(turn, open_, self._shares(named, held, open_, unanswered, turn))
                unanswered &= ~held.any(1)
            else:
                joint = self._all_pass(open_.sum(1)) * unanswered[:, None, None]
            joint /= total
            chance = joint.sum(2)
            apart = chance[:, :, None] * (self._prior / total)
            ratio = np.divide(
                joint, apart, out=np.ones_like(joint), where=(joint > 0) & (apart > 0)
            )
            information += (joint * np.log2(ratio)).sum((1, 2))
            chances.append(chance)
        information[information < 1e-13] = 0
        return list(map(Outcome, information.tolist(), np.hstack(chances).tolist()))

    def _shares(self, named: Array, held: Array, open_: Array, asked: Array, turn: int) -> Array:
        """By suggestion and by which of its open cards the player holds, who shows what."""
        matching = _PATTERNS[None] | held[:, None]
        if callable(self._model.refuter):
            shares = np.zeros(matching.shape)
            possible = (named & self._needs[self._asked[turn]].open) != 0
            for row, pattern in np.argwhere((possible[:, None] >= _PATTERNS).all(2)):
                cards = named[row].tolist()
                choice = self._model.choice(int(named[row] @ matching[row, pattern]))
                shares[row, pattern] = [choice.get(card, 0) for card in cards]
        else:
            shares = matching / np.maximum(matching.sum(2, keepdims=True), 1)
        return np.asarray(shares * asked[:, None, None])

    def _shows(self, turn: int, open_: Array, shares: Array) -> Array:
        """By suggestion, card and envelope, the weight of this player being the one to show it.

        If a union includes some named cards, the earlier players all passed exactly when this
        player's hand includes all of those.
        """
        hands, unions = self._hands[self._asked[turn]], self._earlier[turn + 1].masks
        earlier, later = self._table(self._earlier[turn]), self._table(self._later[turn])
        parts, part_of = np.unique((open_ @ _PATTERNS.T).ravel(), return_inverse=True)
        includes = ((parts[:, None] & ~hands.masks) == 0) * hands.weights
        used = includes.any(1)
        # The last row, of zeros, stands for every part that no hand includes.
        includes = np.vstack([includes[used], np.zeros(len(hands.masks))])
        part_of = np.where(used, used.cumsum() - 1, used.sum())[part_of]
        shares = shares.reshape(-1, 3).T.copy()
        cards, card_of = np.unique(open_.ravel(), return_inverse=True)
        suspect, weapon, room = card_of.reshape(-1, 3).T
        first = 8 * np.arange(len(open_))[:, None]
        joint = np.zeros((3, len(open_), len(self._prior)))
        step = 16 + _CHUNK // max(len(hands.masks), len(self._prior), 2 * len(open_))
        for start in range(0, len(unions), step):
            finishes = self._finishes(unions[start : start + step], later)
            alive = finishes.any(1)
            masks, finishes = unions[start : start + step][alive], finishes[alive]
            reach = includes @ earlier.weigh(hands.masks[:, None] ^ masks)
            has = ((cards[:, None] & masks) != 0).view(np.uint8)
            pattern = first + (has[suspect] + 2 * has[weapon] + 4 * has[room])
            weight = reach.take(part_of.take(pattern) * len(masks) + np.arange(len(masks)))
            for kind in range(3):
                joint[kind] += (weight * shares[kind].take(pattern)) @ finishes
        return joint.transpose(1, 0, 2)

    def _all_pass(self, named: Array) -> Array:
        """By suggestion and envelope, the weight of no player having an open named card."""
        later, (masks, weights) = self._table(self._later[-1]), self._earlier[-1]
        joint = np.zeros((len(named), len(self._prior)))
        step = 1 + _CHUNK // max(joint.shape)
        for start in range(0, len(masks), step):
            part = slice(start, start + step)
            passes = ((named[:, None] & masks[part]) == 0) * weights[part]
            joint += passes @ self._finishes(masks[part], later)
        return joint[:, None]


_PATTERNS = np.array([[bool(pattern >> kind & 1) for kind in range(3)] for pattern in range(8)])


class _Table:
    """The weight of any mask: by direct index if `size` is not 0, else by binary search."""

    def __init__(self, sets: Sets, size: int) -> None:
        self._sets, self._direct = sets, np.zeros(size)
        if size:
            self._direct[sets.masks] = sets.weights

    def weigh(self, masks: Array) -> Array:
        if len(self._direct):
            return self._direct.take(masks)
        known, weights = self._sets
        if not len(known):
            return np.zeros(masks.shape)
        at = known.searchsorted(masks)
        return np.where(known.take(at, mode="clip") == masks, weights.take(at, mode="clip"), 0)


def _merged(parts: list[Sets]) -> Sets:
    masks, index = np.unique(np.concatenate([part.masks for part in parts]), return_inverse=True)
    if len(masks) > MOST_SETS:
        raise _over_budget()
    return Sets(masks, np.bincount(index, np.concatenate([part.weights for part in parts])))


def _over_budget() -> OverBudget:
    return OverBudget(
        "Exact advice for these notes is over the budget: too many cards are still open. "
        "Use a seated player's notes, or ask again once more is known."
    )
