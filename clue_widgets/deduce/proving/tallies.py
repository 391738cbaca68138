"""The rules of deduction that count: within one hand, and across several."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ..logic.search import fill
from .inference import Deductions, Fact, How, Reason, Vacancy

_MOST_SELECTIONS = 40


def count_cards(so_far: Deductions) -> None:
    """Queue what follows by counting, trying the simplest arguments first."""
    unmet = [unmet_by(so_far, player) for player in range(so_far.envelope)]
    for player, vacancies in enumerate(unmet):
        _within_hand(so_far, player, vacancies)
    if not so_far.is_waiting:
        across_hands(so_far, [[] for _ in unmet])
    if not so_far.is_waiting and any(unmet):
        across_hands(so_far, [_greedily_apart(vacancies) for vacancies in unmet])


def unmet_by(so_far: Deductions, player: int) -> list[Vacancy]:
    """A vacancy for each unseen card that no known card accounts for, narrowest first."""
    vacancies = {
        triple & so_far.can[player]: entry
        for triple, entry in reversed(so_far.unseen[player].items())
        if not triple & so_far.has[player]
    }
    ranked = sorted(vacancies.items(), key=lambda item: (item[0].bit_count(), item[1].number))
    return [Vacancy(player, 1, cards, entry) for cards, entry in ranked]


def _greedily_apart(vacancies: Sequence[Vacancy]) -> list[Vacancy]:
    chosen, used = [], 0
    for vacancy in vacancies:
        if not vacancy.cards & used:
            chosen.append(vacancy)
            used |= vacancy.cards
    return chosen


def _apart(vacancies: Sequence[Vacancy], number: int) -> Iterator[tuple[Vacancy, ...]]:
    """Each way to pick this many vacancies that have no card in common."""
    if not number:
        yield ()
    elif _union(vacancies).bit_count() >= 2 * number:
        for index, vacancy in enumerate(vacancies):
            rest = [other for other in vacancies[index + 1 :] if not other.cards & vacancy.cards]
            yield from ((vacancy, *more) for more in _apart(rest, number - 1))


def _union(vacancies: Sequence[Vacancy]) -> int:
    cards = 0
    for vacancy in vacancies:
        cards |= vacancy.cards
    return cards


def _within_hand(so_far: Deductions, player: int, unmet: Sequence[Vacancy]) -> None:
    """Unseen cards that must all differ can use up the rest of a hand, or overfill it."""
    room, header = so_far.room(player), so_far.header
    if not 0 < room <= len(_greedily_apart(unmet)) + 2:
        return
    for number in (room + 1, room):
        for vacancies in islice(_apart(unmet, number), _MOST_SELECTIONS):
            outside = so_far.can[player] & ~so_far.has[player] & ~_union(vacancies)
            if number == room and not outside:
                continue
            entries = tuple(sorted((p.entry for p in vacancies if p.entry), key=lambda e: e.number))
            shared = 0
            for one, other in combinations(entries, 2):
                shared |= header.mask(one.cards) & header.mask(other.cards)
            premises = so_far.known(so_far.has[player], player, True)
            premises += so_far.known(shared, player, False)
            reason = Reason(How.HAND_SPOKEN_FOR, premises, entries, vacancies)
            if number > room:
                so_far.queue(Fact(None, reason))
                return
            so_far.offer(outside, player, False, reason)


def across_hands(so_far: Deductions, unseen: Sequence[Sequence[Vacancy]]) -> None:
    """Find vacancies that need every card that they can take, or more cards than there are."""
    vacancies: list[Vacancy] = []
    for player, own in enumerate(unseen):
        vacancies += own
        if (rest := so_far.room(player) - len(own)) > 0:
            vacancies.append(Vacancy(player, rest, so_far.can[player] & ~so_far.has[player]))
    for kind in so_far.header.kinds:
        if not kind & so_far.has[so_far.envelope]:
            vacancies.append(Vacancy(so_far.envelope, 1, kind & so_far.can[so_far.envelope]))
    can = [vacancy.cards for vacancy in vacancies]
    deal, _ = fill(can, [vacancy.size for vacancy in vacancies], _union(vacancies), can)
    for start, vacancy in enumerate(vacancies):
        group = _tidied(so_far, _closure(start, vacancies, can, deal))
        cards = _union(group)
        if deal[start].bit_count() < vacancy.size:
            so_far.queue(Fact(None, _cards_used_up(so_far, group)))
            return
        if sum(vacancy.size for vacancy in group) != cards.bit_count():
            continue
        reason = None
        for holder, possible in enumerate(so_far.can):
            if lost := possible & cards & ~_union([p for p in group if p.holder == holder]):
                reason = reason or _cards_used_up(so_far, group)
                so_far.offer(lost, holder, False, reason)
    if so_far.is_waiting and not any(unseen):
        for start in range(len(vacancies)):
            _vacancies_used_up(so_far, _closure(start, vacancies, deal, can), vacancies)


def _closure(
    start: int, vacancies: Sequence[Vacancy], gives: Sequence[int], takes: Sequence[int]
) -> list[Vacancy]:
    """The vacancies reached from one, stepping to any whose `takes` meets the `gives` so far."""
    reached, cards = {start}, gives[start]
    while new := [i for i, mask in enumerate(takes) if mask & cards and i not in reached]:
        reached.update(new)
        for index in new:
            cards |= gives[index]
    return [vacancies[index] for index in sorted(reached)]


def _tidied(so_far: Deductions, group: list[Vacancy]) -> list[Vacancy]:
    """Where the rest of a hand is in the group, so are its unseen cards: speak of it as one."""
    whole = {p.holder for p in group if p.entry is None and p.holder != so_far.envelope}
    return [
        vacancy._replace(size=so_far.room(vacancy.holder)) if vacancy.holder in whole else vacancy
        for vacancy in group
        if vacancy.entry is None or vacancy.holder not in whole
    ]


def _cards_used_up(so_far: Deductions, group: list[Vacancy]) -> Reason:
    cards = _union(group)
    premises: list[Fact] = []
    for holder, _, own, entry in group:
        if entry:
            limits = so_far.header.mask(entry.cards) & ~own
        elif holder == so_far.envelope:
            limits = next(kind for kind in so_far.header.kinds if kind & own) & ~own
        else:
            limits = so_far.deck & ~so_far.can[holder] & ~cards
            premises += so_far.known(so_far.has[holder], holder, True)
        premises += so_far.known(limits, holder, False)
    entries = tuple(vacancy.entry for vacancy in group if vacancy.entry)
    return Reason(How.CARDS_USED_UP, tuple(dict.fromkeys(premises)), entries, tuple(group), cards)


def _vacancies_used_up(so_far: Deductions, group: list[Vacancy], vacancies: list[Vacancy]) -> None:
    """The same argument from the other side: cards with nowhere else to go fill these vacancies."""
    cards = _union(group) & ~_union([vacancy for vacancy in vacancies if vacancy not in group])
    if cards.bit_count() != sum(vacancy.size for vacancy in group) or cards == _union(group):
        return
    premises: list[Fact] = []
    for holder in range(len(so_far.can)):
        own = _union([vacancy for vacancy in group if vacancy.holder == holder])
        if holder == so_far.envelope:
            kinds = sum(kind for kind in so_far.header.kinds if kind & own)
            premises += so_far.known(cards & ~kinds, holder, False)
        elif own:
            premises += so_far.known(so_far.has[holder], holder, True)
        else:
            premises += so_far.known(cards, holder, False)
    reason = Reason(How.VACANCIES_USED_UP, tuple(premises), (), tuple(group), cards)
    for vacancy in group:
        so_far.offer(vacancy.cards & ~cards, vacancy.holder, False, reason)
