"""The joint chance of each answer to a suggestion and each envelope.

Hands are dealt in the order in which their players are asked. That everyone so far passed depends
only on the union of their hands, so one table of unions serves every suggestion.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..counting.hands import Needs
from ..counting.weights import Model, check_total
from .unions import CHUNK, Array, Sets, Space

_BATCH = 324
_PATTERNS = np.array([[bool(pattern >> kind & 1) for kind in range(3)] for pattern in range(8)])
"""Each way to hold some of a suspect, a weapon and a room."""


class Outcome(NamedTuple):
    """What one suggestion would tell."""

    bits: float
    chances: list[float]
    """For each player asked, of showing the suspect, weapon and room; last, of nobody showing."""


class Answers:
    """The shared work behind all the suggestions that one player could make.

    `alike` lists groups of interchangeable cards that no suggestion will name. Envelopes that
    differ only within such groups are lumped together, since no answer can tell them apart.
    """

    def __init__(
        self, needs: Sequence[Needs], asked: Sequence[int], model: Model, alike: Iterable[int]
    ) -> None:
        self._needs, self._asked, self._model = needs, asked, model
        self._space = space = Space(needs, alike)
        *self._hands, envelopes = map(space.hands, needs)
        lumps = space.standard(envelopes.masks)
        order = lumps.argsort()
        self._envelopes = Sets(envelopes.masks[order], envelopes.weights[order])
        self._lumps = np.unique(lumps[order], return_index=True)[1]
        self._earlier = [space.nothing]
        for seat in asked:
            self._earlier.append(space.join(self._earlier[-1], self._hands[seat]))
            choices = len(self._hands[seat].masks) + len(envelopes.masks)
            space.spend(len(self._earlier[-1].masks) * choices)
        later = space.nothing
        for seat in set(range(len(self._hands))) - set(asked):
            later = space.join(later, self._hands[seat])
        self._later = [later]
        for seat in reversed(asked[1:]):
            self._later.insert(0, space.join(self._later[0], self._hands[seat]))
        self._prior = self._all_pass(np.zeros(1, int))[0, 0]
        self._total = self._prior.sum()
        check_total(self._total, bool(self._total))

    def outcomes(self, suggestions: Sequence[Sequence[int]]) -> list[Outcome]:
        """The outcome of each suggestion, given as the bits of a suspect, a weapon and a room."""
        found = []
        for start in range(0, len(suggestions), _BATCH):
            found += self._outcomes(suggestions[start : start + _BATCH])
        return found

    def _outcomes(self, suggestions: Sequence[Sequence[int]]) -> list[Outcome]:
        named = np.array(suggestions, np.int64)
        bit = {card: self._space.mask(card) for card in set(named.ravel().tolist())}
        open_ = np.array([[bit[card] for card in cards] for cards in suggestions])
        unanswered = np.ones((len(named), 1, 1), bool)
        information, chances = np.zeros(len(named)), []
        for turn in range(len(self._asked) + 1):
            if turn < len(self._asked):
                needs = self._needs[self._asked[turn]]
                joint = self._shows(turn, open_, self._shares(named, needs) * unanswered)
                unanswered[(named & needs.held).any(1)] = False
            else:
                joint = self._all_pass(open_.sum(1)) * unanswered
            joint /= self._total
            chances.append(joint.sum(2))
            apart = chances[-1][:, :, None] * (self._prior / self._total)
            ratio = np.divide(joint, apart, out=np.ones_like(joint), where=joint * apart > 0)
            information += (joint * np.log2(ratio)).sum((1, 2))
        information[information < 1e-13] = 0
        return list(map(Outcome, information.tolist(), np.hstack(chances).tolist()))

    def _shares(self, named: Array, needs: Needs) -> Array:
        """By suggestion and by which of its open cards a player holds, how often each is shown."""
        matching = _PATTERNS | (named[:, None] & needs.held != 0)
        if not callable(self._model.refuter):
            return np.asarray(matching / np.maximum(matching.sum(2, keepdims=True), 1))
        shares = np.zeros(matching.shape)
        possible = named[:, None] & needs.open != 0
        for row, pattern in np.argwhere((possible >= _PATTERNS).all(2)):
            choice = self._model.choice(int(named[row] @ matching[row, pattern]))
            shares[row, pattern] = [choice.get(card, 0) for card in named[row].tolist()]
        return shares

    def _finishes(self, unions: Array, later: Callable[[Array], Array]) -> Array:
        """By union and envelope, the weight of dealing the other cards to the later players.

        An envelope that overlaps the union leaves too many cards, which no later union matches.
        """
        masks, weights = self._envelopes
        each: Array = later((self._space.all ^ unions)[:, None] ^ masks) * weights
        return np.add.reduceat(each, self._lumps, 1) if len(self._lumps) < len(masks) else each

    def _shows(self, turn: int, open_: Array, shares: Array) -> Array:
        """By suggestion, card and envelope, the weight of this player being the one to show it.

        If a union includes some named cards, the earlier players all passed exactly when this
        player's hand includes all of those.
        """
        space = self._space
        hands, unions = self._hands[self._asked[turn]], self._earlier[turn + 1].masks
        earlier, later = space.weigher(self._earlier[turn]), space.weigher(self._later[turn])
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
        joint = np.zeros((3, len(open_), len(self._lumps)))
        step = 16 + CHUNK // max(len(hands.masks), len(self._envelopes.masks), 2 * len(open_))
        for start in range(0, len(unions), step):
            finishes = self._finishes(unions[start : start + step], later)
            alive = finishes.any(1)
            masks = unions[start : start + step][alive]
            finishes = finishes[alive] * space.copies(masks)[:, None]
            reach = includes @ earlier(hands.masks[:, None] ^ masks)
            has = ((cards[:, None] & masks) != 0).view(np.uint8)
            pattern = first + (has[suspect] + 2 * has[weapon] + 4 * has[room])
            weight = reach.take(part_of.take(pattern) * len(masks) + np.arange(len(masks)))
            for kind in range(3):
                joint[kind] += (weight * shares[kind].take(pattern)) @ finishes
        return joint.transpose(1, 0, 2)

    def _all_pass(self, named: Array) -> Array:
        """By mask of named cards and by envelope, the weight of no player asked having any."""
        later, (masks, weights) = self._space.weigher(self._later[-1]), self._earlier[-1]
        joint = np.zeros((len(named), len(self._lumps)))
        step = 1 + CHUNK // max(len(named), len(self._envelopes.masks))
        for start in range(0, len(masks), step):
            part = slice(start, start + step)
            passes = ((named[:, None] & masks[part]) == 0) * weights[part]
            joint += passes @ self._finishes(masks[part], later)
        return joint[:, None]
