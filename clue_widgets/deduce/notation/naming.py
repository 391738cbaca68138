"""Which names notes can hold, for players and for cards."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import get_args

from ...model.cards import Card, Deck, spellings
from ...model.edition_file import MOST_CARDS
from ...model.errors import NotesError
from ...model.names import checked_name, fold, quoted
from ...model.view import ENVELOPE
from .words import Verb, after, caseless, words

MOST_PLAYERS = 10
NOBODY = ("nobody", "no one", "noone", "no body", "none")


def checked_deck(deck: Deck) -> Deck:
    """A deck whose cards notes can tell apart."""
    if not isinstance(deck, Deck):
        raise NotesError(f"Give the deck as a Deck, such as Deck(3, 3, 3), not {quoted(deck)}.")
    if len(deck) > MOST_CARDS:
        raise NotesError(f"Notes take decks of up to {MOST_CARDS} cards, not {len(deck)}.")
    for card in deck.cards:
        _as_read(card, card.kind)
    _check_apart(deck.cards, "cards")
    if "a card" in deck.spellings:
        raise NotesError('"a card" has a meaning in notes, so it cannot name a card.')
    return deck


def checked_players(given: list[str], deck: Deck) -> tuple[str, ...]:
    """The players as notes will call them."""
    if not 2 <= len(given) <= MOST_PLAYERS:
        raise NotesError(
            f"List 2 to {MOST_PLAYERS} players with commas between them, not {len(given)}."
        )
    names = [_as_read(checked_name(name, "player"), "player") for name in given]
    for name in names:
        if fold(name) in (ENVELOPE, *NOBODY):
            raise NotesError(f"{quoted(name)} has a meaning in notes, so it cannot name a player.")
        if "：" in name:
            raise NotesError(f"{quoted(name)} has a colon in it, so it cannot name a player.")
    _check_apart(names, "players")
    # "Col. Mustard" is the character Mustard, but a lone "Scarlett" among friends is a friend.
    characters = [_character(name, deck) for name in names]
    short = [
        str(character) if character and (all(characters) or " " in fold(name)) else name
        for name, character in zip(names, characters, strict=True)
    ]
    players = tuple(short if len(set(map(fold, short))) == len(short) else names)
    _check_one_reading(players, deck)
    return players


def player_spellings(players: tuple[str, ...], deck: Deck) -> dict[str, str]:
    """Every folded name of a player, those of the character that they play included."""
    played = {card: player for player in players if (card := _character(player, deck))}
    table = {key: played[card] for key, card in deck.spellings.items() if card in played}
    return table | spellings(players, deck)


def _as_read(name: str, what: str) -> str:
    """The name as it comes back from a text. There, a Greek question mark is a semicolon."""
    return checked_name(unicodedata.normalize("NFC", name), what)


def _character(name: str, deck: Deck) -> Card | None:
    card = deck.spellings.get(fold(name))
    return card if card and card.kind == "suspect" else None


def _check_apart(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if not (key := words(fold(name))):
            raise NotesError(f"{quoted(name)} needs a letter or a digit to be a name.")
        if key in seen:
            raise NotesError(f"Two {what} are called {quoted(name)}. Give each its own name.")
        seen.add(key)


def _check_one_reading(players: Sequence[str], deck: Deck) -> None:
    """Refuse names like "Bo" and "Bo has", beside cards like "Rope" and "Has Rope"."""

    def openings(holder: str) -> dict[str, str]:
        verbs = (*get_args(Verb), "shows")
        texts = [f"{holder} {verb} {card}" for verb in verbs for card in deck.cards]
        texts += [f"{holder} reveals", f"{holder} shows a card"]
        return {caseless(text): text for text in texts}

    for short, long in permutations((*players, ENVELOPE), 2):
        if after(caseless(short), caseless(long)):
            texts = openings(short)
            if both := texts.keys() & openings(long):
                raise NotesError(
                    f"With these cards, {quoted(texts[min(both)])} could be about "
                    f"{quoted(short)} or {quoted(long)}. Change one of the two names."
                )
