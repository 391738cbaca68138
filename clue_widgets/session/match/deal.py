"""A chosen deal at a match. Its hands belong to seats, since people may take other characters."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta

from ...model.edition_file import MOST_CARDS
from ...model.errors import SetupError
from ...model.options import Rules, deck_of
from ...rules.chosen import ChosenDeal, fixed_cards
from ...rules.setup import places_for

_Name: TypeAlias = Annotated[str, Meta(max_length=100)]
SeatedDeal: TypeAlias = Annotated[
    tuple[tuple[_Name, int | _Name], ...], Meta(max_length=2 * MOST_CARDS)
]
"""Cards, each with the number of a seat or the name of a pile."""


def by_seat(chosen: ChosenDeal | None, players: Sequence[str], rules: Rules) -> SeatedDeal:
    """A deal as a match keeps it, or a SetupError if it is impossible."""
    fixed = fixed_cards(chosen, players, deck_of(rules), places_for(players, rules))
    seats = {player: seat for seat, player in enumerate(players)}
    return tuple((str(card), seats.get(place, place)) for card, place in fixed.items())


def by_player(deal: SeatedDeal, players: Sequence[str]) -> ChosenDeal:
    """The deal for whoever has the seats now."""
    chosen: dict[str, list[str]] = {}
    for card, place in deal:
        if isinstance(place, int) and place not in range(len(players)):
            raise SetupError("The deal has a hand for a seat that is not at this table.")
        chosen.setdefault(players[place] if isinstance(place, int) else place, []).append(card)
    return chosen
