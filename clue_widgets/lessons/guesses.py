"""Sets a student's opening guess beside the answer of the lesson's poll."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ..deduce import percent
from ..model.errors import ClueError
from ..model.names import fold, quoted
from ..model.numerals import read_number
from ..render.markup import tag
from ..session.classroom.lesson_polls import TURNS, lesson_poll
from ..session.classroom.question import ReadyPoll, read_chance, read_choice
from .marking import is_blank

_DEPENDS = ("depends", "it depends")
_MOST_TURNS = 10**9


@dataclass(frozen=True, repr=False)
class Comparison:
    """How a guess fared. A guess is not marked, so one that misses looks like one that hits."""

    heading: str
    message: str

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        style = "border-left:4px solid #0072b2;background:#0072b21f;padding:.4em .8em"
        return tag("div", tag("b", self.heading), " ", self.message, style=style)


def check_guess(lesson: int, guess: object) -> Comparison:
    """Compare a lesson's `my_guess` with the answer, which only a readable guess is told."""
    poll = lesson_poll(lesson)
    again = "Set my_guess under “Guess first”, run that cell, and then run this one again."
    if is_blank(guess):
        return Comparison("No guess yet.", again)
    try:
        if lesson in TURNS:
            return _of_turns(guess, TURNS[lesson]())
        if poll.key.chance:
            return _of_chance(read_chance(guess), Fraction(poll.key.chance))
        return _of_choice(guess if isinstance(guess, str) else quoted(guess), poll)
    except ClueError as error:
        return Comparison("Not understood.", f"{error} {again}")


def _of_choice(guess: str, poll: ReadyPoll) -> Comparison:
    names = [choice.partition(": ")[0] for choice in poll.question.choices]
    if poll.key.choice is None and fold(guess[:60]) in _DEPENDS:
        return Comparison("Well guessed: it depends.", poll.key.explanation[0])
    mine = read_choice(re.sub(r"(?i)^\s*the ", "", guess), poll.question.choices)
    said = f"You guessed “{names[mine]}”"
    if poll.key.choice is None:
        return Comparison("It depends.", f"{said}. {poll.key.explanation[0]}")
    if mine == poll.key.choice:
        return Comparison("Well guessed.", f"{said}, and that is the answer.")
    return Comparison("A surprise, then.", f"{said}, and the answer is “{names[poll.key.choice]}”.")


def _of_chance(guess: Fraction, answer: Fraction) -> Comparison:
    said = f"You guessed {percent(guess, 1)}, and the answer is {percent(answer, 1)}."
    return _how_far(said, round(float(guess - answer) * 100, 1), "percentage point")


def _of_turns(guess: object, answer: float) -> Comparison:
    # A comma groups digits in a guess at a large number, and is a decimal point in a small one.
    turns = read_number(guess, whole=answer >= 10)
    if not 0 <= turns <= _MOST_TURNS:
        raise ClueError(f"A number of turns is from 0 to {_MOST_TURNS:,}, not {quoted(guess)}.")
    mine, right = round(float(turns), 2), round(answer, 2)
    said = f"You guessed {mine:,.12g}, and the answer is {right:,.12g} turns."
    return _how_far(said, round(mine - right, 2), "turn")


def _how_far(said: str, gap: float, unit: str) -> Comparison:
    if not gap:
        return Comparison("Well guessed.", said)
    size = f"{abs(gap):,.12g} {unit}{'' if abs(gap) == 1 else 's'}"
    return Comparison(f"Too {'high' if gap > 0 else 'low'} by {size}.", said)
