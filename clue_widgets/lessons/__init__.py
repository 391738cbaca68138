"""What the course's notebooks use: answer checks, homework, and a few ready-made calculations.

The pictures are in `clue_widgets.lessons.plots`, which loads Matplotlib.
"""

from ..render.verdict import Verdict
from .assignments import Homework, homework
from .coursework import GradedProblem, Part, check_form, graded
from .exercises import check
from .guesses import check_guess
from .key import answer_key
from .roster import read_class_list
from .scenarios import clauses
from .walking import turns_to

__all__ = [
    "GradedProblem",
    "Homework",
    "Part",
    "Verdict",
    "answer_key",
    "check",
    "check_form",
    "check_guess",
    "clauses",
    "graded",
    "homework",
    "read_class_list",
    "turns_to",
]
