"""A deal that someone has chosen, in whole or in part."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from ..model.cards import Card, Deck, spellings
from ..model.errors import SetupError, UnknownName
from ..model.names import counted, listed, look_up, quoted
from ..model.view import ENVELOPE, FACE_DOWN, FACE_UP, whereabouts

ChosenDeal: TypeAlias = Mapping[str, Iterable[str] | str] | str
"""Cards by where they go: to a player, "envelope", "face up" or "face down".

As text, it reads "envelope: Scarlet, Rope; Plum: Hall".
"""

_LONGEST_TEXT = 2000


def fixed_cards(
    chosen: ChosenDeal | None, players: Sequence[str], deck: Deck, places: Sequence[str]
) -> dict[Card, str]:
    """Where each chosen card goes. `places` has a player or a pile for each card dealt."""
    if chosen is None or not (parts := _parts(chosen, deck)):
        return {}
    known = spellings(players, deck) | {name: name for name in (ENVELOPE, FACE_UP, FACE_DOWN)}
    fixed: dict[Card, str] = {}
    for name, cards in parts:
        try:
            place = look_up(name, known, "player")
            named = list(map(deck.card, _names(cards)))
        except UnknownName as error:
            raise SetupError(f"In the deal: {error}") from None
        for card in named:
            if card in fixed:
                raise SetupError(
                    f"The deal has {card.phrase} twice, {whereabouts(fixed[card])} and "
                    f"{whereabouts(place)}. A card is in one place."
                )
            fixed[card] = place
    _check_room(fixed, places)
    _check_envelope(fixed, deck)
    return fixed


def _parts(chosen: object, deck: Deck) -> list[tuple[object, object]]:
    if isinstance(chosen, Mapping):
        return list(chosen.items())
    example = (
        f"envelope: {deck.suspects[0]}, {deck.weapons[0]}; {deck.suspects[-1]}: {deck.rooms[0]}"
    )
    if not isinstance(chosen, str):
        raise SetupError(
            f'Give the deal as a mapping, such as {{"envelope": ["{deck.suspects[0]}"]}}, '
            f"not {quoted(chosen)}."
        )
    if len(chosen) > _LONGEST_TEXT:
        raise SetupError(f"A deal is written in up to {_LONGEST_TEXT:,} characters.")
    parts = [part.strip() for part in re.split("[;\n]", chosen) if part.strip()]
    for part in (part for part in parts if part.count(":") != 1):
        raise SetupError(f'Cannot read {quoted(part)}. Write the deal as in "{example}".')
    return [(name, cards) for name, _, cards in (part.partition(":") for part in parts)]


def _names(cards: object) -> list[str]:
    if isinstance(cards, str):
        return [name.strip() for name in cards.split(",") if name.strip()]
    if not isinstance(cards, Iterable):
        raise SetupError(f"In the deal, give cards as a list of names, not {quoted(cards)}.")
    return list(cards)


def _check_room(fixed: Mapping[Card, str], places: Sequence[str]) -> None:
    given = [place for place in fixed.values() if place != ENVELOPE]
    for place in given:
        if given.count(place) > places.count(place):
            raise SetupError(
                f"The deal puts {counted(given.count(place), 'card')} {whereabouts(place)}, but "
                f"at this table there is room for {places.count(place) or 'none'}."
            )


def _check_envelope(fixed: Mapping[Card, str], deck: Deck) -> None:
    for kind, noun in zip(deck.kinds, deck.nouns, strict=True):
        inside = [card for card in kind if fixed.get(card) == ENVELOPE]
        if len(inside) > 1:
            raise SetupError(f"The envelope holds one {noun.name}, not {listed(inside)}.")
        if not inside and all(card in fixed for card in kind):
            raise SetupError(f"The deal gives out every {noun.name}, but the envelope needs one.")
