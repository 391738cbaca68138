"""Entering or editing one line of the notes, by taps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeAlias, get_args

from msgspec.structs import replace

from ...deduce import Entry, Notes
from ...deduce.casebook import Casebook, card_renaming, holder_renaming
from ...deduce.notation.entries import answered
from ...deduce.notation.words import Verb
from ...model.table import asked_after
from ...render.markup import Content, tag
from ..parts import Value
from ..picker import chips, toggles

# No name is empty, so these cannot be taken for a player or a card.
_NOBODY = _UNSEEN = ""
_SHOWN = ("shown", "shown2", "shown3")
"""The questions about each reply. With three cards suggested, at most three players show."""

_Reply: TypeAlias = tuple[str, str | None]


class _Taps(Value, frozen=True):
    """What has been chosen so far. None is a question that is not yet answered."""

    player: str | None
    verb: Verb = "suggests"
    cards: frozenset[str] = frozenset()
    refuter: str | None = None
    right: bool | None = None
    shown: str | None = None
    later: tuple[_Reply, ...] = ()
    """Where everyone who can shows, those who did so after `refuter`."""

    @property
    def replies(self) -> tuple[_Reply, ...]:
        """Each player who showed, with the card."""
        return ((self.refuter, self.shown), *self.later) if self.refuter else ()

    def with_replies(self, replies: Sequence[_Reply]) -> Self:
        """With these in place of the last. With none, the question is open again."""
        refuter, shown = replies[0] if replies else (None, None)
        return replace(self, refuter=refuter, shown=shown, later=tuple(replies[1:]))


class _Question(NamedTuple):
    """The answers on offer, with their labels. It is not asked while there are none."""

    caption: str
    options: Mapping[Any, str]
    chosen: Sequence[Any]


class EntryForm(Value, frozen=True):
    """A half-made entry. With no `index` it is a new one, and with no `taps` it is untouched."""

    index: int | None = None
    taps: _Taps | None = None

    def renamed(self, old: Notes, new: Notes) -> "EntryForm":
        """The same choices under another set-up."""
        taps = self.taps
        assert taps
        holders = holder_renaming(old, new)
        cards = {name: str(card) for name, card in card_renaming(old.deck, new.deck).items()}
        kept = replace(
            taps,
            player=taps.player and holders.get(taps.player),
            cards=frozenset(cards[card] for card in taps.cards if card in cards),
        )
        replies = [(holders[p], c and cards.get(c)) for p, c in taps.replies if p in holders]
        return EntryForm(self.index, kept.with_replies(replies) if taps.replies else kept)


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
        elif question in self._questions and self._questions[question].options:
            taps = self._answered(question, list(self._questions[question].options)[index])
            if _takes_triple(taps):
                of_kind = {card.kind: str(card) for card in deck.hand(taps.cards)}
                taps = replace(taps, cards=frozenset(of_kind.values()))
        return replace(self._form, taps=taps)

    def _answered(self, question: str, answer: Any) -> _Taps:
        taps, replies = self._taps, self._replies
        if question in _SHOWN:
            replies[list(replies)[_SHOWN.index(question)]] = answer
        elif question != "refuter":
            return replace(taps, **{question: answer})
        elif answer == _NOBODY or not self._notes.everyone_shows:
            return replace(taps, refuter=answer, later=())
        elif answer in replies:
            del replies[answer]
        elif len(replies) < len(_SHOWN):
            replies[answer] = None
        return taps.with_replies([(p, replies[p]) for p in self._refuters if p in replies])

    def entry(self) -> Entry | None:
        """The entry, once the form is complete."""
        taps, deck = self._taps, self._notes.deck
        if any(q.options and not q.options.keys() & q.chosen for q in self._questions.values()):
            return None
        if not taps.player or len(taps.cards) < (3 if _takes_triple(taps) else 1):
            return None
        replies = [
            (player, deck.card(card) if card and self._showable(player, card) else None)
            for player, card in self._replies.items()
        ]
        right = taps.verb == "accuses" and bool(taps.right)
        return answered(Entry(taps.player, taps.verb, deck.hand(taps.cards), right=right), replies)

    def html(self, refused: Content) -> Content:
        """The toggles, and the button that sends the entry."""
        notes, entries, is_new = self._notes, self._casebook.entries, self._form.index is None
        known = dict.fromkeys(notes.hand, "yours") | dict.fromkeys(notes.face_up, "face up")
        who, what, *outcome = (
            toggles(name, caption, options, *chosen)
            for name, (caption, options, chosen) in self._questions.items()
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
    def _questions(self) -> Mapping[str, _Question]:
        """All but the cards, by the verb of their taps."""
        notes, taps, replies = self._notes, self._taps, self._replies
        holders = notes.holders if taps.verb in ("has", "lacks") else notes.players
        who = "Who showed a card?" + " Tap each." * notes.everyone_shows
        verdicts = {False: "Wrong", True: "Right"} if taps.verb == "accuses" else {}
        questions = {
            "player": _Question("Who", {each: each for each in holders}, [taps.player]),
            "verb": _Question("Does what", {each: each for each in get_args(Verb)}, [taps.verb]),
            "refuter": _Question(who, self._refuters, list(replies) or [taps.refuter]),
            "right": _Question("Was it right?", verdicts, [taps.right]),
        }
        for name, (player, card) in zip(_SHOWN, replies.items(), strict=False):
            caption = f"Which card did {player} show?" if len(replies) > 1 else "Which card?"
            questions[name] = _Question(caption, self._showable(player, card), [card])
        return questions

    @property
    def _replies(self) -> dict[str, str | None]:
        """Those that fit the rest of the form, and the rules."""
        fitting = [reply for reply in self._taps.replies if reply[0] in self._refuters]
        return dict(fitting[: len(_SHOWN) if self._notes.everyone_shows else 1])

    @property
    def _refuters(self) -> Mapping[str, str]:
        asker, players = self._taps.player, self._notes.players
        if self._taps.verb != "suggests" or asker is None or asker not in players:
            return {}
        before = self._casebook.entries[: self.index]
        revealed = {entry.player for entry in before if entry.verb == "reveals"}
        return {name: name for name in asked_after(asker, players, revealed)} | {_NOBODY: "Nobody"}

    def _showable(self, refuter: str, shown: str | None) -> Mapping[str, str]:
        """The cards to choose from, if the writer could have seen which was shown."""
        taps, notes = self._taps, self._notes
        saw = notes.me in (taps.player, refuter) or shown in taps.cards
        if not (saw and len(taps.cards) == 3):
            return {}
        return {str(card): str(card) for card in notes.deck.hand(taps.cards)} | {
            _UNSEEN: "Not seen"
        }


def _takes_triple(taps: _Taps) -> bool:
    return taps.verb in ("suggests", "accuses")


def _taps_of(entry: Entry) -> _Taps:
    taps = _Taps(entry.player, entry.verb, frozenset(map(str, entry.cards)))
    if entry.verb == "suggests":
        replies = [(player, str(card or _UNSEEN)) for player, card in entry.replies]
        return taps.with_replies(replies or [(_NOBODY, _UNSEEN)])
    return replace(taps, right=entry.right) if entry.verb == "accuses" else taps


def _next_to_ask(players: Sequence[str], entries: Sequence[Entry]) -> str:
    turns = [entry for entry in entries if entry.verb in ("suggests", "accuses")]
    out = {entry.player for entry in turns if entry.verb == "accuses"}
    start = players.index(turns[-1].player) + 1 if turns else 0
    order = [*players[start:], *players[:start]]
    return next((player for player in order if player not in out), order[0])
