"""Reads one event line, as people type it."""

import re
from itertools import takewhile
from typing import NoReturn, TypeVar

from msgspec.structs import replace

from ...model.cards import Card, Hand
from ...model.errors import NotesError
from ...model.names import listed, quoted
from ...model.view import ENVELOPE
from .clean import CleanLines
from .entries import Entry, Reply, answered
from .header import PRONOUNS, Header
from .naming import NOBODY
from .words import BREAK, Phrases, Verb, Words, split, words

T = TypeVar("T")

LONGEST_LINE = 2_500
NUMBERING = re.compile(
    r"\s*(?:[-*+>•◦▪‣·●○–—]\s*)*(?:(?:turn\s*)?[(\[]?\d+(?:[.):\]]+|\s+[-–—]|\b)|[a-z][.)]\s)?\s*",
    re.IGNORECASE,
)


def _phrases(forms: dict[T, str]) -> Phrases[T]:
    return Phrases((form, meaning) for meaning, text in forms.items() for form in text.split("|"))


_VERB_FORMS: dict[Verb, str] = {
    "suggests": "suggests|suggest|suggested",
    "accuses": "accuses|accuse|accused",
    "has": "has|have|had|holds|hold|held|contains|contained",
    "lacks": "lacks|lack|lacked|"
    + "|".join(
        f"{do}{no} {have}"
        for do in ("does", "do", "did")
        for no in (" not", "n't")
        for have in ("have", "hold")
    ),
    "reveals": "reveals|reveal|revealed",
}
_VERBS = _phrases(_VERB_FORMS)
_REPLIES = _phrases(
    {
        "shows": "shows|show|showed|refutes|refuted|disproves|disproved",
        "passes": "passes|pass|passed",
    }
)
_VERDICTS = _phrases(
    {
        True: "right|rightly|correct|correctly|is right|was right",
        False: "wrong|wrongly|incorrect|incorrectly|is wrong|was wrong",
    }
)
_NOBODY = _phrases({True: "|".join(NOBODY)})
_NOBODY_ELSE = _phrases({True: "|".join(f"{each} else" for each in NOBODY)})
_EVERYONE = _phrases({True: "everyone|everybody|all|everyone else|everybody else"})
_UNSEEN = _phrases({True: "a card|one card|card|one|something|anything|any card|an unseen card"})
_LINKS = frozenset({BREAK, "and", "&", "with", "in", "then"})


class Grammar:
    """The event lines that can be written under one header."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.holders = Phrases(header.spellings.items())
        self.cards = Phrases(header.deck.spellings.items())
        self._clean = CleanLines(header)

    def entry(self, text: str, line: int = 0) -> Entry:
        """The draft of the entry that `text` describes."""
        if not isinstance(text, str):
            raise NotesError(f'Give a line of notes, such as "Bo has Rope", not {quoted(text)}.')
        if len(text) > LONGEST_LINE:
            raise NotesError(f"A line can hold at most {LONGEST_LINE:,} characters.")
        if clean := self._clean_entry(text):
            return replace(clean, line=line)
        reader = _Reader(self, text)
        if not reader.opening():
            reader = _Reader(self, unnumbered(text))
        return reader.entry(line)

    def _clean_entry(self, text: str) -> Entry | None:
        """Clean notation is tried first, since a name cannot be misread in it."""
        forms = (f for whole in (text, unnumbered(text)) for f in (whole, whole.removesuffix(".")))
        return next(filter(None, map(self._clean.entry, dict.fromkeys(forms))), None)

    def is_reply(self, text: str) -> bool:
        """Whether this line only goes on with the suggestion above it: "Bo passes"."""
        line = words(unnumbered(text))
        verbs = (at for at in range(len(line)) if _VERBS.first(line, at))
        replies = any(_REPLIES.first(line, at) for at in range(len(line)))
        return replies and not any(verbs) and not self._clean_entry(text)

    def awaits_reply(self, text: str) -> bool:
        """Whether this is a suggestion to which another reply could be added."""
        line = words(text)
        found = (
            phrases.first(line, at) for phrases in (_VERBS, _REPLIES) for at in range(len(line))
        )
        meanings = {phrase[0] for phrase in found if phrase}
        return "suggests" in meanings and (self.header.everyone_shows or "shows" not in meanings)

    def is_holder(self, text: str) -> bool:
        """Whether these words are a holder's name and nothing more."""
        line = words(text)
        return any(end == len(line) for _, end in self.holders.at(line, 0))

    def is_event(self, text: str) -> bool:
        """Whether a line above the header is meant as evidence, so is no title."""
        line = words(unnumbered(text))
        places = range(len(line))
        names_card = any(self.cards.first(line, at) for at in places)
        return _acts(line, places) and (names_card or bool(self.holders.first(line, 0)))


