"""From a level, a seed and a table to a puzzle's notes, or to the reason why there can be none."""

from collections.abc import Iterable

from ..deduce import Entry, Notes
from ..deduce.notation.header import names_in
from ..deduce.notation.naming import MOST_PLAYERS, checked_deck, checked_players
from ..model.cards import Deck, Hand
from ..model.errors import SetupError
from ..model.names import counted, fold, listed, quoted
from ..model.numbers import is_whole
from .clues import Clue
from .generator import generate
from .levels import CASE_SPLIT, COUNTING, LEVELS

_NAMES = ("Ann", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hui", "Ivo", "Jo")
"""Not the suspects' names, or "Plum shows Green" would be a puzzle in itself."""
_FEWEST_TO_COUNT = 4


def checked_level(level: object) -> int:
    """One of the levels."""
    if not (is_whole(level) and level in LEVELS):
        meanings = listed((f"{number} ({needs})" for number, needs in LEVELS.items()), "or")
        raise SetupError(f"A puzzle’s level is {meanings}, not {quoted(level)}.")
    return int(level)


def usual_players(deck: Deck) -> int:
    """Four, or three where four would hold fewer than two cards each."""
    return 4 if len(deck) - 3 >= 4 * 2 else 3


def seated(players: int | Iterable[str] | None, deck: Deck) -> tuple[str, ...]:
    """The players' names. The first is the solver."""
    deck = checked_deck(deck)
    players = usual_players(deck) if players is None else players
    if isinstance(players, Iterable) and not isinstance(players, set | frozenset):
        return checked_players(names_in(players, "players"), deck)
    if not (is_whole(players) and 2 <= players <= MOST_PLAYERS):
        raise SetupError(
            f"Give players as a number from 2 to {MOST_PLAYERS}, or as a list of names in turn "
            f"order, not {quoted(players)}."
        )
    free = [name for name in _NAMES if fold(name) not in deck.spellings]
    return (*free, *(f"Player {number}" for number in range(1, MOST_PLAYERS + 1)))[:players]


def dealt_notes(level: int, seed: int, players: tuple[str, ...], deck: Deck) -> Notes:
    """The first player's notes, with one solution and no clue to spare."""
    _check_possible(level, len(players), deck)
    bit = {card: 1 << place for place, card in enumerate(deck.cards)}
    kinds = [sum(bit[card] for card in kind) for kind in deck.kinds]
    if not (found := generate(kinds, len(players), level, seed)):
        raise SetupError(
            f"No puzzle was found. With {len(deck)} cards and {len(players)} players, those of "
            f"level {level} are rare, if there are any. Use more cards or another number of "
            "players, or try another seed."
        )
    deal, clues = found

    def cards(mask: int) -> Hand:
        return Hand(card for card in deck.cards if bit[card] & mask)

    def entry(clue: Clue) -> Entry:
        ((seat, seen),) = clue.claim.one_of
        shown = None if seen == clue.cards else cards(seen)[0]
        return Entry(players[clue.asker], "suggests", cards(clue.cards), players[seat], shown)

    face_up = cards(~(deal.hidden | deal.hands[0]))
    notes = Notes(players, players[0], cards(deal.hands[0]), face_up=face_up, deck=deck)
    return notes.with_entries(map(entry, clues))


def _check_possible(level: int, seats: int, deck: Deck) -> None:
    to_deal = len(deck) - 3
    size = to_deal // seats
    cannot = f"There is no puzzle of level {level}"
    if not size:
        raise SetupError(
            f"This deck leaves {counted(to_deal, 'card')} to deal, too few for {seats} players. "
            "Add cards or seat fewer players."
        )
    if seats == 2 and level > 1:
        raise SetupError(
            f"{cannot} for two players: you see every card that is shown, so crossing off always "
            "solves it. Seat three or more."
        )
    if size == 1 and level == CASE_SPLIT:
        raise SetupError(
            f"{cannot} when each hand is one card: counting always solves it. Use more cards, or "
            "seat fewer players."
        )
    if (others := size * (seats - 1)) < _FEWEST_TO_COUNT and level >= COUNTING:
        raise SetupError(
            f"Level {level} needs at least {_FEWEST_TO_COUNT} cards in the other players’ hands, "
            f"and here they hold {others}. Use more cards."
        )
