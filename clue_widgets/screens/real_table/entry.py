"""Entering or editing one line of the notes, by taps."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from msgspec.structs import replace

from ...deduce import Entry, Notes
from ...deduce.casebook import Casebook, card_renaming, renaming
from ...deduce.notation.words import Verb
from ...model.table import asked_after
from ...render.markup import Content, tag
from ..parts import Value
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


class _Taps(Value, frozen=True):
    """What has been chosen so far. None is a question that is not yet answered."""

    player: str | None
    verb: Verb = "suggests"
    cards: frozenset[str] = frozenset()
    refuter: str | None = None
    right: bool | None = None
    shown: str | None = None


class EntryForm(Value, frozen=True):
    """A half-made entry. With no `index` it is a new one, and with no `taps` it is untouched."""

    index: int | None = None
    taps: _Taps | None = None

    def renamed(self, old: Notes, new: Notes) -> "EntryForm":
        """The same choices under another set-up."""
        taps = self.taps
        assert taps
        holders = renaming(old.holders, new.holders)
        cards = {name: str(card) for name, card in card_renaming(old.deck, new.deck).items()}
        kept = replace(
            taps,
            player=taps.player and holders.get(taps.player),
            cards=frozenset(cards[card] for card in taps.cards if card in cards),
            refuter=taps.refuter and holders.get(taps.refuter),
            shown=taps.shown and cards.get(taps.shown),
        )
        return EntryForm(self.index, kept)


class Questions:
    """What a form asks, given the notes. `index` is the place that its entry will take."""

    def __init__(self, casebook: Casebook, form: EntryForm) -> None:
        entries = casebook.entries
        self._casebook, self._notes, self._form = casebook, casebook.base, form
        if form.index is None:
            self.index, blank = len(entries), _Taps(_next_to_ask(self._notes.players, entries))
        else:
            self.index, blank = form.index, _taps_of(entries[form.index])
        self._taps = form.taps or blank

    def tapped(self, question: str, index: int) -> EntryForm:
        """The form after a tap on one of its toggles."""
        taps, deck = self._taps, self._notes.deck
        if question == "pick":
            card = deck.cards[index]
            rivals = {
                c for c in taps.cards if _takes_triple(taps) and deck.card(c).kind == card.kind
            }
            taps = replace(taps, cards=(taps.cards - (rivals - {card})) ^ {str(card)})
        elif options := list(self._questions.get(question, ())):
            taps = replace(taps, **{question: options[index]})
            if _takes_triple(taps):
                of_kind = {card.kind: str(card) for card in deck.hand(taps.cards)}
                taps = replace(taps, cards=frozenset(of_kind.values()))
        return replace(self._form, taps=taps)

    def entry(self) -> Entry | None:
        """The entry, once the form is complete."""
        taps, deck = self._taps, self._notes.deck
        asked = {question: options for question, options in self._questions.items() if options}
        if any(getattr(taps, question) not in options for question, options in asked.items()):
            return None
        if not taps.player or len(taps.cards) < (3 if _takes_triple(taps) else 1):
            return None
        return Entry(
            taps.player,
            taps.verb,
            deck.hand(taps.cards),
            refuter=taps.refuter if "refuter" in asked and taps.refuter else None,
            shown=deck.card(taps.shown) if "shown" in asked and taps.shown else None,
            right="right" in asked and bool(taps.right),
        )

    def html(self, refused: Content) -> Content:
        """The toggles, and the button that sends the entry."""
        notes, entries, is_new = self._notes, self._casebook.entries, self._form.index is None
        known = dict.fromkeys(notes.hand, "yours") | dict.fromkeys(notes.face_up, "face up")
        who, what, *outcome = (
            toggles(question, _CAPTIONS[question], options, getattr(self._taps, question))
            for question, options in self._questions.items()
        )
        last = f"Entry {self.index}: {entries[-1]}" if is_new and entries else None
        return tag(
            "div.stack",
            tag("p.private", last) if last else None,
            tag(
                "h2",
                f"{'New' if is_new else 'Editing'} entry {self.index + 1}",
                data_key=None if is_new else self.index,
                data_reveal=not is_new,
            ),
            who,
            what,
            chips(notes.deck, notes.deck.kinds, self._taps.cards, known),
            outcome,
            refused,
            tag(
                "div.inline",
                None if is_new else tag("button.close", "Cancel", data_do="cancel"),
                tag(
                    "button.submit",
                    "Add" if is_new else "Save",
                    data_do="send",
                    disabled=not self.entry(),
                ),
            ),
        )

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


def _takes_triple(taps: _Taps) -> bool:
    return taps.verb in ("suggests", "accuses")


def _taps_of(entry: Entry) -> _Taps:
    taps = _Taps(entry.player, entry.verb, frozenset(map(str, entry.cards)))
    if entry.verb == "suggests":
        return replace(taps, refuter=entry.refuter or _NOBODY, shown=str(entry.shown or _UNSEEN))
    return replace(taps, right=entry.right) if entry.verb == "accuses" else taps


def _next_to_ask(players: Sequence[str], entries: Sequence[Entry]) -> str:
    turns = [entry for entry in entries if entry.verb in ("suggests", "accuses")]
    out = {entry.player for entry in turns if entry.verb == "accuses"}
    start = players.index(turns[-1].player) + 1 if turns else 0
    order = [*players[start:], *players[:start]]
    return next((player for player in order if player not in out), order[0])
