"""Reads an event line in clean notation, the form that we write, whatever the names are.

No name holds a comma or a semicolon, so those marks cut a clean line into parts. Each part is
looked up whole. That is why a player can be called A and a card Card, and "B shows a card" still
has one meaning.
"""

from typing import get_args

from ...model.cards import Hand
from ...model.looks import KINDS
from .entries import Entry, Reply, answered
from .header import Header
from .words import Verb, after, caseless

_VERDICTS = {"right": True, "wrong": False}


class CleanLines:
    """The lines that `Entry.text` can give under one header, in any case and spacing."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._cards = {caseless(card): card for card in header.deck.cards}
        self._openings = {
            caseless(f"{holder} {verb}"): (holder, verb)
            for verb in get_args(Verb)
            for holder in (header.holders if verb in ("has", "lacks") else header.players)
        }
        self._refuters = {caseless(f"{player} shows"): player for player in header.players}

    def entry(self, text: str) -> Entry | None:
        """The draft of an entry, or None if the line is not in clean notation."""
        start, _, outcome = map(caseless, text.partition(";"))
        for opening, (holder, verb) in self._openings.items():
            listing = after(opening, start)
            if listing is None or not (listing or verb == "reveals"):
                continue
            names = [name.strip() for name in listing.split(",")] if listing else []
            if all(name in self._cards for name in names):
                cards = self._header.deck.hand(self._cards[name] for name in names)
                return self._ended(holder, verb, cards, outcome)
        return None

    def _ended(self, player: str, verb: Verb, cards: Hand, outcome: str) -> Entry | None:
        if verb not in ("suggests", "accuses"):
            return None if outcome or len(set(cards)) < len(cards) else Entry(player, verb, cards)
        if tuple(card.kind for card in cards) != KINDS:
            return None
        if verb == "accuses":
            known = outcome in _VERDICTS
            return Entry(player, verb, cards, right=_VERDICTS[outcome]) if known else None
        if outcome == "nobody shows":
            return Entry(player, verb, cards)
        parts = outcome.split(";")
        replies = [reply for part in parts if (reply := self._reply(part.strip()))]
        return answered(Entry(player, verb, cards), replies) if len(replies) == len(parts) else None

    def _reply(self, text: str) -> Reply | None:
        for opening, refuter in self._refuters.items():
            shown = after(opening, text)
            if shown == "a card" or shown in self._cards:
                return refuter, self._cards.get(shown)
        return None
