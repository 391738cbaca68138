"""What each rule of deduction says, in plain sentences."""

from collections.abc import Sequence

from ...model.names import counted, listed
from .inference import GIVEN, Fact, How, Literal, Reason
from .phrases import Wording, joined, sentence, stated

Conclusions = dict[tuple[int, bool], int]
"""For a holder and a truth value, a mask of cards."""


def sentences(words: Wording, reason: Reason, found: Conclusions, latest: Sequence[Literal]) -> str:
    """One step: its evidence, the principle, and the conclusion. `latest` was just concluded."""
    conclusion = listed(words.says(cards, *at) for at, cards in found.items())
    so = f"So {conclusion}." if found else "That is impossible."
    if reason.how is How.SUPPOSED:
        return f"Suppose that {conclusion}."
    if reason.how is How.REFUTED:
        return f"So the supposition was false: {conclusion}."
    if reason.how is How.CLASH:
        return _clash(words, reason.premises, latest)
    if reason.how is How.OWN_HAND:
        hand = words.cards(words.header.mask(words.header.hand))
        return f"Your whole hand is {hand or 'empty'}. {so}"
    if reason.how in GIVEN:
        (holder, held), cards = next(iter(found.items()))
        given = words.clauses([Fact((cards, holder, held), reason)])[0]
        return sentence(given) + ("" if given.startswith(conclusion) else f" {so}")
    parts = [sentence(words.entry(entry)) for entry in reason.entries]
    parts += [joined(words.clauses(reason.premises)), _principle(words, reason, found), so]
    return " ".join(filter(None, parts))


def _principle(words: Wording, reason: Reason, found: Conclusions) -> str:
    if reason.how is How.CARDS_USED_UP:
        return _cards_used_up(words, reason, found)
    if reason.how is How.VACANCIES_USED_UP:
        return _places_used_up(words, reason)
    if reason.how is How.HAND_SPOKEN_FOR:
        return _spoken_for(words, reason, bool(found))
    (holder, _), cards = next(iter(found.items()))
    if reason.how in (How.HAND_FULL, How.HAND_NEEDS_ALL):
        size = words.header.sizes[holder]
        holds, many = words.verb(holder, "holds", "hold"), counted(size, "card")
        if reason.how is How.HAND_FULL:
            return sentence(f"{holds} only {many}" if size else f"{holds} no cards")
        return sentence(f"{holds} {many}, and that leaves just {words.cards(reason.cards)}")
    kind = words.kind(cards)
    return {
        How.HELD_ELSEWHERE: "A card can be in only one place.",
        How.ONLY_HOLDER: "Every card is somewhere, and only one place is left.",
        How.KIND_TAKEN: f"The envelope holds only one {kind.name}.",
        How.LAST_OF_KIND: f"The envelope must hold {kind.one}, and only one is left.",
    }.get(reason.how, "")


def _clash(words: Wording, sides: Sequence[Fact], latest: Sequence[Literal]) -> str:
    """Two facts that cannot both be true. One that was only just concluded is not repeated."""
    first, second = sorted(sides, key=lambda side: stated(side).cell not in latest)
    opening = "" if stated(first).cell in latest else f"{sentence(words.clauses([first])[0])} "
    twice = any(side.reason.how is How.HELD_ELSEWHERE for side in sides)
    verdict = "One card in two places is impossible." if twice else "That is impossible."
    return f"{opening}But {words.clauses([second])[0]}. {verdict}"


def _spoken_for(words: Wording, reason: Reason, fits: bool) -> str:
    holder = reason.vacancies[0].holder
    size, holds = words.header.sizes[holder], words.verb(holder, "holds", "hold")
    total = len(reason.vacancies) + sum(bool(cell and cell[2]) for cell, _ in reason.premises)
    if total == 1:
        return sentence(f"{holds} only 1 card")
    return f"That makes {total} different cards, {'and' if fits else 'but'} {holds} only {size}."


def _cards_used_up(words: Wording, reason: Reason, found: Conclusions) -> str:
    needy: dict[str, list[int]] = {}
    for holder, size, cards, entry in reason.vacancies:
        if entry or holder == words.envelope:
            need = words.cards(cards, "or")
        else:
            more = " more" * (size < words.header.sizes[holder])
            need = f"{size}{more} from {words.cards(cards)}"
        needy.setdefault(need, []).append(holder)
    needs = [
        f"{listed(map(words.name, holders))} each need {need}"
        if holders[1:]
        else f"{words.verb(holders[0], 'needs', 'need')} {need}"
        for need, holders in needy.items()
    ]
    total = counted(sum(vacancy.size for vacancy in reason.vacancies), "different card")
    number = reason.cards.bit_count()
    choice = f"there {'is' if number == 1 else 'are'} only {number} to choose from"
    every = {1: "it", 2: "both"}.get(number, f"all {number}")
    outcome = f"and {choice}. Those places must take {every}"
    return f"{joined(needs)} That is {total}, {outcome if found else f'but {choice}'}."


def _places_used_up(words: Wording, reason: Reason) -> str:
    free = [
        f"{words.verb(holder, 'has', 'have')} {counted(size, 'place')} to fill"
        for holder, size, _, _ in reason.vacancies
        if holder != words.envelope
    ]
    if kinds := [
        f"one {words.kind(p.cards).name}" for p in reason.vacancies if p.holder == words.envelope
    ]:
        free.append(f"the envelope takes {listed(kinds)}")
    holders = listed(
        dict.fromkeys(words.name(vacancy.holder) for vacancy in reason.vacancies), "or"
    )
    number = reason.cards.bit_count()
    return (
        f"{sentence(f'{words.cards(reason.cards)} can only be with {holders}')} "
        f"{joined(free)} Those {number} cards take all {number} places."
    )
