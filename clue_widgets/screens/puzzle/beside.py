"""What is said beside a puzzle's sheet: a hint, the accusation, why it was wrong, or the proof."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...deduce import Step
from ...model.cards import Triple
from ...model.names import counted, listed
from ...puzzles import attempt as work
from ...puzzles.attempt import Attempt
from ...puzzles.hints import STAGES
from ...puzzles.pictures import rule_list
from ...puzzles.refuting import gives_away, why_not
from ...puzzles.solver import Solver
from ...puzzles.spare import report_on
from ...render.cards import captioned, cards_row
from ...render.markup import Content, Html, tag
from ...render.odds import step_list
from ..picker import chips

_MARKING = (
    "Press a cell to mark who has a card: ✕ no, ✓ yes, ? maybe. When you know all three cards, "
    "accuse. There is just one answer, and no need to guess."
)
_report = lru_cache(maxsize=4)(report_on)


class Beside(NamedTuple):
    """The words, and the clues that they rest on."""

    content: Content
    cited: Collection[int] = ()


def beside(solver: Solver, attempt: Attempt, hints: bool) -> Beside:
    """Whatever is open. Without `hints`, a wrong answer is not explained."""
    deck = solver.notes.deck
    if attempt.ending:
        return Beside(_ending(solver, attempt))
    match attempt.beside:
        case "hint":
            return _hint(solver, attempt)
        case "accusing":
            picked = [card for place, card in enumerate(deck.cards) if place in attempt.picked]
            known = dict.fromkeys(solver.notes.hand, "yours")
            known |= dict.fromkeys(solver.notes.face_up, "face up")
            picker = chips(deck, deck.kinds, picked, known)
            return Beside(tag("section", tag("h2", "What is in the envelope?"), picker))
        case "wrong":
            return _wrong(solver, work.triple_at(solver, attempt.accused), hints)
        case "rules":
            return Beside(_closable("How it works", (tag("p", _MARKING), rule_list(solver.notes))))
        case "report":
            return Beside(_closable("Your puzzle", tag("p", _report(solver))))
    return Beside(tag("div.idle", rule_list(solver.notes), tag("p", _MARKING)))


def solution(solver: Solver, title: str = "") -> Content:
    """The three cards, and the proof."""
    answer = tag("p.headline", f"{title} It was {solver.solution.phrase}.".strip())
    cards = tag("div.answer", cards_row(solver.solution, "large"), answer)
    return cards, captioned("The proof", step_list(solver.proof))


def _ending(solver: Solver, attempt: Attempt) -> Html:
    helps = {counted(attempt.hints, "hint"): attempt.hints}
    helps[counted(attempt.wrong, "wrong accusation")] = attempt.wrong
    used = listed(words for words, count in helps.items() if count)
    title = f"Solved, with {used}." if used else "Solved at the first try, with no hint!"
    heading = tag("h2", title if attempt.ending == "solved" else "The solution", data_reveal=True)
    return tag("section", heading, solution(solver), data_key=attempt.ending)


def _wrong(solver: Solver, cards: Triple, explains: bool) -> Beside:
    steps = why_not(solver, cards) if explains else ()
    why = step_list(steps) if steps else tag("p", "Check your sheet against the clues.")
    if gives_away(solver, cards, steps):
        why = tag("details", tag("summary", "Why not? This gives part of the answer away."), why)
    return Beside(_closable(f"It cannot be {cards.phrase}.", why, "refuted"), _cited(steps))


def _hint(solver: Solver, attempt: Attempt) -> Beside:
    if not (hint := work.open_hint(solver, attempt)):
        return Beside(_closable("Your sheet has the answer", tag("p", "Now accuse.")))
    rule = tag("p", hint.rule) if attempt.stage > 1 else None
    if attempt.stage < STAGES:
        return Beside(_closable(hint.where, rule), hint.clues)
    steps = step_list(hint.steps) if hint.steps[1:] else tag("p.deduced", hint.steps[0].text)
    return Beside(_closable(hint.where, (steps, tag("div.minor", rule))), _cited(hint.steps))


def _cited(steps: Sequence[Step]) -> set[int]:
    return {number for step in steps for number in step.lines}


def _closable(title: str, content: Content, tone: str = "") -> Html:
    close = tag("button.close", "Close", data_do="close beside")
    return tag(
        f"section.{tone}", tag("div.heading", tag("h2", title), close), content, data_key=title
    )
