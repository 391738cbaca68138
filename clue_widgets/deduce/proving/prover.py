"""Derives a certain cell, or a contradiction: by the named rules, then by splitting into cases."""

from collections.abc import Sequence

from ..logic.evidence import Claim, Evidence, bits
from ..logic.search import refutation_size
from ..notation.entries import Entry
from ..notation.header import Header
from .inference import Cell, Fact, How, Reason, Sheet
from .tallies import count_cards

_SPLITS_COMPARED = 24
_LOOK_AHEAD = 40


def directly(header: Header, entries: Sequence[Entry], goal: Cell) -> Fact | None:
    """The goal by the named rules alone, if they reach it."""
    sheet = Sheet(header, entries)
    _saturate(sheet, goal)
    return sheet.facts.get(goal)


def by_cases(header: Header, entries: Sequence[Entry], goal: Cell) -> Fact:
    """The goal, which must follow from the entries, by showing that its opposite is impossible."""
    card, holder, held = goal
    return _rule_out(Sheet(header, entries), (card, holder, not held))


def contradiction(header: Header, entries: Sequence[Entry]) -> Fact:
    """A contradiction from entries that no deal fits."""
    return _refute(Sheet(header, entries))


def _saturate(sheet: Sheet, goal: Cell | None = None) -> None:
    while True:
        sheet.advance(goal)
        if sheet.contradiction or goal in sheet.facts:
            return
        count_cards(sheet)
        if not sheet.is_waiting:
            return


def _rule_out(sheet: Sheet, cell: Cell) -> Fact:
    """The opposite of an impossible cell, or a contradiction that turns out not to need it."""
    supposed, branch = Fact(cell, Reason(How.SUPPOSED)), sheet.fork()
    branch.queue(supposed)
    clash = _refute(branch)
    if supposed.reason not in clash.reason.rests_on:
        return clash
    return Fact((cell[0], cell[1], not cell[2]), Reason(How.REFUTED, (supposed, clash)))


def _refute(sheet: Sheet) -> Fact:
    while True:
        _saturate(sheet)
        if sheet.contradiction:
            return sheet.contradiction
        sheet.queue(_rule_out(sheet, _split(sheet)))


def _split(sheet: Sheet) -> Cell:
    """The cell to suppose next: the one whose two cases are together quickest to refute."""
    envelope, kinds = sheet.envelope, sheet.header.kinds
    evidence = Evidence(
        sheet.deck & ~sheet.header.mask(sheet.header.face_up),
        (*sheet.header.sizes, 1, 1, 1),
        (*sheet.can[:envelope], *(kind & sheet.can[envelope] for kind in kinds)),
        tuple((player, cards) for player, own in enumerate(sheet.unseen) for cards in own),
        tuple(sheet.wrong),
    )
    best, choice = 2 * _LOOK_AHEAD + 1, None
    for card, holder in _promising(sheet)[:_SPLITS_COMPARED]:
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


def _promising(sheet: Sheet) -> list[tuple[int, int]]:
    """Every open cell, those first that the narrowest choices hang on."""
    scores: dict[tuple[int, int], float] = {}
    for holder, (can, has) in enumerate(zip(sheet.can, sheet.has, strict=True)):
        for card in bits(can & ~has):
            scores[card, holder] = sum(bool(card & other) for other in sheet.can) ** -2 / 2
        choices = [triple & can for triple in sheet.unseen[holder] if not triple & has]
        if holder == sheet.envelope:
            choices = [triple & ~has for triple in sheet.wrong if not triple & ~can]
            choices += [kind & can for kind in sheet.header.kinds if not kind & has]
        for cards in choices:
            for card in bits(cards):
                scores[card, holder] += cards.bit_count() ** -2
    return sorted(scores, key=lambda cell: -scores[cell])
