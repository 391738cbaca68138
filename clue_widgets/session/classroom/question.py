"""What a poll asks, and apart from that its answer, which stays on the server until the reveal."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta

from ...deduce import Entry, Notes, percent
from ...deduce.guessing import how_likely, naive_chance
from ...model.cards import Deck, standard_deck
from ...model.errors import ClueError
from ...model.names import quoted
from ...model.numerals import read_number
from ...puzzles.wording import step_lines
from ..match.names import name_key
from ..match.record import Stored

LONGEST_QUESTION, LONGEST_CHOICE, MOST_CHOICES = 500, 100, 8
LARGEST_POLL = 64_000
"""In bytes, with the evidence and the explanation."""

_Ratio: TypeAlias = Annotated[str, Meta(pattern=r"\A[0-9]{1,400}(/[1-9][0-9]{0,400})?\Z")]
_Name: TypeAlias = Annotated[str, Meta(pattern=r"\A\S", max_length=100)]
_Names: TypeAlias = tuple[_Name, ...]


class Evidence(Stored, frozen=True):
    """Case notes as plain words, so that showing them takes no deduction and gives none away."""

    me: str
    hand_sizes: tuple[tuple[_Name, int], ...]
    kinds: tuple[_Names, _Names, _Names]
    hand: _Names
    face_up: _Names
    lines: tuple[tuple[int, str], ...]
    """Each with its turn."""
    face_down: int = 0
    everyone_shows: bool = False
    nouns: tuple[tuple[_Name, _Name], ...] = ()
    """The name and plural of each kind, if the edition has its own."""


class PollQuestion(Stored, frozen=True):
    """All that a phone is sent. With no `choices`, it asks for a chance."""

    text: str
    choices: tuple[str, ...] = ()
    detail: str = ""
    evidence: Evidence | None = None


class AnswerKey(Stored, frozen=True):
    """The answer and its reasons. A matter of opinion has neither `chance` nor `choice`."""

    chance: _Ratio | None = None
    choice: Annotated[int, Meta(ge=0)] | None = None
    naive: _Ratio | None = None
    explanation: tuple[str, ...] = ()
    bits: tuple[float, ...] = ()
    """In a vote on a suggestion, each choice's worth."""


class ReadyPoll(NamedTuple):
    """A question with its key."""

    question: PollQuestion
    key: AnswerKey


def evidence_of(notes: Notes) -> Evidence:
    """What these notes say, with the passes written out."""

    def line(entry: Entry) -> tuple[int, str]:
        if notes.everyone_shows:
            return entry.turn, entry.text + "; all others pass" * bool(
                entry.refuter and entry.passed
            )
        start, *rest = entry.text.rsplit("; ", 1)
        passes = (f"{player} passes" for player in entry.passed if entry.refuter)
        return entry.turn, "; ".join([start, *passes, *rest])

    suspects, weapons, rooms = (tuple(map(str, kind)) for kind in notes.deck.kinds)
    nouns = _nouns(notes.deck)
    return Evidence(
        notes.me or "",
        tuple(notes.hand_sizes.items()),
        (suspects, weapons, rooms),
        tuple(map(str, notes.hand)),
        tuple(map(str, notes.face_up)),
        tuple(map(line, notes.entries)),
        notes.face_down,
        notes.everyone_shows,
        () if nouns == _nouns(standard_deck()) else nouns,
    )


def _nouns(deck: Deck) -> tuple[tuple[str, str], ...]:
    return tuple((noun.name, noun.plural) for noun in deck.nouns)


def cell_poll(notes: Notes, name: str, holder: str) -> ReadyPoll:
    """The chance of one cell, when every deal that fits counts the same."""
    proof = notes.why(name, holder)
    card, holder = proof.card, proof.holder
    chance = Fraction(notes.odds().probability(card, holder))
    if proof.verdict is None:
        naive, words = naive_chance(notes, card, holder)
        steps = [step.text for step in proof.steps[:-2]]
        reasons = (*steps, f"The naive answer, {percent(naive)}, treats this as {words}.")
        key = AnswerKey(str(chance), naive=str(naive), explanation=reasons)
    else:
        steps = step_lines(proof.steps).split("\n")
        key = AnswerKey(str(chance), explanation=tuple(steps))
    detail = "Count every deal that fits as equally likely."
    return ReadyPoll(PollQuestion(how_likely(card, holder), (), detail, evidence_of(notes)), key)


