"""The event lines of case notes, as records."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...model.cards import Card, Hand
from ...model.errors import NotesError
from ...model.names import listed
from ...model.table import asked_after
from .header import Header, blaming
from .words import Verb

MOST_ENTRIES = 10_000

Reply: TypeAlias = tuple[str, Card | None]
"""A player who showed a card, and which, if the writer saw it."""


class Entry(Struct, frozen=True):
    """One event line: `player` suggests, accuses, has, lacks or reveals `cards`."""

    player: str
    verb: Verb
    cards: Hand
    refuter: str | None = None
    """Who answered a suggestion first, or None if nobody could."""
    shown: Card | None = None
    """The card that the refuter showed, if the writer saw it."""
    passed: tuple[str, ...] = ()
    """Who was asked and held none of the three."""
    right: bool = False
    """Whether an accusation was right."""
    number: int = 0
    """Its place among the event lines, from 1. `Proof.lines` holds these."""
    turn: int = 0
    """The game's turn. Outside a game, each event line counts as a turn."""
    line: int = 0
    """Its line in the typed text, or else in `str(notes)`. `NotesError.lines` holds these."""
    later_replies: tuple[Reply, ...] = ()
    """Where everyone who can shows, those who did so after `refuter`."""

    @property
    def replies(self) -> tuple[Reply, ...]:
        """Everyone who showed a card, each with the card or None."""
        return ((self.refuter, self.shown), *self.later_replies) if self.refuter else ()

    @property
    def text(self) -> str:
        """The line in clean notation."""
        start = f"{self.player} {self.verb} {self.cards}".rstrip()
        if self.verb == "accuses":
            return f"{start}; {'right' if self.right else 'wrong'}"
        if self.verb != "suggests":
            return start
        replies = [f"{player} shows {card or 'a card'}" for player, card in self.replies]
        return "; ".join([start, *(replies or ["nobody shows"])])

    def __str__(self) -> str:
        return self.text


def answered(entry: Entry, replies: Sequence[Reply]) -> Entry:
    """The same suggestion with these replies."""
    refuter, shown = replies[0] if replies else (None, None)
    return replace(entry, refuter=refuter, shown=shown, later_replies=tuple(replies[1:]))


def placed(
    header: Header, drafts: Iterable[Entry], before: Sequence[Entry] = (), typed: bool = False
) -> tuple[Entry, ...]:
    """The drafts numbered after `before` and checked, with each suggestion's passes filled in.

    A draft's `passed` holds the passes that were written out. If `typed`, its `line` is kept.
    """
    entries = list(before)
    revealed = {entry.player for entry in before if entry.verb == "reveals"}
    for draft in drafts:
        number = len(entries) + 1
        with blaming(draft.line if typed else None):
            if number > MOST_ENTRIES:
                raise NotesError(f"Notes can hold at most {MOST_ENTRIES:,} event lines.")
            passed = _checked_passes(header, draft, revealed)
            if draft.verb == "reveals":
                header.check_whole_hand(draft.player, draft.cards)
                revealed.add(draft.player)
        draft = _in_order(header, draft)
        turn = draft.turn or (entries[-1].turn + 1 if entries else 1)
        line = draft.line if typed else clean_line(header, number)
        entries.append(replace(draft, passed=passed, number=number, turn=turn, line=line))
    return tuple(entries)


def each_readable(header: Header, drafts: Iterable[Entry]) -> tuple[Entry, ...]:
    """The typed drafts, refusing only a line that makes no sense whatever the other lines say.

    Passes that were written out are not kept, so they must agree with the lines above.
    """
    entries: list[Entry] = []
    revealed: set[str] = set()
    for draft in drafts:
        with blaming(draft.line):
            _checked_passes(header, draft, revealed if draft.passed else set())
        entries.append(_in_order(header, draft))
        if draft.verb == "reveals":
            revealed.add(draft.player)
    return tuple(entries)


def clean_line(header: Header, number: int) -> int:
    """Where an entry stands in clean notation, after the header and a blank line."""
    return len(header.lines) + 1 + number


def _checked_passes(header: Header, draft: Entry, revealed: set[str]) -> tuple[str, ...]:
    """Who passed, once the parts of the line are known to agree."""
    if not draft.cards and draft.verb != "reveals":
        raise NotesError(f"Name at least one card that {draft.player} {draft.verb}.")
    if draft.verb != "suggests":
        return ()
    order = asked_after(draft.player, header.players, revealed)
    refuters = [player for player, _ in draft.replies]
    for player in (*refuters, *draft.passed):
        if player == draft.player:
            raise NotesError(f"{player} made the suggestion, so cannot also answer it.")
        if player in revealed:
            raise NotesError(f"{player}'s hand was revealed, so {player} is no longer asked.")
    if refuters[1:] and not header.everyone_shows:
        raise NotesError(
            "Only one player shows a card: the asking stops there. If everyone who can shows, "
            'add the line "answers: everyone".'
        )
    for player, card in draft.replies:
        if card and card not in draft.cards:
            raise NotesError(
                f"{player} cannot show {card.phrase}: "
                f"it was not one of the three cards suggested ({draft.cards})."
            )
        if player in draft.passed:
            raise NotesError(f"{player} cannot both pass and show a card.")
        if refuters.count(player) > 1:
            raise NotesError(f"{player} shows twice. Each player shows one card at most.")
    if header.everyone_shows or not draft.refuter:
        return tuple(player for player in order if player not in refuters)
    passed = order[: order.index(draft.refuter)]
    if late := [player for player in draft.passed if player not in passed]:
        raise NotesError(
            f"{listed(late)} would not be asked before {draft.refuter}. "
            'Check that "players:" lists everyone in turn order.'
        )
    return passed


def _in_order(header: Header, draft: Entry) -> Entry:
    """With its replies in the order of asking."""
    if not draft.later_replies:
        return draft
    order = asked_after(draft.player, header.players)
    return answered(draft, sorted(draft.replies, key=lambda reply: order.index(reply[0])))
