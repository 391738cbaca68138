"""Entering or editing one line of the notes, by taps."""

from collections.abc import Sequence

from ...deduce import Entry, Notes
from ...deduce.notation.entries import Verb
from ...model.cards import Card
from ...model.table import asked_after
from ...render.markup import Content, tag
from ..picker import chips, toggles

_VERBS: tuple[Verb, ...] = ("suggests", "accuses", "has", "lacks", "reveals")
_NOBODY, _UNSEEN = "Nobody", "Not seen"
_VERDICTS = ("Wrong", "Right")


class EntryForm:
    """A half-made entry. `index` is the place in the list that it will take."""

    def __init__(self, notes: Notes, entries: Sequence[Entry], index: int) -> None:
        self.index = index
        self.is_new = index == len(entries)
        self._notes = notes
        self._last = f"Entry {index}: {entries[-1]}" if self.is_new and entries else None
        self._verb: Verb = "suggests"
        self._player = _next_to_ask(notes.players, entries)
        self._cards: list[Card] = []
        self._outcome: str | None = None
        """Who showed a card, or whether an accusation was right."""
        self._shown: str | None = None
        self._revealed = {entry.player for entry in entries[:index] if entry.verb == "reveals"}
        if not self.is_new:
            old = entries[index]
            self._verb, self._player, self._cards = old.verb, old.player, list(old.cards)
            accused = old.verb == "accuses"
            self._outcome = _VERDICTS[old.right] if accused else old.refuter or _NOBODY
            self._shown = old.shown or _UNSEEN

    def click(self, verb: str, index: int) -> None:
        """A tap on one of the form's toggles."""
        if verb == "verb":
            self._verb = _VERBS[index]
            if self._takes_triple:
                self._cards = list({card.kind: card for card in self._cards}.values())
        elif verb == "who":
            self._player = self._notes.holders[index]
        elif verb == "pick":
            card = self._notes.deck.cards[index]
            rivals = [
                c for c in self._cards if c == card or (self._takes_triple and c.kind == card.kind)
            ]
            self._cards = [c for c in self._cards if c not in rivals] + [card] * (
                card not in rivals
            )
        elif verb == "outcome" and index < len(self._outcomes):
            self._outcome = self._outcomes[index]
        elif verb == "shown" and index < len(self._showable):
            self._shown = self._showable[index]

    def entry(self) -> Entry | None:
        """The entry, once the form is complete."""
        deck = self._notes.deck
        needs = (
            (self._player, self._holders),
            (self._outcome, self._outcomes),
            (self._shown, self._showable),
        )
        if any(options and chosen not in options for chosen, options in needs):
            return None
        if len(self._cards) < (3 if self._takes_triple else 1):
            return None
        refuted = self._verb == "suggests" and self._outcome != _NOBODY
        return Entry(
            self._player,
            self._verb,
            deck.hand(self._cards),
            refuter=self._outcome if refuted else None,
            shown=next((c for c in self._cards if self._showable and c == self._shown), None),
            right=self._verb == "accuses" and self._outcome == _VERDICTS[True],
        )

    def html(self) -> Content:
        """The toggles, and the button that sends the entry."""
        notes, entry = self._notes, self.entry()
        known = dict.fromkeys(notes.hand, "yours") | dict.fromkeys(notes.face_up, "face up")
        question = "Was it right?" if self._verb == "accuses" else "Who showed a card?"
        return tag(
            "div.stack",
            tag("p.private", self._last) if self._last else None,
            tag(
                "h2",
                f"{'New' if self.is_new else 'Editing'} entry {self.index + 1}",
                data_reveal=True,
            ),
            toggles("who", "Who", self._holders, self._player),
            toggles("verb", "Does what", _VERBS, self._verb),
            chips(notes.deck, notes.deck.kinds, self._cards, known),
            toggles("outcome", question, self._outcomes, self._outcome),
            toggles("shown", "Which card?", self._showable, self._shown),
            tag(
                "div.inline",
                None if self.is_new else tag("button.close", "Cancel", data_do="cancel"),
                tag(
                    "button.submit",
                    "Add" if self.is_new else "Save",
                    data_do="send",
                    disabled=not entry,
                ),
            ),
        )

    @property
    def _takes_triple(self) -> bool:
        return self._verb in ("suggests", "accuses")

    @property
    def _holders(self) -> Sequence[str]:
        return self._notes.holders if self._verb in ("has", "lacks") else self._notes.players

    @property
    def _outcomes(self) -> Sequence[str]:
        players = self._notes.players
        if self._verb != "suggests" or self._player not in players:
            return _VERDICTS if self._verb == "accuses" else ()
        return [*asked_after(self._player, players, self._revealed), _NOBODY]

    @property
    def _showable(self) -> Sequence[str]:
        """The cards to choose from, if the writer could have seen which was shown."""
        refuted = self._verb == "suggests" and self._outcome in self._notes.players
        saw = self._notes.me in (self._player, self._outcome) or self._shown in self._cards
        if refuted and saw and len(self._cards) == 3:
            return [*self._notes.deck.hand(self._cards), _UNSEEN]
        return ()


def _next_to_ask(players: Sequence[str], entries: Sequence[Entry]) -> str:
    turns = [entry for entry in entries if entry.verb in ("suggests", "accuses")]
    out = {entry.player for entry in turns if entry.verb == "accuses"}
    start = players.index(turns[-1].player) + 1 if turns else 0
    order = [*players[start:], *players[:start]]
    return next((player for player in order if player not in out), order[0])
