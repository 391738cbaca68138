"""Seating, dealing and choosing who starts."""

from collections.abc import Iterable
from itertools import count

from msgspec import Struct

from ..model.cards import Hand, Triple, spellings, standard_deck
from ..model.errors import SetupError, UnknownName
from ..model.names import look_up, quoted
from ..model.numbers import is_whole
from ..model.options import Rules, deck_of
from .luck import Luck, shuffled

FEWEST_PLAYERS, MOST_PLAYERS = 3, 6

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


def characters(rules: Rules) -> tuple[str, ...]:
    """Who may be played: the deck's suspects, then the usual ones if the deck has too few."""
    deck = deck_of(rules)
    names = [str(card) for card in deck.suspects]
    usual = standard_deck(orchid="orchid" in deck.spellings).suspects
    spare = [str(card) for card in usual if card.casefold() not in deck.spellings]
    return (*names, *spare[: max(0, MOST_PLAYERS - len(names))])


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
    if not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise SetupError(
            f"Clue takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {quoted(seats)}."
        )
    if (to_deal := len(deck_of(rules)) - 3) < seats:
        raise SetupError(
            f"This deck leaves {to_deal} cards to deal, too few for {seats} players. "
            "Add cards or seat fewer players."
        )
    if isinstance(given, int):
        return choices[:seats]
    try:
        names = tuple(look_up(name, spellings(choices), "character") for name in given)
    except UnknownName as error:
        raise SetupError(str(error)) from None
    for name in names:
        if names.count(name) > 1:
            free = ", ".join(other for other in choices if other not in names)
            raise SetupError(f"{name} is seated twice. Still free: {free}.")
    return names


def deal(players: tuple[str, ...], rules: Rules, luck: Luck) -> Setup:
    """Fill the envelope, deal the rest and find who starts."""
    deck = deck_of(rules)
    envelope = Triple(*(kind[luck(f"envelope/{kind[0].kind}", len(kind))] for kind in deck.kinds))
    pile = shuffled((card for card in deck.cards if card not in envelope), luck, "deal")
    seats = len(players)
    dealt = len(pile) if rules.deal_leftovers else len(pile) - len(pile) % seats
    hands = tuple(deck.hand(pile[seat:dealt:seats]) for seat in range(seats))
    if rules.edge_start:
        first, roll_off = min(players, key=characters(rules).index), RollOff()
    else:
        first, roll_off = _roll_off(players, luck)
    return Setup(rules, players, envelope, hands, deck.hand(pile[dealt:]), first, roll_off)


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
