"""Finds a deal that fits the evidence, and from that the certain facts.

Hand sizes are enforced by bipartite matching, which settles at once the counting arguments that
take a SAT solver exponential time. Only unseen cards and wrong accusations are branched on.
"""

from .evidence import Claim, Evidence, Slots, bits, envelope_of


def find_deal(evidence: Evidence, near: Slots | None = None) -> list[int] | None:
    """A deal that fits, or None if there is none. It tries the cards in `near` first."""
    simple = evidence.simplified()
    while simple:
        deal = match(simple.can, simple.sizes, simple.cards, near or simple.can)
        if deal is None:
            return None
        unmet = [(slot, cards) for slot, cards in simple.one_of if not deal[slot] & cards]
        if unmet:
            cell = _busiest(unmet, simple)
        elif envelope_of(deal) in simple.wrong:
            slot = next(slot for slot in (-3, -2, -1) if simple.can[slot] != deal[slot])
            cell = slot + len(deal), deal[slot]
        else:
            return deal
        if found := find_deal(simple.plus([Claim(one_of=(cell,))]), deal):
            return found
        simple, near = simple.plus([Claim(none_of=(cell,))]).simplified(), deal
    return None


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


def match(can: Slots, sizes: Slots, cards: int, near: Slots) -> list[int] | None:
    """Fill every slot with cards that it can take, or None if that is impossible."""
    deal, left = fill(can, sizes, cards, near)
    return None if left else deal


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
                seen = [old | new for old, new in zip(seen, deal, strict=True)]
            else:
                simple = simple.plus([Claim(none_of=(cell,))]).simplified()
                assert simple is not None
    return simple
