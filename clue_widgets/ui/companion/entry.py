"""Entering or editing one line of the notes, by taps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, get_args

from ...deduce import Entry
from ...deduce.casebook import Casebook, card_renaming, renaming
from ...deduce.notation.words import Verb
from ...model.cards import Card
from ...model.table import asked_after
from ...render.markup import Content, tag
from ..picker import chips, toggles

# No name is empty, so these cannot be taken for a player or a card.
_NOBODY = _UNSEEN = ""
_CAPTIONS = {
    "player": "Who",
    "verb": "Does what",
    "refuter": "Who showed a card?",
    "right": "Was it right?",
    "shown": "Which card?",
}


class _Taps(NamedTuple):
    """What has been chosen so far. None is a question that is not yet answered."""

    player: str | None
    verb: Verb = "suggests"
    cards: frozenset[Card] = frozenset()
    refuter: str | None = None
    right: bool | None = None
    shown: str | None = None


class EntryForm:
    """A half-made entry. `index` is the place in the list that it will take."""

    def __init__(self, casebook: Casebook, index: int) -> None:
        self.index = index
        self.is_new = index == len(casebook.entries)
        self._casebook, self._notes = casebook, casebook.base
        if self.is_new:
            self._taps = _Taps(_next_to_ask(self._notes.players, casebook.entries))
        else:
            self._taps = _taps_of(casebook.entries[index])
        self._untouched = self._taps

    @property
    def is_touched(self) -> bool:
        """Whether closing the form would lose a choice."""
        return self._taps != self._untouched

    def carried_to(self, casebook: Casebook) -> Self | None:
        """The same choices once the notes have changed, or None if the edited entry has gone."""
        index = len(casebook.entries) if self.is_new else casebook.find(self._casebook, self.index)
        if index is None:
            return None
        form = type(self)(casebook, index)
        if self.is_touched:
            taps, notes = self._taps, casebook.base
            holders = renaming(self._notes.holders, notes.holders)
            cards = card_renaming(self._notes.deck, notes.deck)
            form._taps = taps._replace(
                player=taps.player and holders.get(taps.player),
                cards=frozenset(cards[card] for card in taps.cards if card in cards),
                refuter=taps.refuter and holders.get(taps.refuter),
                shown=taps.shown and cards.get(taps.shown),
            )
        return form

    def click(self, question: str, index: int) -> None:
        """A tap on one of the form's toggles."""
        taps, options = self._taps, list(self._questions.get(question, ()))
        if question == "pick":
            card = self._notes.deck.cards[index]
            rivals = {c for c in taps.cards if self._takes_triple and c.kind == card.kind}
            self._taps = taps._replace(cards=(taps.cards - (rivals - {card})) ^ {card})
        elif index < len(options):
            self._taps = taps._replace(**{question: options[index]})
            if self._takes_triple:
                of_kind = {card.kind: card for card in self._notes.deck.hand(taps.cards)}
                self._taps = self._taps._replace(cards=frozenset(of_kind.values()))

    def entry(self) -> Entry | None:
        """The entry, once the form is complete."""
        taps, deck = self._taps, self._notes.deck
        asked = {question: options for question, options in self._questions.items() if options}
        if any(getattr(taps, question) not in options for question, options in asked.items()):
            return None
        if not taps.player or len(taps.cards) < (3 if self._takes_triple else 1):
            return None
        return Entry(
            taps.player,
            taps.verb,
            deck.hand(taps.cards),
            refuter=taps.refuter if "refuter" in asked and taps.refuter else None,
            shown=deck.card(taps.shown) if "shown" in asked and taps.shown else None,
            right="right" in asked and bool(taps.right),
        )

    def html(self) -> Content:
        """The toggles, and the button that sends the entry."""
        notes, entries = self._notes, self._casebook.entries
        known = dict.fromkeys(notes.hand, "yours") | dict.fromkeys(notes.face_up, "face up")
        who, what, *outcome = (
            toggles(question, _CAPTIONS[question], options, getattr(self._taps, question))
            for question, options in self._questions.items()
        )
        last = f"Entry {self.index}: {entries[-1]}" if self.is_new and entries else None
        return tag(
            "div.stack",
            tag("p.private", last) if last else None,
            tag(
                "h2",
                f"{'New' if self.is_new else 'Editing'} entry {self.index + 1}",
                data_reveal=True,
            ),
            who,
            what,
            chips(notes.deck, notes.deck.kinds, self._taps.cards, known),
            outcome,
            tag(
                "div.inline",
                None if self.is_new else tag("button.close", "Cancel", data_do="cancel"),
                tag(
                    "button.submit",
                    "Add" if self.is_new else "Save",
                    data_do="send",
                    disabled=not self.entry(),
                ),
            ),
        )

    @property
    def _takes_triple(self) -> bool:
        return self._taps.verb in ("suggests", "accuses")

    @property
    def _questions(self) -> Mapping[str, Mapping[Any, str]]:
        """For each field of `_Taps` but the cards, the answers on offer now, with their labels."""
        notes, verb = self._notes, self._taps.verb
        holders = notes.holders if verb in ("has", "lacks") else notes.players
        return {
            "player": {holder: holder for holder in holders},
            "verb": {each: each for each in get_args(Verb)},
            "refuter": self._refuters,
            "right": {False: "Wrong", True: "Right"} if verb == "accuses" else {},
            "shown": self._showable,
        }

    @property
    def _refuters(self) -> Mapping[str, str]:
        asker, players = self._taps.player, self._notes.players
        if self._taps.verb != "suggests" or asker is None or asker not in players:
            return {}
        before = self._casebook.entries[: self.index]
        revealed = {entry.player for entry in before if entry.verb == "reveals"}
        return {name: name for name in asked_after(asker, players, revealed)} | {_NOBODY: "Nobody"}

    @property
    def _showable(self) -> Mapping[str, str]:
        """The cards to choose from, if the writer could have seen which was shown."""
        taps, notes = self._taps, self._notes
        refuted = taps.verb == "suggests" and taps.refuter in notes.players
        saw = notes.me in (taps.player, taps.refuter) or taps.shown in taps.cards
        if not (refuted and saw and len(taps.cards) == 3):
            return {}
        return {str(card): str(card) for card in notes.deck.hand(taps.cards)} | {
            _UNSEEN: "Not seen"
        }


def _taps_of(entry: Entry) -> _Taps:
    taps = _Taps(entry.player, entry.verb, frozenset(entry.cards))
    if entry.verb == "suggests":
        return taps._replace(refuter=entry.refuter or _NOBODY, shown=entry.shown or _UNSEEN)
    return taps._replace(right=entry.right) if entry.verb == "accuses" else taps


def _next_to_ask(players: Sequence[str], entries: Sequence[Entry]) -> str:
    turns = [entry for entry in entries if entry.verb in ("suggests", "accuses")]
    out = {entry.player for entry in turns if entry.verb == "accuses"}
    start = players.index(turns[-1].player) + 1 if turns else 0
    order = [*players[start:], *players[:start]]
    return next((player for player in order if player not in out), order[0])
