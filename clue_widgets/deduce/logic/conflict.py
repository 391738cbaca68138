"""Picks out the few claims that make evidence impossible."""

from collections.abc import Mapping, Sequence

from .evidence import Claim, Evidence, bits
from .search import find_deal

_EFFORT = 400_000
"""How much work `smallest` may spend on beating a minimal conflict: about a second."""
_SEARCH_COST = 40


def distinct(claims: Sequence[Claim]) -> dict[int, Claim]:
    """The claims by position, without repeats."""
    first: dict[Claim, int] = {}
    for index, claim in enumerate(claims):
        first.setdefault(claim, index)
    return {index: claim for claim, index in first.items()}


def minimal(base: Evidence, claims: Mapping[int, Claim]) -> list[int]:
    """Keys of claims that conflict with `base`, none of which can be dropped.

    All the claims together must conflict with it. Those listed first are preferred.
    """
    core: list[int] = []
    keys = list(claims)
    while deal := find_deal(base):
        evidence, done = base, 0
        for index, key in enumerate(keys):
            if claims[key].holds_in(deal):
                continue
            more = evidence.plus(claims[key] for key in keys[done : index + 1]).simplified()
            deal = find_deal(more, deal) if more else None
            if not (more and deal):
                break
            evidence, done = more, index + 1
        else:
            raise AssertionError("The claims do not conflict.")
        core.append(key)
        base, keys = base.plus([claims[key]]), keys[:index]
    return sorted(core)


def smallest(base: Evidence, claims: Mapping[int, Claim]) -> list[int]:
    """A conflict of the fewest claims, or a minimal one if that search runs out of effort.

    Every conflict includes a claim from each set whose removal cures the notes. So collect such
    cures until the smallest selection that touches them all is itself a conflict.
    """
    best = minimal(base, claims)
    keys = list(claims)
    search = _Cures(base, list(claims.values()))
    size = 1
    while size < len(best) and search.effort > 0:
        chosen = search.touching_all(0, 0, size)
        if chosen is None:
            size += 1
        elif not search.add_cure(chosen):
            return sorted(keys[bit.bit_length() - 1] for bit in bits(chosen))
    return best


class _Cures:
    """Sets of claims, as bit masks, without which the rest can all be true."""

    def __init__(self, base: Evidence, claims: list[Claim]) -> None:
        self.base, self.claims = base, claims
        self.cures: list[int] = []
        self.effort = _EFFORT

    def touching_all(self, chosen: int, barred: int, more: int) -> int | None:
        """`chosen` and at most `more` other claims, so as to include one of every cure."""
        self.effort -= 1 + len(self.cures) // 8
        missed = [cure & ~barred for cure in self.cures if not cure & chosen]
        if not missed:
            return chosen
        if more and self.effort > 0:
            for bit in bits(min(missed, key=int.bit_count)):
                if (found := self.touching_all(chosen | bit, barred, more - 1)) is not None:
                    return found
                barred |= bit
        return None

    def add_cure(self, chosen: int) -> bool:
        """Find a cure that spares the chosen claims. False if they conflict by themselves."""
        evidence = self.base.plus(self.claims[bit.bit_length() - 1] for bit in bits(chosen))
        deal = find_deal(evidence)
        if deal is None:
            return False
        cure, kept = 0, []
        for index, claim in enumerate(self.claims):
            self.effort -= 1
            if claim.holds_in(deal):
                kept.append(claim)
                continue
            self.effort -= _SEARCH_COST
            evidence, kept = evidence.plus(kept).simplified() or evidence, []
            if other := find_deal(evidence.plus([claim]), deal):
                deal, kept = other, [claim]
            else:
                cure |= 1 << index
        self.cures.append(cure)
        return True