def free_poll(
    text: str,
    choices: Iterable[object] | None = None,
    answer: object = None,
    naive: object = None,
    explanation: str = "",
) -> ReadyPoll:
    """A teacher's own question."""
    if isinstance(choices, str | set | frozenset) or not isinstance(choices, Iterable | None):
        raise ClueError(f'Give choices as a list, such as ["Yes", "No"], not {quoted(choices)}.')
    if not isinstance(explanation, str):
        raise ClueError(f"Give the explanation as text, not {quoted(explanation)}.")
    labels = () if choices is None else tuple(" ".join(str(each).split()) for each in choices)
    question, reasons = PollQuestion(text.strip(), labels), tuple(explanation.strip().splitlines())
    if choices is None:
        chance, guess = (None if n is None else str(read_chance(n)) for n in (answer, naive))
        return checked_poll(question, AnswerKey(chance, None, guess, reasons))
    _check_choices(labels)
    if naive is not None:
        raise ClueError("Only a question about a chance has a naive answer.")
    right = None if answer is None else read_choice(answer, labels)
    return checked_poll(question, AnswerKey(choice=right, explanation=reasons))


def checked_poll(question: PollQuestion, key: AnswerKey) -> ReadyPoll:
    """The poll, if it can be asked and drawn."""
    if not question.text.strip():
        raise ClueError("Write the question.")
    if len(question.text) > LONGEST_QUESTION:
        raise ClueError(f"That question is too long: use up to {LONGEST_QUESTION} characters.")
    if choices := question.choices:
        _check_choices(choices)
    chances = [Fraction(ratio) for ratio in (key.chance, key.naive) if ratio]
    fits = len(key.bits) in (0, len(choices)) and all(each <= 1 for each in chances)
    if not fits or (choices and chances) or (key.choice is not None and key.choice >= len(choices)):
        raise ClueError("That answer does not fit its question.")
    try:
        size = len(msgspec.json.encode((question, key)))
    except UnicodeError:
        raise ClueError("That text has an invisible character. Type it afresh.") from None
    if size > LARGEST_POLL:
        raise ClueError(f"A poll with its notes and explanation can be {LARGEST_POLL:,} bytes.")
    return ReadyPoll(question, key)


def _check_choices(choices: Sequence[str]) -> None:
    if not 2 <= len(choices) <= MOST_CHOICES:
        raise ClueError(f"Give 2 to {MOST_CHOICES} choices, not {len(choices):,}.")
    for choice in choices:
        if not 0 < len(choice) <= LONGEST_CHOICE:
            raise ClueError(f"A choice is 1 to {LONGEST_CHOICE} characters, not {quoted(choice)}.")
        if choices.count(choice) > 1:
            raise ClueError(f"The choice {quoted(choice)} is there twice.")


def read_chance(given: object) -> Fraction:
    """A chance, from 0.25, "1/4", "25%" or "0,25"."""
    if not 0 <= (chance := read_number(given)) <= 1:
        raise ClueError(
            f'A chance is from 0 to 1, or from "0%" to "100%", and {quoted(given)} is not.'
        )
    return chance.limit_denominator(10**100)


def read_choice(given: object, choices: Sequence[str]) -> int:
    """The place of a choice. Case matters only where it must, and "A" will do for "A: a hand"."""
    given = f"{given:g}" if isinstance(given, float) and str(given) not in choices else given
    text = " ".join(str(given).split())[: 2 * LONGEST_CHOICE]
    if text in choices:
        return choices.index(text)
    for names in (choices, [choice.partition(": ")[0] for choice in choices]):
        if (keys := list(map(name_key, names))).count(name_key(text)) == 1:
            return keys.index(name_key(text))
    raise ClueError(f"{quoted(given)} is not one of the choices: {'; '.join(choices)}.")