def unnumbered(text: str) -> str:
    """A line without its bullet or number."""
    return NUMBERING.sub("", text, count=1)


def is_action(before: str, after: str) -> bool:
    """Whether a line with a colon has a verb before it or just after it, so is an event line."""
    label = words(before)
    return _acts(label + words(after), range(len(label) + 1))


def _acts(line: Words, places: range) -> bool:
    return any(_VERBS.first(line, at) or _REPLIES.first(line, at) for at in places)


class _Reader:
    """A place in one line. Each method reads on from it."""

    def __init__(self, grammar: Grammar, text: str) -> None:
        self.grammar, self.header = grammar, grammar.header
        self.typed = split(text)
        self.line: Words = tuple(word.casefold() for word in self.typed)
        self.at = 0

    def take(self, phrases: Phrases[T]) -> T | None:
        found = phrases.first(self.line, self.at)
        if found is None:
            return None
        meaning, self.at = found
        return meaning

    def more(self, *wanted: Phrases[Card] | Phrases[str]) -> bool:
        """Skip linking words, unless one begins a wanted name. False at the end of the line."""
        while self.at < len(self.line) and self.line[self.at] in _LINKS:
            if any(phrases.first(self.line, self.at) for phrases in wanted):
                break
            self.at += 1
        return self.at < len(self.line)

    def opening(self) -> tuple[str, Verb, int] | None:
        for holder, end in self.grammar.holders.at(self.line, 0):
            if verb := _VERBS.first(self.line, end + (self.line[end : end + 1] == (BREAK,))):
                return holder, *verb
        return None

    def entry(self, line: int) -> Entry:
        player, verb, self.at = self.opening() or self.refuse_opening()
        if verb not in ("has", "lacks"):
            self.header.player(player)
        if verb not in ("suggests", "accuses"):
            listing = self.cards(None, either=verb == "lacks")
            return Entry(player, verb, self.header.distinct(listing), line=line)
        cards = Hand(self.header.deck.triple(*self.cards(3)))
        if verb == "suggests":
            replies, passed = self.replies(player, cards)
            return answered(Entry(player, verb, cards, passed=passed, line=line), replies)
        self.more()
        right = self.take(_VERDICTS)
        if right is None or self.more():
            raise NotesError('End an accusation with "; wrong" or "; right".')
        return Entry(player, verb, cards, right=right, line=line)

    def cards(self, most: int | None, either: bool = False) -> list[Card]:
        cards: list[Card] = []
        while len(cards) != most and self.more(self.grammar.cards):
            if (
                either
                and self.line[self.at] in ("or", "nor")
                and cards
                and self.line[self.at + 1 :]
            ):
                self.at += not self.grammar.cards.first(self.line, self.at)
            if card := self.take(self.grammar.cards):
                cards.append(card)
            elif most and self.at_outcome():
                break
            else:
                self.refuse_card()
        return cards

    def at_outcome(self) -> bool:
        found = (self.grammar.holders, _NOBODY, _VERDICTS)
        return any(phrases.first(self.line, self.at) for phrases in found)

    def replies(self, asker: str, cards: Hand) -> tuple[list[Reply], tuple[str, ...]]:
        """Who showed, and the passes that are written out."""
        replies: list[Reply] = []
        passed: list[str] = []
        nobody_shows = rest_pass = False
        while self.more(self.grammar.holders):
            start = self.at
            nobody_else = self.take(_NOBODY_ELSE)
            players = [] if nobody_else else self.players()
            nobody = nobody_else or (not players and self.take(_NOBODY))
            everyone = not players and not nobody and self.take(_EVERYONE)
            reply = self.take(_REPLIES)
            if reply == "passes" and (players or everyone):
                passed += players
                rest_pass |= bool(everyone)
            elif reply == "shows" and nobody:
                nobody_shows, rest_pass = nobody_shows or not nobody_else, True
                self.take(_UNSEEN)
            elif reply == "shows" and players:
                shown = self.shown(asker, cards)
                replies += [(player, shown) for player in players]
            else:
                self.refuse_reply(start, named=bool(players or nobody or everyone))
        is_open = not (replies or rest_pass or {*self.header.players} <= {asker, *passed})
        if is_open or (
            replies and (nobody_shows or (rest_pass and not self.header.everyone_shows))
        ):
            raise NotesError(
                'Say how the suggestion ended: "; Bo shows a card", "; Bo shows Rope" '
                'or "; nobody shows".'
            )
        return replies, tuple(passed)

    def players(self) -> list[str]:
        """Who gives the next reply, even if one of them is called Shows, or No as in "no one"."""
        nobody, holder = (
            each.first(self.line, self.at) for each in (_NOBODY, self.grammar.holders)
        )
        if nobody and holder and nobody[1] > holder[1] and _REPLIES.first(self.line, nobody[1]):
            return []
        players, replies_at = [], []
        while self.more(self.grammar.holders) and (name := self.take(self.grammar.holders)):
            players.append(self.header.player(name))
            if _REPLIES.first(self.line, self.at):
                replies_at.append((len(players), self.at))
        reply = _REPLIES.first(self.line, self.at)
        if replies_at and not (reply and reply[0] == "passes"):
            count, self.at = replies_at[0]
            return players[:count]
        return players

    def shown(self, asker: str, cards: Hand) -> Card | None:
        """What follows "shows": "Rope", "me the rope", "a card to Ann", or nothing."""
        self.at += self.line[self.at : self.at + 1] == (BREAK,)
        start = self.at
        if self.header.everyone_shows and self.line[start - 1] == BREAK and self.at_reply():
            return None
        # "shows Plum" names a card even if Plum is asking; "shows Plum the Rope" names both.
        # "shows a card" is one phrase even if a player is called A.
        for viewer, end in self.grammar.holders.at(self.line, start):
            here = (self.grammar.cards.first(self.line, start), _UNSEEN.first(self.line, start))
            object_next = self.grammar.cards.first(self.line, end) or _UNSEEN.first(self.line, end)
            if object_next and not any(phrase and phrase[1] > end for phrase in here):
                self.check_viewer(viewer, asker)
                self.at = end
                break
        card = self.grammar.cards.first(self.line, self.at)
        unseen = _UNSEEN.first(self.line, self.at)
        if card and (not unseen or (card[1] >= unseen[1] and card[0] in cards)):
            shown, self.at = card
        elif unseen or not self.more():
            shown, self.at = None, unseen[1] if unseen else self.at
        else:
            self.refuse_card()
        if self.line[self.at : self.at + 1] == ("to",):
            self.at += 1
            self.check_viewer(self.take(self.grammar.holders), asker)
        return shown

    def at_reply(self) -> bool:
        named = self.grammar.holders.at(self.line, self.at)
        return any(_REPLIES.first(self.line, end) for _, end in named)

    def check_viewer(self, viewer: str | None, asker: str) -> None:
        if viewer != asker:
            raise NotesError(f"The card is shown to {asker}, who made the suggestion.")

    def unknown(self, start: int) -> str:
        """The words from `start` up to the next one that means something."""

        def is_unknown(at: int) -> bool:
            known = _VERBS.first(self.line, at) or _REPLIES.first(self.line, at)
            return at == start or not (known or self.line[at] in _LINKS)

        return " ".join(
            self.typed[at] for at in takewhile(is_unknown, range(start, len(self.line)))
        )

    def refuse_card(self) -> NoReturn:
        if self.line[self.at] == "or":
            raise NotesError('A line cannot say "or" here. Write only what you know for certain.')
        name = self.unknown(self.at)
        self.header.deck.card(name)
        raise NotesError(f"Cannot read {quoted(name)} here.")

    def refuse_player(self, start: int) -> NoReturn:
        name = self.unknown(start)
        if name.casefold() in PRONOUNS:
            raise NotesError(f'Say who {quoted(name)} is, with "me:" and "hand:" in the header.')
        self.header.holder(name)
        raise NotesError(f"Cannot read {quoted(name)} here.")

    def refuse_opening(self) -> NoReturn:
        verbs = listed(_VERB_FORMS, "or")
        if holder := self.take(self.grammar.holders):
            found = f", not {quoted(self.typed[self.at])}" if self.more() else ""
            raise NotesError(f"After {holder}, write {verbs}{found}.")
        if any(_VERBS.first(self.line, at) for at in range(1, len(self.line))):
            self.refuse_player(0)
        raise NotesError(
            f"Cannot read {quoted(' '.join(self.typed).replace(' ,', ','))}. Start with a player "
            f"or {ENVELOPE}, then {verbs}. Start a comment with #."
        )

    def refuse_reply(self, start: int, named: bool) -> NoReturn:
        if not named and self.grammar.cards.first(self.line, start):
            raise NotesError("A suggestion names three cards, and only one of them is shown.")
        if not named:
            self.refuse_player(start)
        rest = " ".join(self.typed[start:]).replace(" ,", ",")
        raise NotesError(
            f'Cannot read {quoted(rest)}. Write "Bo passes", "Bo shows a card", '
            '"Bo shows Rope" or "nobody shows".'
        )
