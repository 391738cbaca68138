"""A puzzle's evidence in plain sentences, for a screen and for paper alike."""

from collections.abc import Iterable
from typing import NamedTuple

from ..deduce import Entry, Notes, Step
from ..deduce.proving.phrases import Wording, sentence
from ..model.names import counted, listed
from .levels import LEVELS


class ClueText(NamedTuple):
    """One clue, with its cards apart so that they can stand out."""

    before: str
    cards: str
    after: str

    def __str__(self) -> str:
        return "".join(self)


def level_name(level: int) -> str:
    """Such as "Level 2: full hands"."""
    return f"Level {level}: {LEVELS[level]}"


def task(notes: Notes) -> str:
    """What is asked."""
    kinds = listed(f"one {noun.name}" for noun in notes.deck.nouns)
    return f"The envelope holds {kinds}. Which are they?"


def table(notes: Notes) -> str:
    """Who plays, and how many cards each holds."""
    words, sizes = Wording(notes._header), notes.hand_sizes
    if len(set(sizes.values())) == 1:
        size = counted(sizes[notes.players[0]], "card")
        seats = f"{listed(map(words.name, notes.players))} hold {size} each"
    else:
        seats = listed(
            f"{words.verb(seat, 'holds', 'hold')} {counted(size, 'card')}"
            for seat, size in enumerate(sizes.values())
        )
    aside = f" Face down, in no hand: {counted(notes.face_down, 'card')}." * bool(notes.face_down)
    return sentence(seats) + aside


def in_sight(notes: Notes) -> dict[str, str]:
    """The cards that are known from the start, under their captions."""
    groups = {"Your hand": notes.hand, "Face up, in no hand": notes.face_up}
    return {caption: str(cards) for caption, cards in groups.items() if cards}


def rules(notes: Notes) -> list[str]:
    """All that a solver must know of the game."""
    asking = "The others answer in turn" + " until one shows a card" * (not notes.everyone_shows)
    return [
        "Three cards are hidden in the envelope. The others are dealt out, and each card is in "
        "just one place.",
        f"To suggest is to ask for any three cards, even one’s own. {asking}.",
        "Whoever passes holds none of the three. Whoever shows a card holds at least one of them.",
    ]


def step_lines(steps: Iterable[Step]) -> str:
    """A line for each step, indented inside a supposition."""
    return "\n".join("\u2003" * step.depth + step.text for step in steps)


def clue_text(notes: Notes, entry: Entry) -> ClueText:
    """An event line, with the passes written out."""
    words = Wording(notes._header)

    def does(player: str, one: str, many: str, rest: str = "") -> str:
        return sentence(f"{words.verb(notes._header.seat[player], one, many)} {rest}".strip())

    if entry.verb == "suggests":
        shows = [does(p, "shows", "show", c.phrase if c else "a card") for p, c in entry.replies]
        passes = [does(player, "passes", "pass") for player in entry.passed]
        if passes[1:]:
            passes = [sentence(f"{listed(map(words.name, entry.passed))} pass")]
        after = " ".join([".", *passes, *(shows or ["Nobody shows a card."])])
        return ClueText(
            does(entry.player, "suggests", "suggest")[:-1] + " ", str(entry.cards), after
        )
    verbs = {
        "accuses": ("accuses", "accuse"),
        "has": ("has", "hold"),
        "lacks": ("has none of", "hold none of") if entry.cards[1:] else ("lacks", "lack"),
        "reveals": ("reveals a whole hand:", "reveal a whole hand:"),
    }
    verdict = f" That is {'right' if entry.right else 'wrong'}." * (entry.verb == "accuses")
    before = does(entry.player, *verbs[entry.verb])[:-1] + " "
    return ClueText(before, str(entry.cards) or "no cards", f".{verdict}")
