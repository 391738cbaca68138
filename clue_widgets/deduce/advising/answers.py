"""The joint chance of each answer and each envelope, when only the first player who can shows.

Hands are dealt in the order in which their players are asked. That everyone so far passed depends
only on the union of their hands, so one table of unions serves every suggestion.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..counting.hands import Needs
from ..counting.layers import Array
from ..counting.weights import Model, check_total
from .replies import Outcome, Suggestion
from .unions import CHUNK, Sets, Space, too_many_unions

_BATCH = 1000
_UNIONS = 500
"""How many suggestions, and how many unions, to work on at once."""
_PATTERNS = np.array([[bool(pattern >> kind & 1) for kind in range(3)] for pattern in range(8)])
"""Each way to hold some of a suspect, a weapon and a room."""


class Answers:
    """The shared work behind all the suggestions that one player could make.

    `alike` lists groups of interchangeable cards that no suggestion will name. Envelopes that
    differ only within such groups are lumped together, since no answer can tell them apart.
    It gives up once `count` suggestions would take `most_work`, or the shared work half of that.
    """

    def __init__(
        self,
        needs: Sequence[Needs],
        asked: Sequence[int],
        model: Model,
        alike: Iterable[int],
        count: int,
        most_work: float,
    ) -> None:
        self._needs, self._asked, self._model = needs, asked, model
        self._space = space = Space(needs, alike, most_work / 2)
        *self._hands, envelopes = map(space.hands, needs)
        lumps = space.standard(envelopes.masks)
        order = lumps.argsort()
        self._envelopes = Sets(envelopes.masks[order], envelopes.weights[order])
        lumps, self._lump_of = np.unique(lumps[order], return_inverse=True)
        self._lumps = len(lumps)
        self._earlier = [space.nothing]
        for seat in asked:
            self._earlier.append(space.join(self._earlier[-1], self._hands[seat]))
            choices = len(self._hands[seat].masks) + len(envelopes.masks)
            space.spend(len(self._earlier[-1].masks) * choices)
            if self.work(count) > most_work:
                raise too_many_unions()
        later = space.nothing
        for seat in set(range(len(self._hands))) - set(asked):
            later = space.join(later, self._hands[seat])
        self._later = [later]
        for seat in reversed(asked[1:]):
            self._later.insert(0, space.join(self._later[0], self._hands[seat]))

    def work(self, count: int) -> float:
        """About how many steps this many suggestions take, with those of the shared work."""
        lookup = 9 if self._space.is_dense else 12
        work = self._space.work + 42.0 * len(self._asked) * count * self._lumps
        for seat, unions in zip(self._asked, self._earlier[1:], strict=False):
            finishing = lookup * len(self._envelopes.masks)
            reaching = (lookup / 4 + count / 100) * len(self._hands[seat].masks)
            work += len(unions.masks) * (finishing + reaching + count * (2.3 + self._lumps / 27))
        return work

    def outcomes(self, suggestions: Sequence[Suggestion]) -> list[Outcome]:
        """The outcome of each suggestion."""
        found = []
        for start in range(0, len(suggestions), _BATCH):
            found += self._outcomes(suggestions[start : start + _BATCH])
        return found

    def _outcomes(self, suggestions: Sequence[Suggestion]) -> list[Outcome]:
        named = np.array(suggestions, np.int64)
        bit = {card: self._space.mask(card) for card in set(named.ravel().tolist())}
        open_ = np.array([[bit[card] for card in cards] for cards in suggestions], np.int64)
        # Naming nothing, in the last row, gives the weight of each envelope.
        passes = self._all_pass(np.append(open_.sum(1), 0))
        total = passes[-1].sum()
        check_total(total, bool(total))
        prior, unanswered = passes[-1] / total, np.ones((len(named), 1, 1), bool)
        information, chances = np.zeros(len(named)), []
        for turn in range(len(self._asked) + 1):
            if turn < len(self._asked):
                needs = self._needs[self._asked[turn]]
                joint = self._shows(turn, open_, self._shares(named, needs) * unanswered)
                unanswered[(named & needs.held).any(1)] = False
            else:
                joint = passes[:-1, None] * unanswered
            joint /= total
            chances.append(joint.sum(2))
            possible = chances[-1] > 0
            joint, apart = joint[possible], chances[-1][possible][:, None] * prior
            ratio = np.divide(joint, apart, out=np.ones_like(joint), where=joint * apart > 0)
            each = (joint * np.log2(ratio)).sum(1)
            information += np.bincount(possible.nonzero()[0], each, len(named))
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

    def _finishes(self, unions: Array, later: Callable[[Array], Array]) -> tuple[Array, Array]:
        """Some lumps; and by lump and union, the weight of dealing the rest to the later players.

        An envelope that overlaps a union leaves too many cards, which no later union matches.
        Neighbouring unions share many cards, so most such envelopes need not be tried.
        """
        tried = self._envelopes.masks & np.bitwise_and.reduce(unions) == 0
        masks, weights, lumps = (column[tried] for column in (*self._envelopes, self._lump_of))
        each = later(masks[:, None] ^ (self._space.all ^ unions)) * weights[:, None]
        if self._lumps < len(tried):
            is_first = np.ones(len(lumps), bool)
            is_first[1:] = lumps[1:] != lumps[:-1]
            return lumps[is_first], np.add.reduceat(each, is_first.nonzero()[0])
        return lumps, each

    def _shows(self, turn: int, open_: Array, shares: Array) -> Array:
        """By suggestion, card and envelope, the weight of this player being the one to show it.

        If a union includes some named cards, the earlier players all passed exactly when this
        player's hand includes all of those.
        """
        space = self._space
        hands, unions = self._hands[self._asked[turn]], self._earlier[turn + 1].masks
        earlier, later = space.weigher(self._earlier[turn]), space.weigher(self._later[turn])
        parts, part_of = np.unique((open_ @ _PATTERNS.T).ravel(), return_inverse=True)
        includes = (parts[:, None] & ~hands.masks) == 0
        used = includes.any(1)
        shares = (shares.reshape(-1, 3) * used[part_of, None]).T.copy()
        cards, card_of = np.unique(open_.ravel(), return_inverse=True)
        suspect, weapon, room = card_of.reshape(-1, 3).T
        first = 8 * np.arange(len(open_))[:, None]
        joint = np.zeros((3, self._lumps, len(open_)))
        step = min(_UNIONS, 32 + 3 * CHUNK // len(hands.masks))
        for start in range(0, len(unions), step):
            lumps, finishes = self._finishes(unions[start : start + step], later)
            alive = finishes.any(0)
            masks = unions[start : start + step][alive]
            finishes = finishes[:, alive] * space.copies(masks)
            absent = ~np.bitwise_or.reduce(masks)
            own, met = np.flatnonzero(hands.masks & absent == 0), used & (parts & absent == 0)
            reach = np.zeros((len(parts), len(masks)))
            ways = earlier(hands.masks[own, None] ^ masks)
            reach[met] = (includes[met].take(own, 1) * hands.weights[own]) @ ways
            has = ((cards[:, None] & masks) != 0).view(np.uint8)
            pattern = first + (has[suspect] + 2 * has[weapon] + 4 * has[room])
            weight = reach.take(part_of.take(pattern) * len(masks) + np.arange(len(masks)))
            for kind in range(3):
                shown = weight * shares[kind].take(pattern)
                rows = np.flatnonzero(shown.any(1))
                cells = lumps[:, None] * len(open_) + rows
                np.add.at(joint[kind].ravel(), cells.ravel(), (finishes @ shown[rows].T).ravel())
        return joint.transpose(2, 0, 1)

    def _all_pass(self, named: Array) -> Array:
        """By mask of named cards and by envelope, the weight of no player asked having any."""
        later, (masks, weights) = self._space.weigher(self._later[-1]), self._earlier[-1]
        joint = np.zeros((self._lumps, len(named)))
        for start in range(0, len(masks), _UNIONS):
            part = slice(start, start + _UNIONS)
            lumps, finishes = self._finishes(masks[part], later)
            joint[lumps] += finishes @ (((masks[part, None] & named) == 0) * weights[part, None])
        return joint.T
