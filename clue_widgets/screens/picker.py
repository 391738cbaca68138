"""Choosing cards by clicking: one of each kind, or just one."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from ..model.cards import Card, Deck
from ..model.names import capitalised
from ..render.cards import captioned, face, icon
from ..render.markup import Html, tag

T = TypeVar("T")


def chips(
    deck: Deck,
    kinds: Sequence[Sequence[Card]],
    picked: Collection[str],
    notes: Mapping[Any, str],
    strike: bool = True,
) -> Html:
    """A group of toggles for each kind. A click reports "pick:" and the card's place in the deck.

    A card with a note shows it, and is struck out as innocent unless `strike` is off.
    """
    unfilled = next((kind for kind in kinds if not set(kind) & set(picked)), ())

    def chip(card: Card) -> Html:
        return tag(
            f"button.chip.{'innocent' if strike and card in notes else ''}",
            icon(card),
            tag("span", tag("b", card), tag("small", notes[card]) if card in notes else None),
            data_do=f"pick:{deck.cards.index(card)}",
            data_first=card in unfilled[:1],
            aria_pressed=str(card in picked).lower(),
        )

    def group(kind: Sequence[Card]) -> Html:
        name = capitalised(kind[0].look.noun.name)
        return captioned(name, tag("div.chips", map(chip, kind), role="group", aria_label=name))

    return tag("div.picker", map(group, kinds))


def cards_to_show(cards: Mapping[Card, str]) -> Html:
    """Cards as buttons, each with its intent."""
    buttons = (
        tag("button.card", face(card), data_do=do, data_first=True, aria_label=f"Show {card}")
        for card, do in cards.items()
    )
    return tag(f"div.cards.{'large' if len(cards) <= 3 else ''}", buttons)


def toggles(verb: str, caption: str, options: Mapping[T, str], *chosen: T | None) -> Html | None:
    """A row of labelled options, with the chosen pressed. A click reports "verb:" and its place."""
    buttons = [
        tag(
            "button.chip",
            label,
            type="button",
            data_do=f"{verb}:{index}",
            aria_pressed=str(option in chosen).lower(),
        )
        for index, (option, label) in enumerate(options.items())
    ]
    row = tag("div.toggles", buttons, role="group", aria_label=caption)
    return captioned(caption, row) if options else None
