"""What the rules of each level can deduce, as quickly as a generator needs to know it.

Each rule is applied until nothing changes, so the result depends on no order. The prover has the
same rules, with their reasons, and is free to change. These decide which puzzle a seed gives, so
their results may not.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from ..deduce.logic.evidence import Claim, Evidence, bits, envelope_of
from ..deduce.logic.search import fill, find_deal

LEVELS = {
    1: "crossing off and last options",
    2: "full hands",
    3: "counting across hands",
    4: "a case split",
}
"""Each level, with the hardest reasoning that it needs."""
FULL_HANDS, COUNTING, CASE_SPLIT = 2, 3, 4

_MOST_SELECTIONS = 64


def level_of(evidence: Evidence) -> int:
    """The lowest level whose rules find the envelope, which must be certain."""
    return next(level for level in LEVELS if level == CASE_SPLIT or solves(evidence, level))


def solves(evidence: Evidence, level: int) -> bool:
    """Whether the rules of a level find the envelope. Case splits find all that is certain."""
    if level == CASE_SPLIT:
        return len(list(islice(envelopes(evidence), 2))) == 1
    return is_solved(deduced(evidence, level))


def is_solved(evidence: Evidence | None) -> bool:
    """Whether just three cards are left for the envelope."""
    return evidence is not None and envelope_of(evidence.can).bit_count() == 3


def envelopes(evidence: Evidence) -> Iterator[int]:
    """Every envelope that fits."""
    while deal := find_deal(evidence):
        yield envelope_of(deal)
        evidence = evidence.plus([Claim(wrong=envelope_of(deal))])


def splits(evidence: Evidence) -> Iterator[tuple[int, int, bool]]:
    """Each supposition that the rules refute, and after which they find the envelope.

    It is a card, a slot, and whether the slot is supposed to have the card.
    """
    stuck = known(evidence, COUNTING)
    for slot, cards in enumerate(stuck.can):
        for card in bits(cards & ~stuck.placed()):
            cell = ((slot, card),)
            has, lacks = (
                deduced(stuck.plus([claim]), COUNTING) for claim in (Claim((), cell), Claim(cell))
            )
            if (has is None and is_solved(lacks)) or (lacks is None and is_solved(has)):
                yield card, slot, has is None


def known(evidence: Evidence, level: int) -> Evidence:
    """`deduced`, for evidence that some deal fits."""
    result = deduced(evidence, level)
    assert result is not None
    return result


def deduced(evidence: Evidence, level: int) -> Evidence | None:
    """The evidence with all ruled out that a level's rules can, or None at a contradiction."""
    can, hands = list(evidence.can), range(len(evidence.can) - 3)
    counted = range(0 if level >= FULL_HANDS else len(hands), len(can))
    while True:
        before, anywhere, open_ = can[:], 0, 0
        for cards in can:
            open_ |= anywhere & cards
            anywhere |= cards
        if anywhere != evidence.cards:
            return None
        unmet: list[list[int]] = [[] for _ in hands]
        for slot, cards in evidence.one_of:
            if not (cards := cards & can[slot]):
                return None
            if cards & ~open_:
                continue
            if cards & (cards - 1):
                unmet[slot].append(cards)
            else:
                _give(can, slot, cards)
        for slot in counted:
            held, size = can[slot] & ~open_, evidence.sizes[slot]
            if not held.bit_count() <= size <= can[slot].bit_count():
                return None
            if held.bit_count() == size:
                can[slot] = held
            elif can[slot].bit_count() == size:
                _give(can, slot, can[slot])
        for triple in evidence.wrong:
            if not (last := triple & ~(envelope_of(can) & ~open_)):
                return None
            if not last & (last - 1):
                can[-3:] = [cards & ~last for cards in can[-3:]]
        if can == before and level >= FULL_HANDS:
            rooms = [n - (c & ~open_).bit_count() for n, c in zip(evidence.sizes, can, strict=True)]
            if not _count(can, open_, rooms, unmet, level):
                return None
        if can == before:
            one_of = tuple((slot, cards) for slot in hands for cards in unmet[slot])
            return Evidence(evidence.cards, evidence.sizes, tuple(can), one_of, evidence.wrong)


def _give(can: list[int], slot: int, cards: int) -> None:
    for other in range(len(can)):
        if other != slot:
            can[other] &= ~cards


def selections(unmet: Sequence[int]) -> list[tuple[int, ...]]:
    """Of a hand's unseen cards, each largest selection that must all be different cards."""

    def from_(rest: Sequence[int], used: int) -> Iterator[tuple[int, ...]]:
        if all(cards & used for cards in unmet):
            yield ()
        for index, cards in enumerate(rest):
            apart = [other for other in rest[index + 1 :] if not other & cards]
            yield from ((cards, *more) for more in from_(apart, used | cards))

    return list(islice(from_(sorted(set(unmet)), 0), _MOST_SELECTIONS))


def selections_across(hands: Sequence[list[tuple[int, ...]]]) -> Iterator[Sequence[Sequence[int]]]:
    """One selection for each hand, in every way."""
    return islice(product(*hands), _MOST_SELECTIONS)


def _count(
    can: list[int], open_: int, rooms: list[int], unmet: list[list[int]], level: int
) -> bool:
    """Rule out cards by counting within a hand, or else across hands. False at a contradiction."""
    if level < COUNTING and not any(
        own and len(own) >= n for own, n in zip(unmet, rooms, strict=False)
    ):
        return True
    before, hands = can[:], [selections(own) if own[1:] else [tuple(own)] for own in unmet]
    for slot, own in enumerate(hands):
        for selection in own:
            if len(selection) > rooms[slot]:
                return False
            if len(selection) == rooms[slot]:
                can[slot] &= sum(selection) | ~open_
    for selected in selections_across(hands) if level >= COUNTING else ():
        if can != before:
            break
        if not _count_across(can, open_, rooms, [*selected, (), (), ()]):
            return False
    return True


def _count_across(
    can: list[int], open_: int, rooms: list[int], selected: Sequence[Sequence[int]]
) -> bool:
    """Where some vacancies need every card that they can take, nobody else has those cards."""
    vacancies = [(slot, 1, cards) for slot, own in enumerate(selected) for cards in own]
    for slot, own in enumerate(selected):
        if rest := rooms[slot] - len(own):
            vacancies.append((slot, rest, can[slot] & open_))
    takes = [cards for _, _, cards in vacancies]
    dealt, left = fill(takes, [size for _, size, _ in vacancies], open_, takes)
    if left:
        return False
    # A vacancy can take a card from another only if that one can, through others, take one back.
    reach = takes[:]
    for middle, its in enumerate(dealt):
        reach = [cards | reach[middle] if cards & its else cards for cards in reach]
    if min(reach, default=0) == open_:
        return True
    possible = [cards & ~open_ for cards in can]
    for (slot, _, cards), its in zip(vacancies, dealt, strict=True):
        possible[slot] |= cards & sum(d for d, r in zip(dealt, reach, strict=True) if r & its)
    can[:] = possible
    return True
