"""Lesson 2, whose answers are clauses. They are judged by meaning, not by spelling or order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from ...deduce import ENVELOPE, Notes
from ...model.cards import Deck, standard_deck
from ...model.errors import ClueError
from ...model.names import fold, look_up, quoted
from ...render.verdict import Verdict
from ..marking import Count, Exercise
from ..scenarios import NAMED, PLAYERS, opening
from .functions import Calculation

Atom: TypeAlias = tuple[str, str]
Formula: TypeAlias = list[set[tuple[Atom, bool]]]

_HOLDERS = {fold(holder): holder for holder in (*PLAYERS, ENVELOPE)}
_EXAMPLE = 'as in [{"Ann has Knife", "Bo lacks Study"}]'


def _read(answer: object) -> Formula:
    """Clauses from a list of sets of statements. One set alone, or one statement, is one clause."""
    if isinstance(answer, str) or (isinstance(answer, set) and all(type(x) is str for x in answer)):
        answer = [answer] if answer else []
    if not isinstance(answer, list | tuple | set):
        raise ClueError(f"Give a list of clauses, each a set of statements, {_EXAMPLE}.")
    if len(answer) > 1 and all(isinstance(part, str) for part in answer):
        raise ClueError(
            f"Is that one clause or several? Put each clause in curly brackets, {_EXAMPLE}."
        )
    parts = (c if isinstance(c, list | tuple | set | frozenset) else [c] for c in answer)
    return [set(map(_statement, clause)) for clause in parts]


def _statement(text: object) -> tuple[Atom, bool]:
    match = isinstance(text, str) and re.fullmatch(r"(.+?) (has|lacks) (.+)", fold(text[:200]))
    if not match:
        raise ClueError(f'A statement reads "Bo has Rope" or "Bo lacks Rope", not {quoted(text)}.')
    holder, card = look_up(match[1], _HOLDERS, "holder"), standard_deck().card(match[3])
    return (holder, card), match[2] == "has"


def _atoms(formula: Formula) -> set[Atom]:
    return {atom for clause in formula for atom, _ in clause}


def _equivalent(given: Formula, known: Formula) -> bool:
    atoms = sorted(_atoms(known))
    if not _atoms(given) <= set(atoms):
        return False
    rows = product((False, True), repeat=len(atoms))
    worlds = (set(zip(atoms, row, strict=True)) for row in rows)
    return all(all(c & world for c in given) == all(c & world for c in known) for world in worlds)


@dataclass(frozen=True)
class Clauses(Exercise):
    """An answer that is a list of clauses."""

    right: list[set[str]]
    hint: str
    mistakes: Mapping[str, list[set[str]]]

    @property
    def wanted(self) -> str:
        return f"Give a list of clauses, {_EXAMPLE}."

    def judge(self, answer: object) -> Verdict:
        given = _read(answer)
        if _equivalent(given, _read(self.right)):
            return Verdict("right")
        named = (why for why, wrong in self.mistakes.items() if _equivalent(given, _read(wrong)))
        return Verdict("wrong", next(named, self.hint))


@dataclass(frozen=True)
class WhichCard(Exercise):
    """An answer that is the name of a card."""

    right: str
    hint: str
    mistakes: Mapping[str, str]

    @property
    def wanted(self) -> str:
        return "Give the name of a card, in quotes."

    def judge(self, answer: object) -> Verdict:
        if not isinstance(answer, str):
            raise ClueError(self.wanted)
        card = standard_deck().card(answer)
        if card == self.right:
            return Verdict("right")
        named = (why for why, wrong in self.mistakes.items() if card == wrong)
        return Verdict("wrong", next(named, self.hint))


def _any(claim: str, cards: Iterable[str] = NAMED) -> list[set[str]]:
    return [{f"{claim} {card}" for card in cards}]


def _each(claim: str, cards: Iterable[str] = NAMED) -> list[set[str]]:
    return [{f"{claim} {card}"} for card in cards]


def _truths(statement: str, worlds: Sequence[Mapping[str, str]]) -> list[bool]:
    (holder, card), has = _statement(statement)
    return [(world[card] == holder) == has for world in worlds]


def _entailed(statement: str, worlds: Sequence[Mapping[str, str]]) -> bool:
    return all(_truths(statement, worlds))


def exercises() -> list[Exercise]:
    small = Notes(PLAYERS, "Ann", "Scarlet, Candlestick", deck=Deck(3, 3, 3))
    shows = small.add("Cy suggests Mustard, Knife, Kitchen; Bo shows a card").odds()
    passes = small.lacks("Bo", "Mustard", "Knife", "Kitchen").odds()
    puzzle = opening().add(
        "Bo has White, Revolver, Library, Lounge",
        "Cy suggests Green, Wrench, Study; Bo shows a card",
        "Cy suggests Plum, Rope, Hall; Bo shows a card",
        "Bo suggests Peacock, Knife, Kitchen; Ann shows Knife",
    )
    (murderer,) = puzzle.facts().held()
    no_two = [{f"Bo lacks {card}" for card in NAMED if card != spare} for spare in NAMED]
    worlds = [
        {"Mustard": ENVELOPE, "Knife": "Bo", "Kitchen": "Bo", "Ballroom": "Cy"},
        {"Mustard": ENVELOPE, "Knife": "Cy", "Kitchen": "Bo", "Ballroom": "Bo"},
        {"Mustard": ENVELOPE, "Knife": "Bo", "Kitchen": "Cy", "Ballroom": "Bo"},
    ]
    statements = ["envelope has Mustard", "Bo lacks Mustard", "Cy has Mustard"]
    statements += ["Bo has Knife", "Bo has Kitchen", "Cy lacks Ballroom", "Ann lacks Knife"]
    rows = list(product((False, True), repeat=3))
    return [
        Clauses(
            _each("Cy lacks"),
            "What would Cy have had to do if she held even one of the three?",
            {
                "One clause says that she lacks at least one. A pass says more.": _any("Cy lacks"),
                "A player who passes could not show a card.": _each("Cy has"),
                "Cy not having a card does not put it in the envelope.": _each("envelope has"),
            },
        ),
        Clauses(
            _any("Bo has"),
            "Say only what you know about Bo. Which of his possible hands has he ruled out?",
            {
                "Separate clauses must all be true: you have given Bo all three.": _each("Bo has"),
                "Bo shows one card, but he may hold more than one.": _any("Bo has") + no_two,
                "True, but Bo's answer says something stronger.": _any("envelope lacks"),
            },
        ),
        Clauses(
            _any("envelope lacks"),
            "The accusation was not right. Write what being right means, then negate it.",
            {
                "An accusation can be wrong with two of its cards right.": _each("envelope lacks"),
                "An accusation can be wrong in all three cards.": _any("envelope has"),
                "That says that the accusation was right.": _each("envelope has"),
            },
        ),
        Clauses(
            [{"Cy has Rope", "Cy has Hall", "Bo has Study"}],
            "Find the statement that one clause asserts and the other denies. What is left?",
            {
                "The opposite pair cancels. Everything else stays, from both clauses.": _any(
                    "Cy has", ["Rope", "Hall"]
                ),
                'The result is one clause, an "or". You have claimed all of its parts.': [
                    *_each("Cy has", ["Rope", "Hall"]),
                    {"Bo has Study"},
                ],
                "That needs Cy to have Plum, which you do not know.": [{"Bo has Study"}],
            },
        ),
        Count(
            shows.deals,
            "Keep the worlds in which Bo's clause is true, and count them.",
            {
                "Those are the worlds that the evidence rules out.": passes.deals,
                "That is the count before the evidence.": small.odds().deals,
                "Those are envelopes. A world also says who holds what.": len(shows.solutions),
                "A world in which Bo holds two of the cards is still just one world.": sum(
                    small.odds().count(card, "Bo") for card in ("Mustard", "Knife", "Kitchen")
                ),
            },
        ),
        WhichCard(
            murderer,
            "How many places in Bo's hand are still free? And who passed in the last line?",
            {
                "Bo has that card: see the first line.": "White",
                "That may be the card that Bo showed in the second line.": "Green",
                "That may be the card that Bo showed in the third line.": "Plum",
            },
        ),
        Calculation(
            _entailed,
            [(statement, worlds[:count]) for count in (2, 3) for statement in statements],
            "In how many of the worlds must the statement be true?",
            {
                "That asks whether the statement is possible. Entailed means certain.": (
                    lambda *case: any(_truths(*case))
                ),
                "That looks at the first world only. Is your return inside the loop?": (
                    lambda *case: _truths(*case)[0]
                ),
            },
        ),
        Count(
            sum((plum or rope or hall) and not (plum and rope) for plum, rope, hall in rows),
            "Write out the rows, with a column for each clause. Keep those that make both true.",
            {
                "Those are all the rows. Cross out the ones that make a clause false.": len(rows),
                "That uses only the first clause.": sum(map(any, rows)),
                "That uses only the second clause.": sum(not (p and r) for p, r, _ in rows),
                "The second clause lets Bo have either card, so long as he lacks the other.": sum(
                    hall and not (plum or rope) for plum, rope, hall in rows
                ),
            },
        ),
    ]
