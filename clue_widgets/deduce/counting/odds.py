"""Exact chances for every card, holder and solution."""

import math
import random
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ...model.cards import Triple
from ...model.drawable import Drawable
from ...model.errors import ClueError
from ...model.names import counted, quoted
from ...model.numbers import is_whole
from ...model.view import ENVELOPE
from ..errors import Conflict
from ..logic.evidence import bits, claim_of
from ..notation.drafts import draft, drafts_of
from ..notation.entries import Entry
from ..results import Chance, Deal, entropy, percent
from .weights import Model, check_total

if TYPE_CHECKING:
    from ..notes import Notes
    from .deals import Deals
    from .layers import Array

Statement = str | Mapping[str, str]
"""A line of notation, "Bo lacks Rope", or cards with their holders, {"Rope": "Bo"}."""

MOST_SAMPLES = 1_000_000
_ALMOST_ONE = math.nextafter(1, 0)
_ALMOST_ZERO = math.nextafter(0, 1)


class Solution(NamedTuple):
    """A possible envelope and its chance."""

    cards: Triple
    chance: Chance

    def __str__(self) -> str:
        return f"{self.cards} ({percent(self.chance)})"


class Odds(Drawable):
    """What `Notes.odds` returns. Chances are Fractions, or floats if deals are weighted."""

    def __init__(self, notes: "Notes", model: Model) -> None:
        self.notes = notes
        self._model = model
        self._premises, self._header = model.premises, model.header
        deals = self._deals_with(())
        assert deals is not None
        if model.is_weighted:
            check_total(deals.total, bool(deals.total or deals.paths()))
        self._deals = deals

    def _deals_with(self, more: Iterable[Entry]) -> "Deals | None":
        """The deals that fit the notes and some more entries. None if plainly there are none."""
        from .deals import deals_of

        more = tuple(more)
        claims = [claim_of(self._header, entry) for entry in more]
        evidence = self._premises.evidence.plus(claims).simplified()
        if evidence is None:
            return None
        if not self._model.is_weighted:
            return deals_of(evidence)
        return deals_of(evidence, self._model.factors(self.notes.entries + more))

    @property
    def assumption(self) -> str:
        """What these odds take for granted, in a sentence to show beside them."""
        return self._model.assumption

    @cached_property
    def _plain(self) -> "Odds":
        return self.notes.odds()

    @property
    def deals(self) -> int:
        """How many deals fit the notes, whatever they weigh."""
        return self._plain.deals if self._model.is_weighted else int(self._deals.total)

    def count(self, card: str, holder: str = ENVELOPE) -> int:
        """How many of those deals put this card with this holder."""
        if self._model.is_weighted:
            return self._plain.count(card, holder)
        return int(self._cells.get(self._cell(card, holder), 0))

    def probability(self, card: str, holder: str = ENVELOPE) -> Chance:
        """The chance that this holder has this card. It is 0 or 1 only if that is certain."""
        bit, seat = cell = self._cell(card, holder)
        weight, total = self._cells.get(cell, 0), self._deals.total
        if not self._model.is_weighted:
            return Fraction(int(weight), total)
        holders = self._possible.get(bit, ())
        if seat not in holders or len(holders) == 1:
            return float(seat in holders)
        return min(max(float(weight / total), _ALMOST_ZERO), _ALMOST_ONE)

    def _cell(self, card: str, holder: str) -> tuple[int, int]:
        header = self._header
        return header.bit[header.deck.card(card)], header.seat[header.holder(holder)]

    @cached_property
    def _cells(self) -> dict[tuple[int, int], float]:
        cells = self._deals.cells()
        for seat, needs in enumerate(self._deals.needs):
            cells.update({(card, seat): self._deals.total for card in bits(needs.held)})
        return cells

    @cached_property
    def _possible(self) -> dict[int, set[int]]:
        faint = () if all(self._cells.values()) else self._deals.possible()
        holders: dict[int, set[int]] = {}
        for (card, seat), weight in self._cells.items():
            if weight or (card, seat) in faint:
                holders.setdefault(card, set()).add(seat)
        return holders

    @cached_property
    def solutions(self) -> tuple[Solution, ...]:
        """Every possible envelope with its chance, likeliest first, then in the deck's order."""
        cards, weights = self._header.deck.cards, self._deals.envelopes()
        total, ranked = self._deals.total, []
        for mask, weight in weights.items():
            chance: Chance = Fraction(1)
            if not self._model.is_weighted:
                chance, rank = Fraction(weight, total), weight
            else:
                chance = min(weight / total, _ALMOST_ONE) if len(weights) > 1 else 1.0
                rank = float(f"{chance:.11e}")
            ranked.append((-rank, [bit.bit_length() - 1 for bit in bits(mask)], chance))
        return tuple(
            Solution(Triple(cards[suspect], cards[weapon], cards[room]), chance)
            for _, (suspect, weapon, room), chance in sorted(ranked)
        )

    @property
    def entropy(self) -> float:
        """The uncertainty about the envelope, in bits."""
        return entropy(*(solution.chance for solution in self.solutions))

    def chance(self, *events: Statement, given: Statement | Iterable[Statement] = ()) -> Chance:
        """The chance that all the events are true, if all those `given` are.

        For example `odds.chance("envelope has Plum, Rope", given="Bo lacks Hall")`.
        """
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            given = [given]
        conditions = self._entries(given)
        known = self._deals_with(conditions) if conditions else self._deals
        if known is None or not known.paths():
            raise Conflict("What is given cannot be true, so no chance follows from it.")
        both = self._deals_with(conditions + self._entries(events))
        if not self._model.is_weighted:
            return Fraction(both.total if both else 0, known.total)
        check_total(known.total, True)
        if both is None or not both.paths():
            return 0.0
        log = math.log(max(both.total / known.total, _ALMOST_ZERO)) + both.scale - known.scale
        if log > -1e-9 and both.paths() == known.paths():
            return 1.0
        return min(max(math.exp(log), _ALMOST_ZERO), _ALMOST_ONE)

    def _entries(self, events: Iterable[Statement]) -> tuple[Entry, ...]:
        drafts = []
        for event in events:
            if isinstance(event, Mapping):
                drafts += [draft(self._header, at, "has", [card]) for card, at in event.items()]
            else:
                drafts += drafts_of(self._header, [event])
        return self._premises.plus(drafts).entries[len(self.notes.entries) :]

    def sample(self, count: int = 1, seed: int | random.Random | None = None) -> list[Deal]:
        """Independent deals that fit: exactly uniform, or in proportion to their weights."""
        if not (is_whole(count) and 0 <= count <= MOST_SAMPLES):
            raise ClueError(f"Ask for 0 to {MOST_SAMPLES:,} deals, not {quoted(count)}.")
        if is_whole(seed):
            seed = int(seed)
        elif not isinstance(seed, random.Random | None):
            raise ClueError(f"The seed is a whole number or a random.Random, not {quoted(seed)}.")
        rng = seed if isinstance(seed, random.Random) else random.Random(seed)
        header, drawn = self._header, self._sampler.sample(int(count), rng).tolist()
        hands = {mask: header.cards(mask) for mask in {mask for deal in drawn for mask in deal}}
        return [
            Deal(Triple(*hands[deal[-1]]), header.by_player(hands[mask] for mask in deal))
            for deal in drawn
        ]

    @cached_property
    def _sampler(self) -> "Deals":
        from .deals import for_sampling

        return for_sampling(self._deals)

    def __str__(self) -> str:
        from .sheet import odds_sheet

        return odds_sheet(self)

    def __repr__(self) -> str:
        return f"<Odds over {counted(self.deals, 'deal')}>"


def sample_masks(odds: Odds, count: int, rng: random.Random) -> "Array":
    """Like `Odds.sample`, for arithmetic: by deal and holder, a mask of cards."""
    return odds._deals.sample(count, rng)
