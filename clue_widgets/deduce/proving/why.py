"""Builds the explanation of one cell."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from ...model.cards import Card
from ...model.names import counted
from ..counting.history import History, Shift
from ..logic.conflict import distinct, minimal
from ..logic.evidence import Claim, Evidence, Slots, cell_claim
from ..logic.premises import Premises
from ..logic.search import find_deal
from ..notation.header import Header
from ..results import deal_of, percent
from .inference import Fact, Literal
from .phrases import Wording, sentence
from .proof import Proof
from .prover import by_cases, directly
from .steps import Step, steps_for, support

_SHORT_ENOUGH = 300
"""A proof of this many characters is not worth a search for a shorter one."""


def explain(premises: Premises, card: Card, holder: str, history: Callable[[], History]) -> Proof:
    """A proof if the cell is certain, and otherwise an account of its chance."""
    header = premises.header
    has, lacks = (
        find_deal(premises.evidence.plus([cell_claim(header, [card], holder, held)]), premises.deal)
        for held in (True, False)
    )
    if has and lacks:
        return _open(premises.header, history(), card, holder, has, lacks)
    return _certain(premises, card, holder, bool(has))


def _certain(premises: Premises, card: Card, holder: str, held: bool) -> Proof:
    header, words = premises.header, Wording(premises.header)
    goal = header.bit[card], header.seat[holder], held
    denial = Evidence.of(header).plus([cell_claim(header, [card], holder, not held)])
    found: dict[tuple[int, ...], tuple[Step, ...]] = {}
    for claims in _starting_points(premises, goal):
        if (core := tuple(minimal(denial, claims))) in found:
            continue
        entries = [premises.entries[index] for index in core]
        direct = directly(header, entries, goal)
        options = [steps_for(direct, words)] if direct else []
        if not options or _length(options[0]) > 2 * _SHORT_ENOUGH:
            options.append(steps_for(by_cases(header, entries, goal), words))
        found[core] = min(options, key=_length)
        if _length(found[core]) <= _SHORT_ENOUGH:
            break
    core = min(found, key=lambda core: _length(found[core]))
    cited = tuple(premises.entries[index] for index in core)
    return Proof(card, holder, held, sentence(words.says(*goal)), found[core], cited)


def _length(steps: tuple[Step, ...]) -> int:
    """How much there is to read, with a supposition counted as harder going."""
    return sum(len(step.text) + 40 * step.depth for step in steps)


def _starting_points(premises: Premises, goal: Literal) -> Iterator[Mapping[int, Claim]]:
    """Sets of lines that prove the goal, in orders that tend to pare down to short proofs."""
    claims = distinct(premises.claims)
    entries = [premises.entries[index] for index in claims]
    if direct := directly(premises.header, entries, goal):
        yield {index: claims[index] for index in _cited(direct)}
    else:
        unseen = {e.number - 1 for e in entries if any(not card for _, card in e.replies)}
        yield {index: claims[index] for index in sorted(claims, key=unseen.__contains__)}
    yield claims
    yield dict(reversed(claims.items()))


def _cited(fact: Fact) -> list[int]:
    return sorted({entry.number - 1 for reason in support(fact) for entry in reason.entries})


def _open(
    header: Header, history: History, card: Card, holder: str, has: Slots, lacks: Slots
) -> Proof:
    words = Wording(header)
    cell = header.bit[card], header.seat[holder]
    yes, no = words.says(*cell, True), words.says(*cell, False)
    examples = deal_of(header, has), deal_of(header, lacks)
    shown = tuple(
        Step("a deal that fits", f"Here is a deal that fits in which {clause}. {deal}.")
        for clause, deal in zip((yes, no), examples, strict=True)
    )
    if not history.counts:
        text = "There are too many deals to count within the budget, but both cases are possible."
        claim = f"It is not yet certain whether {yes}."
        return Proof(
            card, holder, None, claim, (Step("the count", text), *shown), (), examples=examples
        )
    deals, count = history.counts[-1].deals, history.counts[-1].cells[cell]
    chance = Fraction(count, deals)
    shift = history.largest_shift(cell)
    steps = (
        Step(
            "the count",
            f"{counted(deals, 'deal')} fit the notes, and in {count:,} of them {yes}. That is "
            f"{chance}, if every deal is equally likely and a player's choice of card tells "
            "you nothing.",
        ),
        Step("the evidence", _moved(history, shift), lines=(shift.entry.number,) if shift else ()),
        *shown,
    )
    claim = f"The chance that {yes} is {percent(chance)}."
    cited = (shift.entry,) if shift else ()
    return Proof(card, holder, None, claim, steps, cited, count, deals, shift, examples)


def _moved(history: History, shift: Shift | None) -> str:
    first = history.counts[0].entry
    since = f" since turn {first.turn}" if first else ""
    if shift is None:
        return f"No turn{since} has changed this chance."
    digits = next((n for n in range(4) if percent(shift.before, n) != percent(shift.after, n)), 4)
    return (
        f"The evidence that moved it most{since}, from {percent(shift.before, digits)} to "
        f"{percent(shift.after, digits)}, was this: {shift.entry} (turn {shift.entry.turn})."
    )
