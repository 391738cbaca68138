"""Derives a certain cell, or a contradiction: by the named rules, then by splitting into cases."""

from collections.abc import Sequence

from ..logic.evidence import Claim, Evidence, bits
from ..logic.search import refutation_size
from ..notation.entries import Entry
from ..notation.header import Header
from .inference import Deductions, Fact, How, Literal, Reason
from .tallies import count_cards

_SPLITS_COMPARED = 24
_LOOK_AHEAD = 40


def directly(header: Header, entries: Sequence[Entry], goal: Literal) -> Fact | None:
    """The goal by the named rules alone, if they reach it."""
    so_far = Deductions(header, entries)
    _saturate(so_far, goal)
    return so_far.facts.get(goal)


def by_cases(header: Header, entries: Sequence[Entry], goal: Literal) -> Fact:
    """The goal, which must follow from the entries, by showing that its opposite is impossible."""
    card, holder, held = goal
    return rule_out(Deductions(header, entries), (card, holder, not held))


def contradiction(header: Header, entries: Sequence[Entry]) -> Fact:
    """A contradiction from entries that no deal fits."""
    return refute(Deductions(header, entries))


def _saturate(so_far: Deductions, goal: Literal | None = None) -> None:
    while True:
        so_far.advance(goal)
        if so_far.contradiction or goal in so_far.facts:
            return
        count_cards(so_far)
        if not so_far.is_waiting:
            return


def rule_out(so_far: Deductions, cell: Literal) -> Fact:
    """The opposite of an impossible cell, or a contradiction that turns out not to need it."""
    supposed, branch = Fact(cell, Reason(How.SUPPOSED)), so_far.fork()
    branch.queue(supposed)
    clash = refute(branch)
    if supposed.reason not in clash.reason.rests_on:
        return clash
    return Fact((cell[0], cell[1], not cell[2]), Reason(How.REFUTED, (supposed, clash)))


def refute(so_far: Deductions) -> Fact:
    """A contradiction from deductions that no deal fits."""
    while True:
        _saturate(so_far)
        if so_far.contradiction:
            return so_far.contradiction
        so_far.queue(rule_out(so_far, _split(so_far)))


def _split(so_far: Deductions) -> Literal:
    """The cell to suppose next: the one whose two cases are together quickest to refute."""
    envelope, kinds = so_far.envelope, so_far.header.kinds
    evidence = Evidence(
        so_far.deck & ~so_far.header.mask(so_far.header.face_up),
        (*so_far.header.sizes, 1, 1, 1),
        (*so_far.can[:envelope], *(kind & so_far.can[envelope] for kind in kinds)),
        tuple((player, cards) for player, own in enumerate(so_far.unseen) for cards in own),
        tuple(so_far.wrong),
    )
    best, choice = 2 * _LOOK_AHEAD + 1, None
    for card, holder in _promising(so_far)[:_SPLITS_COMPARED]:
        slot = holder + (holder == envelope) * [bool(kind & card) for kind in kinds].index(True)
        cell = ((slot, card),)
        limit = min(best - 1, _LOOK_AHEAD)
        has = refutation_size(evidence.plus([Claim(one_of=cell)]), limit)
        lacks = refutation_size(evidence.plus([Claim(none_of=cell)]), min(best - has, limit))
        if has + lacks < best:
            best, choice = has + lacks, (card, holder, has <= lacks + 1)
        if best <= 2:
            break
    assert choice is not None
    return choice


def _promising(so_far: Deductions) -> list[tuple[int, int]]:
    """Every open cell, those first that the narrowest choices hang on."""
    scores: dict[tuple[int, int], float] = {}
    for holder, (can, has) in enumerate(zip(so_far.can, so_far.has, strict=True)):
        for card in bits(can & ~has):
            scores[card, holder] = sum(bool(card & other) for other in so_far.can) ** -2 / 2
        choices = [triple & can for triple in so_far.unseen[holder] if not triple & has]
        if holder == so_far.envelope:
            choices = [triple & ~has for triple in so_far.wrong if not triple & ~can]
            choices += [kind & can for kind in so_far.header.kinds if not kind & has]
        for cards in choices:
            for card in bits(cards):
                scores[card, holder] += cards.bit_count() ** -2
    return sorted(scores, key=lambda cell: -scores[cell])
