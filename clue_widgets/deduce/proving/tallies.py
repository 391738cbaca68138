"""The rules of deduction that count: within one hand, and across several."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ..logic.search import fill
from .inference import Fact, How, Place, Reason, Sheet

_MOST_SELECTIONS = 40


def count_cards(sheet: Sheet) -> None:
    """Queue what follows by counting, trying the simplest arguments first."""
    unmet = [_unmet(sheet, player) for player in range(sheet.envelope)]
    for player, places in enumerate(unmet):
        _within_hand(sheet, player, places)
    if not sheet.is_waiting:
        _across_hands(sheet, [[] for _ in unmet])
    if not sheet.is_waiting and any(unmet):
        _across_hands(sheet, [_greedily_apart(places) for places in unmet])


def _unmet(sheet: Sheet, player: int) -> list[Place]:
    """A place for each unseen card that no known card accounts for, narrowest first."""
    places = {
        triple & sheet.can[player]: entry
        for triple, entry in reversed(sheet.unseen[player].items())
        if not triple & sheet.has[player]
    }
    ranked = sorted(places.items(), key=lambda item: (item[0].bit_count(), item[1].number))
    return [Place(player, 1, cards, entry) for cards, entry in ranked]


def _greedily_apart(places: Sequence[Place]) -> list[Place]:
    chosen, used = [], 0
    for place in places:
        if not place.cards & used:
            chosen.append(place)
            used |= place.cards
    return chosen


def _apart(places: Sequence[Place], number: int) -> Iterator[tuple[Place, ...]]:
    """Each way to pick this many places that have no card in common."""
    if not number:
        yield ()
    elif _union(places).bit_count() >= 2 * number:
        for index, place in enumerate(places):
            rest = [other for other in places[index + 1 :] if not other.cards & place.cards]
            yield from ((place, *more) for more in _apart(rest, number - 1))


def _union(places: Sequence[Place]) -> int:
    cards = 0
    for place in places:
        cards |= place.cards
    return cards


def _within_hand(sheet: Sheet, player: int, unmet: Sequence[Place]) -> None:
    """Unseen cards that must all differ can use up the rest of a hand, or overfill it."""
    room, header = sheet.room(player), sheet.header
    if not 0 < room <= len(_greedily_apart(unmet)) + 2:
        return
    for number in (room + 1, room):
        for places in islice(_apart(unmet, number), _MOST_SELECTIONS):
            outside = sheet.can[player] & ~sheet.has[player] & ~_union(places)
            if number == room and not outside:
                continue
            entries = tuple(sorted((p.entry for p in places if p.entry), key=lambda e: e.number))
            shared = 0
            for one, other in combinations(entries, 2):
                shared |= header.mask(one.cards) & header.mask(other.cards)
            premises = sheet.known(sheet.has[player], player, True)
            premises += sheet.known(shared, player, False)
            reason = Reason(How.HAND_SPOKEN_FOR, premises, entries, places)
            if number > room:
                sheet.queue(Fact(None, reason))
                return
            sheet.offer(outside, player, False, reason)


def _across_hands(sheet: Sheet, unseen: Sequence[Sequence[Place]]) -> None:
    """Find places that need every card that they can take, or more cards than there are."""
    places: list[Place] = []
    for player, own in enumerate(unseen):
        places += own
        if (rest := sheet.room(player) - len(own)) > 0:
            places.append(Place(player, rest, sheet.can[player] & ~sheet.has[player]))
    for kind in sheet.header.kinds:
        if not kind & sheet.has[sheet.envelope]:
            places.append(Place(sheet.envelope, 1, kind & sheet.can[sheet.envelope]))
    can = [place.cards for place in places]
    deal, _ = fill(can, [place.size for place in places], _union(places), can)
    for start, place in enumerate(places):
        group = _tidied(sheet, _closure(start, places, can, deal))
        cards = _union(group)
        if deal[start].bit_count() < place.size:
            sheet.queue(Fact(None, _cards_used_up(sheet, group)))
            return
        if sum(place.size for place in group) != cards.bit_count():
            continue
        reason = None
        for holder, possible in enumerate(sheet.can):
            if lost := possible & cards & ~_union([p for p in group if p.holder == holder]):
                reason = reason or _cards_used_up(sheet, group)
                sheet.offer(lost, holder, False, reason)
    if sheet.is_waiting and not any(unseen):
        for start in range(len(places)):
            _places_used_up(sheet, _closure(start, places, deal, can), places)


def _closure(
    start: int, places: Sequence[Place], gives: Sequence[int], takes: Sequence[int]
) -> list[Place]:
    """The places reached from one, stepping to any whose `takes` meets the `gives` so far."""
    reached, cards = {start}, gives[start]
    while new := [i for i, mask in enumerate(takes) if mask & cards and i not in reached]:
        reached.update(new)
        for index in new:
            cards |= gives[index]
    return [places[index] for index in sorted(reached)]


def _tidied(sheet: Sheet, group: list[Place]) -> list[Place]:
    """Where the rest of a hand is in the group, so are its unseen cards: speak of it as one."""
    whole = {p.holder for p in group if p.entry is None and p.holder != sheet.envelope}
    return [
        place._replace(size=sheet.room(place.holder)) if place.holder in whole else place
        for place in group
        if place.entry is None or place.holder not in whole
    ]


def _cards_used_up(sheet: Sheet, group: list[Place]) -> Reason:
    cards = _union(group)
    premises: list[Fact] = []
    for holder, _, own, entry in group:
        if entry:
            limits = sheet.header.mask(entry.cards) & ~own
        elif holder == sheet.envelope:
            limits = next(kind for kind in sheet.header.kinds if kind & own) & ~own
        else:
            limits = sheet.deck & ~sheet.can[holder] & ~cards
            premises += sheet.known(sheet.has[holder], holder, True)
        premises += sheet.known(limits, holder, False)
    entries = tuple(place.entry for place in group if place.entry)
    return Reason(How.CARDS_USED_UP, tuple(dict.fromkeys(premises)), entries, tuple(group), cards)


def _places_used_up(sheet: Sheet, group: list[Place], places: list[Place]) -> None:
    """The same argument from the other side: cards with nowhere else to go fill these places."""
    cards = _union(group) & ~_union([place for place in places if place not in group])
    if cards.bit_count() != sum(place.size for place in group) or cards == _union(group):
        return
    premises: list[Fact] = []
    for holder in range(len(sheet.can)):
        own = _union([place for place in group if place.holder == holder])
        if holder == sheet.envelope:
            kinds = sum(kind for kind in sheet.header.kinds if kind & own)
            premises += sheet.known(cards & ~kinds, holder, False)
        elif own:
            premises += sheet.known(sheet.has[holder], holder, True)
        else:
            premises += sheet.known(cards, holder, False)
    reason = Reason(How.PLACES_USED_UP, tuple(premises), (), tuple(group), cards)
    for place in group:
        sheet.offer(place.cards & ~cards, place.holder, False, reason)
