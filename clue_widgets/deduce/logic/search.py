"""Finds a deal that fits the evidence, and from that the certain facts.

Hand sizes are enforced by bipartite matching, which settles at once the counting arguments that
take a SAT solver exponential time. Only unseen cards and wrong accusations are branched on.
"""

from collections.abc import Iterator
from itertools import islice

from .evidence import Claim, Evidence, Slots, bits, envelope_of


def find_deal(evidence: Evidence, near: Slots | None = None) -> list[int] | None:
    """A deal that fits, or None if there is none. It tries the cards in `near` first."""
    return next(filter(None, _cases(evidence, near)), None)


def refutation_size(evidence: Evidence, limit: int) -> int:
    """How many cases it takes to show that no deal fits, or `limit` if it takes that many."""
    return sum(1 for _ in islice(_cases(evidence, None), max(limit, 1)))


def _cases(evidence: Evidence, near: Slots | None) -> Iterator[list[int] | None]:
    """Depth first, each case that ends: in a deal that fits, or None for a dead end."""
    waiting = [(evidence, near)]
    while waiting:
        evidence, near = waiting.pop()
        simple = evidence.simplified()
        if simple is None:
            yield None
            continue
        deal, left = fill(simple.can, simple.sizes, simple.cards, near or simple.can)
        if left:
            yield None
            continue
        if unmet := [(slot, cards) for slot, cards in simple.one_of if not deal[slot] & cards]:
            cell = _busiest(unmet, simple)
        elif envelope_of(deal) in simple.wrong:
            slot = next(slot for slot in (-3, -2, -1) if simple.can[slot] != deal[slot])
            cell = slot + len(deal), deal[slot]
        else:
            yield deal
            continue
        waiting.append((simple.plus([Claim(none_of=(cell,))]), deal))
        waiting.append((simple.plus([Claim(one_of=(cell,))]), deal))


def _busiest(unmet: list[tuple[int, int]], evidence: Evidence) -> tuple[int, int]:
    """The cell to try next: in the tightest unmet clause, the card that meets most others."""
    load = [0.0] * len(evidence.can)
    for slot, cards in evidence.one_of:
        load[slot] += 1 / cards.bit_count() ** 2
    placed = evidence.placed()

    def slack(clause: tuple[int, int]) -> float:
        slot, cards = clause
        room = evidence.sizes[slot] - (evidence.can[slot] & placed).bit_count()
        return cards.bit_count() * room / load[slot]

    slot, cards = min(unmet, key=slack)
    others = [mask for owner, mask in evidence.one_of if owner == slot]
    return slot, max(bits(cards), key=lambda card: sum(bool(card & mask) for mask in others))


def fill(can: Slots, sizes: Slots, cards: int, near: Slots) -> tuple[list[int], int]:
    """A largest matching of cards to slots, and the cards that it leaves over."""
    deal = []
    for allowed, size, wanted in zip(can, sizes, near, strict=True):
        hand = allowed & wanted & cards
        for _ in range(hand.bit_count() - size):
            hand &= hand - 1
        deal.append(hand)
        cards ^= hand
    tried = 0

    def draw(slot: int) -> bool:
        """Give the slot one more card, from the pile or from a slot that can replace it."""
        nonlocal cards, tried
        tried |= 1 << slot
        if spare := can[slot] & cards:
            card = spare & -spare
            cards ^= card
            deal[slot] |= card
            return True
        for other, hand in enumerate(deal):
            if (spare := hand & can[slot]) and not tried >> other & 1 and draw(other):
                card = spare & -spare
                deal[other] ^= card
                deal[slot] |= card
                return True
        return False

    for slot, size in enumerate(sizes):
        for _ in range(size - deal[slot].bit_count()):
            tried = 0
            if not draw(slot):
                break
    return deal, cards


def settled(evidence: Evidence) -> Evidence:
    """Consistent evidence with every impossible cell ruled out: `can` is then exact."""
    simple = evidence.simplified()
    assert simple is not None
    placed = simple.placed()
    seen = [cards & placed for cards in simple.can]
    for slot in range(len(seen)):
        while unseen := simple.can[slot] & ~seen[slot]:
            cell = slot, unseen & -unseen
            deal = find_deal(simple.plus([Claim(one_of=(cell,))]), [~cards for cards in seen])
            if deal:
                _mark_swaps(simple, deal, seen)
            else:
                simple = simple.plus([Claim(none_of=(cell,))]).simplified()
                assert simple is not None
    return simple


def _mark_swaps(evidence: Evidence, deal: Slots, seen: list[int]) -> None:
    """Mark as possible every cell of a deal, and of each fitting deal that is one swap away."""
    # What each card could be exchanged for without breaking a constraint on its own slot.
    accepts = {card: evidence.can[slot] for slot, hand in enumerate(deal) for card in bits(hand)}
    for slot, cards in evidence.one_of:
        if (only := deal[slot] & cards) in accepts:
            accepts[only] &= cards
    envelope = envelope_of(deal)
    for triple in evidence.wrong:
        if (odd := envelope & ~triple) in accepts:
            accepts[odd] &= ~triple
    for slot, hand in enumerate(deal):
        seen[slot] |= hand
        for card in bits(hand):
            for other in bits(accepts[card] & ~seen[slot]):
                if accepts[other] & card:
                    seen[slot] |= other
