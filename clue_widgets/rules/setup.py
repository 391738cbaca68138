"""Seating, dealing and choosing who starts."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec import Struct

from ..model.cards import SPARE, Card, Hand, Triple, spellings, standard_deck
from ..model.errors import SetupError, UnknownName
from ..model.names import counted, fold, look_up, quoted
from ..model.numbers import is_whole
from ..model.options import Rules, deck_of
from ..model.view import ENVELOPE, FACE_DOWN, FACE_UP
from .chosen import ChosenDeal, fixed_cards
from .luck import Luck, shuffled

FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
_USUAL_TABLE = 6

RollOff = tuple[tuple[tuple[str, int], ...], ...]


class Setup(Struct, frozen=True):
    """All that is settled before the first move. `hands` runs parallel to `players`."""

    rules: Rules
    players: tuple[str, ...]
    envelope: Triple
    hands: tuple[Hand, ...]
    face_up: Hand
    first: str
    roll_off: RollOff
    face_down: Hand = Hand()
    """In the order of the rooms that they lie in."""


def piles_of(setup: Setup) -> dict[str, tuple[Card, ...]]:
    """Every card, by where it is."""
    hands = dict(zip(setup.players, setup.hands, strict=True))
    return {ENVELOPE: setup.envelope, **hands, FACE_UP: setup.face_up, FACE_DOWN: setup.face_down}


def characters(rules: Rules) -> tuple[str, ...]:
    """Who may be played: the suspects, and then the usual ones if a plain deck has too few."""
    deck = deck_of(rules)
    names = [str(card) for card in deck.suspects]
    if not rules.deck:
        return tuple(names)
    usual = standard_deck(orchid=fold(SPARE.name) in deck.spellings).suspects
    spare = [str(card) for card in usual if card.casefold() not in deck.spellings]
    return (*names, *spare[: max(0, _USUAL_TABLE - len(names))])


def _to_deal(rules: Rules) -> int:
    return len(deck_of(rules)) - 3 - rules.face_down


def seat_players(players: int | Iterable[str], rules: Rules) -> tuple[str, ...]:
    """The players' names, clockwise, from a number or a list of characters."""
    choices = characters(rules)
    players = int(players) if is_whole(players) else players
    if isinstance(players, str | bool | set | frozenset) or not isinstance(players, int | Iterable):
        raise SetupError(
            f'Give players as a number, or a list in turn order such as ["Plum", "Green", "White"],'
            f" not {quoted(players)}."
        )
    given = players if isinstance(players, int) else list(players)
    seats = given if isinstance(given, int) else len(given)
    most = min(MOST_PLAYERS, len(choices))
    if not FEWEST_PLAYERS <= seats <= most:
        more = " The manor edition takes up to 10."
        raise SetupError(
            f"With these cards, Clue takes {FEWEST_PLAYERS} to {most} players, not {quoted(seats)}."
            + more * (most < seats <= MOST_PLAYERS)
        )
    if (to_deal := _to_deal(rules)) < seats:
        raise SetupError(
            f"This deck leaves {counted(max(to_deal, 0), 'card')} to deal, too few for {seats} "
            f"players. {'Put fewer face down' if rules.face_down else 'Add cards'} or seat fewer "
            "players."
        )
    if isinstance(given, int):
        return choices[:seats]
    try:
        known = spellings(choices, deck_of(rules))
        names = tuple(look_up(name, known, "character") for name in given)
    except UnknownName as error:
        raise SetupError(str(error)) from None
    for name in names:
        if names.count(name) > 1:
            free = ", ".join(other for other in choices if other not in names)
            raise SetupError(f"{name} is seated twice. Still free: {free}.")
    return names


def places_for(players: Sequence[str], rules: Rules) -> list[str]:
    """Where each card goes that is not in the envelope, in the order of dealing."""
    seats, to_deal = len(players), _to_deal(rules)
    in_hands = to_deal if rules.deal_leftovers else to_deal - to_deal % seats
    hands = [players[number % seats] for number in range(in_hands)]
    return hands + [FACE_UP] * (to_deal - in_hands) + [FACE_DOWN] * rules.face_down


def dealt(
    players: tuple[str, ...], rules: Rules, luck: Luck, chosen: ChosenDeal | None = None
) -> Setup:
    """Place any `chosen` cards, fill the envelope, deal the rest and find who starts."""
    deck, places = deck_of(rules), places_for(players, rules)
    fixed = fixed_cards(chosen, players, deck, places)
    envelope = []
    for kind in deck.kinds:
        free = [card for card in kind if fixed.get(card) == ENVELOPE]
        free = free or [card for card in kind if card not in fixed]
        envelope.append(free[luck(f"envelope/{kind[0].kind}", len(free))])
    piles: dict[str, list[Card]] = {place: [] for place in (*players, FACE_UP, FACE_DOWN)}
    for card in (card for card in fixed if card not in envelope):
        piles[fixed[card]].append(card)
        places.remove(fixed[card])
    pile = shuffled((c for c in deck.cards if c not in envelope and c not in fixed), luck, "deal")
    for place, card in zip(places, pile, strict=True):
        piles[place].append(card)
    if rules.edge_start:
        first, roll_off = min(players, key=characters(rules).index), RollOff()
    else:
        first, roll_off = _roll_off(players, luck)
    hands = tuple(deck.hand(piles[player]) for player in players)
    face_up, face_down = deck.hand(piles[FACE_UP]), Hand(piles[FACE_DOWN])
    return Setup(rules, players, Triple(*envelope), hands, face_up, first, roll_off, face_down)


def _roll_off(players: tuple[str, ...], luck: Luck) -> tuple[str, RollOff]:
    rounds = []
    tied = players
    for attempt in count():
        rolls = tuple((p, luck(f"first/{attempt}/{players.index(p)}", 6) + 1) for p in tied)
        rounds.append(rolls)
        highest = max(roll for _, roll in rolls)
        tied = tuple(player for player, roll in rolls if roll == highest)
        if len(tied) == 1:
            break
    return tied[0], tuple(rounds)
