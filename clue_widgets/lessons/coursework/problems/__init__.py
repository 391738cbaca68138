"""The graded problem of each lesson.

What a secret gives a student must never change: not the order of the draws, nor their ranges, nor
the words of a story or a question, which a notebook's stamp is made from. The working may change.

The ranges are wide, so that few students share an answer. A draw that would make a dull part, or an
answer that many share, is thrown away for the next.
"""

from .bayes import bayes
from .counting import counting
from .detective import detective
from .dice import dice
from .habits import habits
from .information import information
from .logic import logic
from .random_variables import random_variables
from .simulation import simulation

PROBLEMS = (
    counting,
    logic,
    bayes,
    habits,
    information,
    simulation,
    dice,
    detective,
    random_variables,
)
