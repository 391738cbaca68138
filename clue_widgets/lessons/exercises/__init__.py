"""The exercises, one lesson to a file. Each right answer is worked out here, never written down."""

import re
from functools import cache

from ...model.errors import ClueError
from ...model.names import quoted
from ...render.verdict import Verdict
from ..marking import Exercise
from . import bayes, counting, detective, dice, information, logic, monty_hall, simulation, sums

_LESSONS = (counting, logic, bayes, monty_hall, information, simulation, dice, detective, sums)


@cache
def exercises_of(lesson: int) -> dict[str, Exercise]:
    """A lesson's exercises by their labels, such as "3.2"."""
    found = _LESSONS[lesson - 1].exercises() if 1 <= lesson <= len(_LESSONS) else []
    return {f"{lesson}.{number}": exercise for number, exercise in enumerate(found, 1)}


def check(exercise: str, answer: object) -> Verdict:
    """Judge an answer to an exercise such as "3.2". No answer, however strange, raises an error."""
    match = re.fullmatch(r"(\d)\.\d", str(exercise).strip())
    known = exercises_of(int(match[1])) if match else {}
    if not match or match[0] not in known:
        choices = f"Choose from: {', '.join(known)}." if known else 'Name one such as "3.2".'
        raise ClueError(f"There is no exercise {quoted(exercise)}. {choices}")
    return known[match[0]].check(answer)
